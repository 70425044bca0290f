/* Linked into an instrumented program. locate/instrument.ts writes the code that uses it. */
#include <stdio.h>

char stepwise_on[1 << 16], stepwise_seen[1 << 16];

int stepwise_hit(int site) {
  stepwise_seen[site] = 1;
  fprintf(stderr, "@@%d;", site);
  return 0;
}

__attribute__((constructor(101))) static void stepwise_choose(void) {
  FILE *file = fopen("mutants", "r");
  for (int number; file && fscanf(file, "%d", &number) > 0;) stepwise_on[number] = 1;
  if (file) fclose(file);
}
