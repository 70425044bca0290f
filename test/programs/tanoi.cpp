// The plain method, in an array of fixed size.
#include <cstdio>
#include <vector>

int where[1000];

void bring(int disk, int to) {
  for (; disk > 0; disk--) {
    if (where[disk] == 0 || where[disk] == to) continue;
    bring(disk - 1, 6 - where[disk] - to);
    printf("%d,%d\n", where[disk], to);
    where[disk] = to;
  }
}

int main() {
  int count;
  scanf("%d", &count);
  std::vector<int> stack(count);
  for (int i = 0; i < count; i++) scanf("%d", &stack[i]);
  for (int disk : stack) {
    bring(disk - 1, 2);
    printf("1,3\n");
    where[disk] = 3;
  }
  bring(count, 3);
}
