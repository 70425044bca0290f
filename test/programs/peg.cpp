// Depth-first search over boards as bits.
#include <algorithm>
#include <bitset>
#include <iostream>
#include <string>

std::bitset<4096> seen;

int fewest(int board) {
  if (seen[board]) return 12;
  seen[board] = true;
  int best = std::bitset<12>(board).count();
  for (int hole = 0; hole < 10; hole++) {
    int three = board >> hole & 7;
    if (three == 3 || three == 6) best = std::min(best, fewest(board ^ 7 << hole));
  }
  return best;
}

int main() {
  int cases;
  std::cin >> cases;
  while (cases--) {
    std::string holes;
    std::cin >> holes;
    int board = 0;
    for (char hole : holes) board = board * 2 + (hole == 'o');
    seen.reset();
    std::cout << fewest(board) << std::endl;
  }
}
