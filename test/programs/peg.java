// Breadth-first search over boards as strings.
import java.util.*;

public class peg {
  static int pegs(String board) {
    return board.replace("-", "").length();
  }

  static int fewest(String start) {
    Set<String> seen = new HashSet<>();
    Deque<String> waiting = new ArrayDeque<>(List.of(start));
    int best = pegs(start);
    while (!waiting.isEmpty()) {
      String board = waiting.poll();
      best = Math.min(best, pegs(board));
      for (int at = 0; at + 3 <= board.length(); at++) {
        String three = board.substring(at, at + 3), after = null;
        if (three.equals("oo-")) after = "--o";
        if (three.equals("-oo")) after = "o--";
        if (after == null) continue;
        String next = board.substring(0, at) + after + board.substring(at + 3);
        if (seen.add(next)) waiting.add(next);
      }
    }
    return best;
  }

  public static void main(String[] args) throws Exception {
    Scanner in = new Scanner(System.in);
    for (int cases = in.nextInt(); cases > 0; cases--) System.out.println(fewest(in.next()));
  }
}
