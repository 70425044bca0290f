// Warshall's closure over the types, then Kuhn's matching from the side of the outlets.
using System;
using System.Collections.Generic;
using System.Linq;

class Laptops {
  static Dictionary<string, int> ids;
  static bool[,] becomes;
  static int[] outlets, plugs, outletOf;
  static bool[] asked;

  static int Id(string name) {
    if (!ids.ContainsKey(name)) ids.Add(name, ids.Count);
    return ids[name];
  }

  static int[][] ReadList() {
    var lines = new int[int.Parse(Console.ReadLine())][];
    for (int i = 0; i < lines.Length; i++) lines[i] = Console.ReadLine().Split(' ').Select(Id).ToArray();
    return lines;
  }

  static bool Fill(int outlet) {
    for (int laptop = 0; laptop < plugs.Length; laptop++) {
      if (asked[laptop] || !becomes[plugs[laptop], outlets[outlet]]) continue;
      asked[laptop] = true;
      if (outletOf[laptop] >= 0 && !Fill(outletOf[laptop])) continue;
      outletOf[laptop] = outlet;
      return true;
    }
    return false;
  }

  static void Main() {
    for (int cases = int.Parse(Console.ReadLine()); cases > 0; cases--) {
      ids = new Dictionary<string, int>();
      outlets = ReadList().Select(line => line[0]).ToArray();
      plugs = ReadList().Select(line => line[0]).ToArray();
      var adaptors = ReadList();
      int types = ids.Count;
      becomes = new bool[types, types];
      for (int i = 0; i < types; i++) becomes[i, i] = true;
      foreach (var line in adaptors) becomes[line[0], line[1]] = true;
      for (int k = 0; k < types; k++) for (int i = 0; i < types; i++) if (becomes[i, k]) for (int j = 0; j < types; j++)
        becomes[i, j] |= becomes[i, k] && becomes[k, j];
      outletOf = plugs.Select(plug => -1).ToArray();
      for (int outlet = 0; outlet < outlets.Length; outlet++) {
        asked = new bool[plugs.Length];
        Fill(outlet);
      }
      Console.WriteLine(outletOf.Count(outlet => outlet < 0));
    }
  }
}
