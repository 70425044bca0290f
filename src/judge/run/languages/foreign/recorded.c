/* Linked into a program that is recorded, so that each step shows just what it has read and printed. */
#include <stdio.h>

__attribute__((constructor(101))) static void stepwise_unbuffer(void) {
  if (freopen(".printed", "ab", stdout)) setvbuf(stdout, NULL, _IONBF, 0);
  setvbuf(stdin, NULL, _IONBF, 0);
}
