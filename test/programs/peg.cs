// The longest game, by backtracking from the peg that is jumped over.
using System;
using System.Linq;

class Peg {
  static bool[] full;

  static int MostJumps() {
    int most = 0;
    for (int over = 1; over < 11; over++) {
      int left = over - 1, right = over + 1;
      if (!full[over] || full[left] == full[right]) continue;
      Flip(left, over, right);
      most = Math.Max(most, 1 + MostJumps());
      Flip(left, over, right);
    }
    return most;
  }

  static void Flip(params int[] holes) {
    foreach (int hole in holes) full[hole] = !full[hole];
  }

  static void Main() {
    var input = Console.In;
    var output = Console.Out;
    for (int cases = int.Parse(input.ReadLine()); cases > 0; cases--) {
      full = input.ReadLine().Select(hole => hole == 'o').ToArray();
      output.WriteLine(full.Count(peg => peg) - MostJumps());
    }
    output.Flush();
  }
}
