import type { Report } from './report';

/** What `stepwise test --json` prints. Its fields are released: see docs/testing.md. */
export function jsonOf(
  problem: string,
  { verdict, tests, counterexample, warnings }: Report,
): object {
  const diagnosis = counterexample?.diagnosis;
  return {
    problem,
    verdict,
    tests: tests.map((test) => ({
      ...test,
      cpuSeconds: rounded(test.cpuSeconds, 3),
      memoryMiB: rounded(test.memoryMiB, 1),
    })),
    counterexample: counterexample
      ? {
          input: counterexample.input,
          expected: asLines(counterexample.outcome.expectedOutput),
          actual: asLines(counterexample.outcome.actualOutput),
        }
      : null,
    diagnosis: diagnosis
      ? { id: diagnosis.id, message: diagnosis.message, evidence: diagnosis.evidence }
      : null,
    warnings: warnings.map(({ id, message }) => ({ id, message })),
  };
}

function rounded(figure: number | null, places: number): number | null {
  return figure === null ? null : Number(figure.toFixed(places));
}

function asLines(excerpt: string): string {
  return excerpt === '' ? '' : `${excerpt}\n`;
}
