// Every result of the judge, declared once. The terminal, the JSON, the Testing view, stored marks and
// feedback all read these shapes. They are plain data, so they can cross to a thread or into a file.
import * as v from 'valibot';

const text = v.string();
const number = v.number();
const flag = v.optional(v.boolean());
const list = <Item extends v.GenericSchema>(
  item: Item,
): v.GenericSchema<readonly v.InferOutput<Item>[]> => v.array(item);

const CHECK_VERDICTS = ['accepted', 'wrong answer', 'wrong layout'] as const;
const RUN_VERDICTS = [
  ...CHECK_VERDICTS,
  ...(['time limit', 'output limit', 'memory limit', 'runtime error'] as const),
];

const CheckSchema = v.object({
  verdict: v.picklist(CHECK_VERDICTS),
  message: text,
  /** Tells one kind of wrong answer, or of crash, from another, so that shrinking can keep to one. */
  fault: v.optional(text),
  /** The first case without a right answer, from 0. */
  caseIndex: number,
  /** Lines that go into what the message mentions, such as the position before a wasted move. */
  detail: v.optional(text),
  /** The share of the test's worth, from 0 to 1, where a checker gives an accepted output only part. */
  score: v.optional(number),
  /** It was accepted word by word, but its lines do not end where the answer's do. */
  breaksLinesElsewhere: flag,
  /** No right answer is known, so the output was accepted unread. */
  isUnchecked: flag,
});

/** The moves of an output, for the picture to play. They are too many to store. */
interface Replay {
  /** Up to and including an illegal one, in the form that `Moves.replay` takes. */
  readonly moves?: Uint8Array;
  /** The step of `moves` at which the fault shows. */
  readonly faultStep?: number;
}

/** What an output is worth. */
export type Check = v.InferOutput<typeof CheckSchema> & Replay;

const UsageSchema = v.object({
  /** What counts against the time limit: CPU time and time asleep, but no wait for a core. */
  seconds: number,
  /** Null where the platform cannot say. */
  cpuSeconds: v.nullable(number),
  memoryMiB: v.nullable(number),
});
export type Usage = v.InferOutput<typeof UsageSchema>;

const RunResultSchema = v.object({
  ...CheckSchema.entries,
  ...UsageSchema.entries,
  verdict: v.picklist(RUN_VERDICTS),
  /** The first 32 KiB of a right output; empty when accepted, or when none is known. */
  expectedOutput: text,
  actualOutput: text,
  /** The start and the end of standard error. */
  stderr: text,
  /** In marking, of a wrong output: programs with equal hashes have printed the same. */
  outputHash: v.optional(text),
  /** Where in the source it crashed, from 1. */
  crashLine: v.optional(number),
});

/** A file in the folder that a program runs in. */
export interface RunFile {
  readonly name: string;
  readonly text: string;
}

/** The result of one run on one input. */
export type RunResult = v.InferOutput<typeof RunResultSchema> &
  Replay & { readonly filesMade?: readonly RunFile[]; readonly isFast?: boolean };
export type Verdict = RunResult['verdict'];

const TestNameSchema = v.object({ name: text, group: text });
const SkippedSchema = v.object({ verdict: v.literal('skipped'), message: text });
export type Skipped = v.InferOutput<typeof SkippedSchema>;

export const TestResultSchema = v.variant('verdict', [
  v.object({ ...TestNameSchema.entries, ...RunResultSchema.entries }),
  v.object({ ...TestNameSchema.entries, ...SkippedSchema.entries }),
]);
export type TestResult = v.InferOutput<typeof TestNameSchema> & (RunResult | Skipped);

/** One case, solved under one idea of the task. */
const InterpretationSchema = v.object({
  /** Its answer and what is marked, in words. */
  caption: text,
  /** Only the problem's own scene knows how to draw it. */
  figure: v.unknown(),
});
export type Interpretation = v.InferOutput<typeof InterpretationSchema>;

const ContrastSchema = v.object({ believed: InterpretationSchema, truth: InterpretationSchema });
export type Contrast = v.InferOutput<typeof ContrastSchema>;

const TimingSchema = v.object({ size: number, seconds: number });
export type Timing = v.InferOutput<typeof TimingSchema>;

const GrowthSchema = v.object({
  /** What a size counts, in the singular: "type". */
  noun: text,
  timings: list(TimingSchema),
  /** At the largest size, by extending the timings. Absent where they follow no law. */
  estimate: v.optional(TimingSchema),
  limitSeconds: number,
});
export type Growth = v.InferOutput<typeof GrowthSchema>;

const DiagnosisSchema = v.object({
  /** Such as `too-slow`; docs/diagnoses.md lists them. */
  id: text,
  /** The id in a few words, the same for every program that has it. */
  title: text,
  /** What the program believes, in a sentence. */
  message: text,
  /** The experiments that show it. */
  evidence: text,
  /** What the task says instead. */
  rule: v.optional(text),
  /** For a misreading: the counterexample as the program sees it, and as it is. */
  contrast: v.optional(ContrastSchema),
  /** For a slow program. */
  growth: v.optional(GrowthSchema),
});
/** Why a program is wrong. */
export type Diagnosis = v.InferOutput<typeof DiagnosisSchema>;

const CoverageSchema = v.object({ run: list(number), notRun: list(number) });
/** The lines of a source that hold code, from 1, by whether they ran. */
export type Coverage = v.InferOutput<typeof CoverageSchema>;

const PlaceSchema = v.object({
  /** Both count from 1. */
  line: number,
  column: number,
  length: number,
  /** The evidence. */
  message: text,
  /** The change that was tried there. Only marking keeps it, and only the tutor may see it. */
  change: v.optional(text),
});
/** Some tokens of a program at which its fault may be. */
export type Place = v.InferOutput<typeof PlaceSchema>;

export const CounterexampleSchema = v.object({
  /** The test that it is, or was shrunk from. */
  test: text,
  input: text,
  result: RunResultSchema,
  diagnosis: v.optional(DiagnosisSchema),
  isShrunk: v.boolean(),
  /** Too large to print, so its file should be offered. */
  isLarge: v.boolean(),
  /** Only a private test fails, so the input, the outputs and all words about them are empty. */
  isWithheld: flag,
  /** It was generated or shrunk under bounds that were only guessed, so it may be no legal input. */
  restsOnGuess: flag,
  /** The input with its parts labelled; a large one is only described. */
  inputInWords: text,
  /** The right plan, jumps or moves; empty where they would not help. */
  solutionInWords: text,
  /** Some of the failing inputs that shrinking went through, largest first, without `input`. */
  steps: v.optional(list(text)),
  /** Of the inputs on which the program was right, the one most like `input`. */
  nearestPassing: v.optional(text),
  /** On `input`, for Python, C, C++ and Java. */
  coverage: v.optional(CoverageSchema),
  /** At most three, the likeliest first. */
  places: v.optional(list(PlaceSchema)),
  /** The lines of those places, and their evidence, a line for each. */
  lines: v.optional(v.object({ numbers: list(number), message: text })),
});
export type Counterexample = v.InferOutput<typeof CounterexampleSchema> & {
  readonly result: RunResult;
};

const WarningSchema = v.object({
  /** docs/testing.md explains them. */
  id: v.picklist([
    ...(['encoding', 'output-encoding', 'class-name', 'package', 'language-version'] as const),
    ...(['second-file', 'compiler-warning', 'undefined-behaviour'] as const),
    ...(['memory', 'time', 'slow', 'stack', 'answer-file', 'assignment', 'line-breaks'] as const),
  ]),
  message: text,
  /** Of the source, from 1. */
  line: v.optional(number),
  /** The input that shows it. */
  input: v.optional(text),
});
/** A risk to a submission. It never changes the verdict. */
export type Warning = v.InferOutput<typeof WarningSchema>;

const SourceLineSchema = v.object({ line: number, column: number, message: text });
/** A remark about a line of the program's source. Lines and columns count from 1. */
export type SourceLine = v.InferOutput<typeof SourceLineSchema>;

const CompileErrorSchema = v.object({
  seconds: number,
  output: text,
  errors: list(SourceLineSchema),
  /** Such as "C++17", where the language has several. */
  standard: v.optional(text),
});
export type CompileError = v.InferOutput<typeof CompileErrorSchema>;

const SearchReachSchema = v.object({
  fewestWords: number,
  mostWords: number,
  /** How many of the inputs were run with probes, and the lines that neither they nor the tests reached. */
  traced: number,
  unreached: list(number),
});
/** What the inputs that a program passed in a search were like. */
export type SearchReach = v.InferOutput<typeof SearchReachSchema>;

/** Parsing a report with this leaves what can be stored as JSON. */
export const ReportSchema = v.object({
  /** That of the first failure. It is `skipped` if no test came to a verdict. */
  verdict: v.picklist([...RUN_VERDICTS, 'compile error', 'skipped']),
  compileError: v.optional(CompileErrorSchema),
  /** Those that were asked for. */
  tests: list(TestResultSchema),
  /** How many generated inputs it passed after those. */
  searched: number,
  /** How many of them had no answer to compare with. */
  unchecked: v.optional(number),
  reach: v.optional(SearchReachSchema),
  /** The program that gave their answers. */
  reference: v.optional(text),
  warnings: list(WarningSchema),
  /** A failure on a generated input that may not be allowed. It is no part of the verdict. */
  question: v.optional(v.object({ guess: text, counterexample: CounterexampleSchema })),
  /** Present once a failure has been explained. */
  counterexample: v.optional(CounterexampleSchema),
  /** The commands with which a user would build and run the program; empty if there are none. */
  byHand: list(list(text)),
});
export type Report = v.InferOutput<typeof ReportSchema> & {
  readonly counterexample?: Counterexample;
};

export type JudgeEvent =
  | { readonly type: 'started'; readonly name: string }
  | { readonly type: 'finished'; readonly result: TestResult }
  /** The verdict and the counterexample are known. The places are still to come. */
  | { readonly type: 'explained'; readonly report: Report }
  /** The last event of a session that was cancelled before its tests were over. */
  | { readonly type: 'cancelled'; readonly report: Report };

export function isFailure({ verdict }: Pick<TestResult, 'verdict'>): boolean {
  return verdict !== 'accepted' && verdict !== 'skipped';
}

/** The verdict that some results give: that of the first failure. */
export function verdictOf(results: readonly Pick<TestResult, 'verdict'>[]): TestResult['verdict'] {
  const passed = results.find(({ verdict }) => verdict === 'accepted');
  return (results.find(isFailure) ?? passed)?.verdict ?? 'skipped';
}

export function countsOf(
  tests: readonly TestResult[],
): Record<'passed' | 'failed' | 'skipped', number> {
  const passed = tests.filter(({ verdict }) => verdict === 'accepted').length;
  const failed = tests.filter(isFailure).length;
  return { passed, failed, skipped: tests.length - passed - failed };
}

/** For experiments: the layout of an output has no bearing on what a program believes. */
export function isRight({
  verdict,
  isUnchecked,
}: Pick<RunResult, 'verdict' | 'isUnchecked'>): boolean {
  return !isUnchecked && (verdict === 'accepted' || verdict === 'wrong layout');
}

/** A program can copy its input into any of these texts, an exception's message among them. */
export function withheldResult({
  verdict,
  seconds,
  cpuSeconds,
  memoryMiB,
  crashLine,
  score,
  outputHash,
}: RunResult): RunResult {
  const texts = {
    message: 'The test is private.',
    expectedOutput: '',
    actualOutput: '',
    stderr: '',
  };
  return {
    verdict,
    seconds,
    cpuSeconds,
    memoryMiB,
    crashLine,
    score,
    outputHash,
    caseIndex: 0,
    ...texts,
  };
}

export function withheld({
  test,
  result,
  diagnosis,
  lines,
  places,
}: Counterexample): Counterexample {
  return {
    test,
    input: '',
    inputInWords: '',
    solutionInWords: '',
    isWithheld: true,
    isShrunk: false,
    isLarge: false,
    result: withheldResult(result),
    lines,
    places,
    diagnosis: diagnosis && { ...diagnosis, contrast: undefined },
  };
}
