// The plain method, with the line ends of the contest.
using System;

class Tanoi {
  static int[] pegOf;

  static void Move(int disk, int from, int to) {
    Console.Write(from + "," + to + "\r");
    pegOf[disk] = to;
  }

  static void Gather(int largest, int to) {
    for (int disk = largest; disk > 0; disk--) {
      int from = pegOf[disk];
      if (from == 0 || from == to) continue;
      Gather(disk - 1, 6 - from - to);
      Move(disk, from, to);
    }
  }

  static void Main() {
    int count = int.Parse(Console.ReadLine());
    pegOf = new int[count + 1];
    for (int line = 0; line < count; line++) {
      int disk = int.Parse(Console.ReadLine());
      Gather(disk - 1, 2);
      Move(disk, 1, 3);
    }
    Gather(count, 3);
  }
}
