// A memo table over the 4,096 boards.
#include <algorithm>
#include "input.h"

static signed char memo[4096];

static int fewest(int board) {
  if (memo[board] >= 0) return memo[board];
  int best = __builtin_popcount(board);
  for (int at = 0; at < 10; at++) {
    int three = board >> at & 7;
    if (three == 3 || three == 6) best = std::min(best, fewest(board ^ 7 << at));
  }
  return memo[board] = best;
}

int main() {
  std::fill(memo, memo + 4096, -1);
  Input input;
  std::string output;
  for (int cases = input.number(); cases > 0; cases--) {
    int board = 0;
    for (char hole : input.word()) board = board * 2 + (hole == 'o');
    int answer = fewest(board);
    if (answer > 9) output += '1';
    output += char('0' + answer % 10);
    output += '\n';
  }
  std::fwrite(output.data(), 1, output.size(), stdout);
}
