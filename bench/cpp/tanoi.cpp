// Plain recursion for a sorted stack, with buffered output.
#include "input.h"

static char buffer[1 << 16];
static size_t used;

static void flush() {
  std::fwrite(buffer, 1, used, stdout);
  used = 0;
}

static void move(int height, char from, char to, char spare) {
  if (height == 0) return;
  move(height - 1, from, spare, to);
  char* line = buffer + used;
  line[0] = from, line[1] = ',', line[2] = to, line[3] = '\n';
  if ((used += 4) == sizeof buffer) flush();
  move(height - 1, spare, to, from);
}

int main() {
  move(Input().number(), '1', '3', '2');
  flush();
}
