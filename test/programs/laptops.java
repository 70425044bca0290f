// Bipartite matching over the transitive closure. The class is not named after the file.
package assignment.six;

import java.util.*;

public class Matcher {
  static final int MOST_TYPES = 3000;
  static Scanner in = new Scanner(System.in);
  static Map<String, Integer> types = new HashMap<>();
  static boolean[][] fits;
  static int[] outlets, plugs, user;

  static int readType() {
    return types.computeIfAbsent(in.next(), name -> types.size());
  }

  static int[] readTypes(int perLine) {
    int[] list = new int[in.nextInt() * perLine];
    Arrays.setAll(list, at -> readType());
    return list;
  }

  static void reach(boolean[] found, int type, int[] adaptors) {
    found[type] = true;
    for (int at = 0; at < adaptors.length; at += 2) {
      if (adaptors[at] == type && !found[adaptors[at + 1]]) reach(found, adaptors[at + 1], adaptors);
    }
  }

  static boolean place(int laptop, boolean[] tried) {
    for (int outlet = 0; outlet < outlets.length; outlet++) {
      if (tried[outlet] || !fits[laptop][outlets[outlet]]) continue;
      tried[outlet] = true;
      if (user[outlet] < 0 || place(user[outlet], tried)) {
        user[outlet] = laptop;
        return true;
      }
    }
    return false;
  }

  public static void main(String[] args) {
    for (int cases = in.nextInt(); cases > 0; cases--) {
      types.clear();
      outlets = readTypes(1);
      plugs = readTypes(1);
      int[] adaptors = readTypes(2);
      fits = new boolean[plugs.length][MOST_TYPES];
      user = new int[outlets.length];
      Arrays.fill(user, -1);
      int unpowered = 0;
      for (int laptop = 0; laptop < plugs.length; laptop++) {
        reach(fits[laptop], plugs[laptop], adaptors);
        if (!place(laptop, new boolean[outlets.length])) unpowered++;
      }
      System.out.println(unpowered);
    }
  }
}
