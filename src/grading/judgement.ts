// All that marking keeps of one program's judging. It is stored, so its shape is a schema.
import * as v from 'valibot';
import type { Counterexample, Report, TestResult } from '../judge/results';
import { abridgedLines } from '../judge/wording';

const MAX_COMPILER_LINES = 30;
const MAX_OUTPUT_LINES = 16;
const MAX_WARNINGS = 12;

const text = v.string();

const TestSchema = v.object({
  name: text,
  group: text,
  verdict: text,
  message: text,
  fault: v.optional(text),
});

const ExampleSchema = v.object({
  input: text,
  isLarge: v.boolean(),
  inputInWords: text,
  solutionInWords: text,
  message: text,
  expected: text,
  actual: text,
  stderr: text,
  diagnosis: v.optional(
    v.object({ id: text, title: text, message: text, evidence: text, rule: v.optional(text) }),
  ),
});

export const JudgementSchema = v.object({
  verdict: text,
  tests: v.array(TestSchema),
  compilerOutput: v.optional(text),
  warnings: v.array(v.object({ id: text, message: text })),
  /** Whether the search for a counterexample and for more warnings is over. */
  isExplained: v.boolean(),
  example: v.optional(ExampleSchema),
});

export type Judgement = v.InferOutput<typeof JudgementSchema>;
export type JudgedTest = v.InferOutput<typeof TestSchema>;
export type Example = v.InferOutput<typeof ExampleSchema>;

export function isFailure({ verdict }: JudgedTest): boolean {
  return verdict !== 'accepted' && verdict !== 'skipped';
}

/** Of the tests that came to a verdict. */
export function shareOf({ tests }: Judgement): { passed: number; ran: number } {
  const passed = tests.filter(({ verdict }) => verdict === 'accepted').length;
  return { passed, ran: passed + tests.filter(isFailure).length };
}

export function judgedTestOf(result: TestResult): JudgedTest {
  const { name, group, verdict, message } = result;
  return { name, group, verdict, message, fault: 'fault' in result ? result.fault : undefined };
}

export function judgementOf(report: Report, tests: JudgedTest[], isExplained: boolean): Judgement {
  const { verdict, compileError, warnings } = report;
  return {
    verdict,
    tests,
    compilerOutput: compileError && abridged(compileError.output, MAX_COMPILER_LINES),
    // One about the tutor's answer files is for the tutor.
    warnings: warnings
      .filter(({ id }) => id !== 'answer-file')
      .slice(0, MAX_WARNINGS)
      .map(({ id, message }) => ({ id, message })),
    isExplained,
  };
}

/** The verdict that some of its tests give. The reasons stay with the whole. */
export function restrictedTo(names: readonly string[], whole: Judgement): Judgement {
  const tests = whole.tests.filter(({ name }) => names.includes(name));
  const verdict =
    whole.verdict === 'compile error'
      ? whole.verdict
      : (tests.find(isFailure)?.verdict ?? 'accepted');
  return { verdict, tests, warnings: [], isExplained: true };
}

/** Adds what explaining found. The verdict and the tests stay, even if it ran the program again. */
export function explained(judgement: Judgement, { warnings, counterexample }: Report): Judgement {
  const found = warnings.filter(({ id }) => id === 'undefined-behaviour');
  return {
    ...judgement,
    warnings: [...judgement.warnings, ...found.map(({ id, message }) => ({ id, message }))],
    isExplained: true,
    example: counterexample && exampleOf(counterexample),
  };
}

function exampleOf(counterexample: Counterexample): Example {
  const { input, isLarge, inputInWords, solutionInWords, result, diagnosis } = counterexample;
  return v.parse(ExampleSchema, {
    ...{ input, isLarge, inputInWords, solutionInWords, diagnosis },
    message: result.message,
    expected: abridged(result.expectedOutput, MAX_OUTPUT_LINES),
    actual: abridged(result.actualOutput, MAX_OUTPUT_LINES),
    stderr: abridged(result.stderr, MAX_OUTPUT_LINES),
  });
}

function abridged(output: string, lines: number): string {
  return abridgedLines(output, lines).join('\n');
}
