// All that the judge and marking know of a problem. An input is text throughout: a problem that wants
// it parsed does that behind this interface. A built-in problem and a folder on disk implement it.
import type { Diagnostic } from '../base/text/diagnostics';
import { UserError } from '../base/user-error';
import type { Limits } from './limits';
import type { Check, Diagnosis, RunResult, TestResult, Warning } from './results';

export type Chunks = Iterable<Uint8Array>;

export interface JudgeProblem {
  readonly id: string;
  readonly title: string;
  /** Of its input files, without the dot. */
  readonly extension: string;
  /** Changes with anything, besides a test and the limits, that could change a verdict. */
  readonly fingerprint: string;
  /** Changes with anything else that could change what a search finds, such as the format. */
  readonly searchFingerprint?: string;
  /** What a tutor should know of how it is judged, such as how outputs are compared. */
  readonly notes?: readonly string[];
  /** Every report of a program carries them. */
  readonly warnings?: readonly Warning[];
  /** Files that are built with the program in `file`. A `UserError` says why it cannot be judged. */
  includedWith?(file: string): string[];
  /** What to add when the program in `file` runs out of time. */
  remarkOnTimeLimit?(file: string): string | undefined;
  /** Its automarker takes a single source file, so a program of several gets a warning. */
  readonly takesOneFile?: boolean;
  /** They replace the judge's defaults, and the user's own replace them. */
  readonly limits?: Partial<Limits>;
  /**
   * Present where `limits.seconds` is only the least that the limit can be. A program has `exceeded`
   * so many seconds on an input: this gives the limit, or else a time above that and within the limit.
   */
  measureTimeLimit?(input: string, exceeded: number, signal: AbortSignal): Promise<number>;

  /** In the order in which they run. Listing them reads and generates nothing. */
  tests(seed?: number): readonly Test[];
  /** Present where the problem gives points of its own for some results. */
  score?(results: readonly TestResult[]): { score: number; most: number };
  /** Holds a file to the exact format and bounds. */
  validate(bytes: Uint8Array, signal: AbortSignal): Promise<readonly Diagnostic[]>;
  /** Takes an input as a person saved it. If absent, a program gets the text as it is. */
  read?(text: string, signal: AbortSignal): Promise<ReadInput>;
  /** The group and the rules of a test that the user supplied in a file of this name. */
  classify?(input: string, fileName: string): Pick<Test, 'group' | 'rules'>;
  /** Why a right program could not pass on an input that the user supplied. */
  reasonToSkip?(input: string, limits: Limits, mustBeFair: boolean): string | undefined;

  /** Begins work that `answer` will need, such as compiling the reference. */
  warmUp?(signal: AbortSignal): Promise<unknown>;
  /** Of the program that gives the answers, where one does. */
  readonly referenceName?: string;
  /** A right output. Absent where there is no reference, and undefined where that is too slow. */
  answer?(input: string, signal: AbortSignal): Promise<Chunks | undefined>;
  /** Rejects with a `ProblemFault` if the problem's own programs fail. */
  check(test: TestCase, output: Chunks, signal: AbortSignal, isFast?: boolean): Promise<Check>;
  /** Before a generated input is held against a program, with this `result`: rejects if its answer is in doubt. */
  crossCheck?(input: string, signal: AbortSignal, result?: RunResult): Promise<void>;

  /** How long to try generated inputs once the tests have passed, unless the user says. */
  readonly searchSeconds?: number;
  /** A valid input, or undefined if this seed gives none. `size` goes from 0 (tiny) to 1 (the largest). */
  generate?(
    seed: number,
    size: number,
    signal: AbortSignal,
    hints?: Hints,
  ): Promise<Generated | undefined>;
  /** Simpler inputs than this one, the boldest first. No series of them is endless. */
  shrinkCandidates?(input: string): Iterable<Candidate>;
  /** Inputs of the same size as this one that are easier to follow, the best first. */
  clearerCandidates?(input: string): Iterable<Candidate>;
  /** Whether an input that the judge has made may be run. Absent where all are valid as made. */
  accepts?(input: string, signal: AbortSignal): Promise<boolean>;
  /** The guess, in words, on which it depends that a generated input is allowed. Undefined if it surely is. */
  doubtAbout?(input: string): string | undefined;
  /** Its bounds are only guessed, so a generated or shrunk input may be no legal one. */
  readonly isGuessed?: boolean;
  /** Why no marks can be given yet. */
  readonly cannotMark?: string;

  /** Present where an input holds several independent cases. Each case is itself an input. */
  readonly cases?: { split(input: string): string[]; join(cases: readonly string[]): string };
  /** The input with its parts labelled, or only described if it `isLarge`. */
  inputInWords?(input: string, isLarge: boolean): string;
  /** The steps of a best solution of one case, and the reason for its answer. */
  solutionInWords?(input: string, caseIndex: number): string;
  readonly hypotheses?: Hypotheses;
  /** The fault of a known wrong program that prints on every test just what `run` does. */
  knownFaultOf?(
    run: (test: TestCase) => Promise<RunResult>,
    signal: AbortSignal,
  ): Promise<Diagnosis | undefined>;
}

/** A function, where making the text is costly. It gives undefined if there turns out to be none. */
export type Candidate = string | (() => string | undefined);

export interface Test {
  readonly name: string;
  /** Such as `easy`, `hard`, `sample` or `secret/large`. */
  readonly group: string;
  /** No part of it may reach a student's feedback. */
  readonly isPrivate?: boolean;
  /** An earlier search made it, so it is legal only if the problem's format is right. */
  readonly isGenerated?: boolean;
  /** It takes long, and adds little to a known failure, so it is skipped after one. */
  readonly isLarge?: boolean;
  readonly rules?: TestRules;
  /** A `UserError` says why it should be skipped. */
  load(signal: AbortSignal): Promise<TestCase>;
}

/** How the judge treats some tests. Tests with the same rules share one of these. */
export interface TestRules {
  /** Tests run in the order of this. It is 0 for a test with no rules. */
  readonly turn: number;
  /** Whether running out of time is only a warning, and whether the like tests are then skipped. */
  readonly onTimeLimit: 'warn' | 'warn and skip the rest';
}

export interface TestCase {
  readonly input: string;
  /** A right output that came with the input. */
  readonly answer?: string;
  readonly isAnsweredByReference?: boolean;
  /** The highest score that a checker can give it, where that is known. */
  readonly worth?: number;
  /** For the problem's comparison of outputs, where tests differ in that. */
  readonly checkerArgs?: readonly string[];
  readonly warning?: Warning;
}

/** How a search would like its next input. A problem may ignore any of it. */
export interface Hints {
  /** Numbers from the program's source, to use as values and sizes. */
  readonly constants?: readonly bigint[];
  /** Keeps its numbers small, which a brute force can manage. */
  readonly isModest?: boolean;
  /** Asks for the tiniest inputs one after another: this is how many came before. */
  readonly rank?: number;
  /** Asks for a variation of this input. */
  readonly like?: string;
}

export interface Generated extends TestCase {
  readonly name: string;
  /** The group of the tests that it is like. */
  readonly group?: string;
  /** It was made from a private test. */
  readonly isPrivate?: boolean;
}

export interface ReadInput {
  /** In the exact format. Absent if the text has an error. */
  readonly input?: string;
  readonly diagnostics: readonly Diagnostic[];
}

/** What a problem knows about the ways in which programs get it wrong. `Case` is an input's text. */
export interface Hypotheses<Case = string> {
  /** No program needs any time for this case. */
  readonly trivial?: Case;
  /** Small enough for the experiments, and for a person to work by hand. */
  isSmall(oneCase: Case): boolean;
  /** No method needs any time or depth for it. Where this is absent, that holds of every small case. */
  isLittleWork?(oneCase: Case): boolean;
  /** Where the answer to a case is one number: small cases that tell the misreadings apart. */
  probes?(): Case[];
  rightAnswer?(oneCase: Case): unknown;
  /** The most specific first. */
  readonly experiments: readonly Experiment<Case>[];
  loopTriggerIn?(oneCase: Case): LoopTrigger<Case> | undefined;
  /** For finding a limit on size. One that grows in several respects follows those that grow in one. */
  readonly sizeFamilies: readonly InputFamily<Case>[];
  /** For timing a slow program. */
  readonly timeFamilies: readonly InputFamily<Case>[];
  /** How many cases an input may have, in a sentence, if there is a bound on that. */
  readonly boundOnCases?: string;
  /** The task's bounds, in a sentence. */
  readonly bounds?: string;
}

/** Looks for one family of faults, and claims nothing unless its runs show it. */
export type Experiment<Case = string> = {
  // Declared as a method, so that an experiment on parsed cases fits where their type is forgotten.
  conduct(prober: Prober<Case>, failure: FailingCase<Case>): Promise<Diagnosis | undefined>;
}['conduct'];

/** Runs the program under diagnosis. A call rejects, and ends the experiment, once time is up. */
export interface Prober<Case = string> {
  readonly signal: AbortSignal;
  run(cases: readonly Case[]): Promise<RunResult>;
  /** Packs the probes into few runs. Those that the program did not answer are left out. */
  ask(probes: readonly Case[]): Promise<Reply<Case>[]>;
}

export interface Reply<Case = string> {
  readonly probe: Case;
  readonly answer: number;
}

/** A small case on which the program fails. */
export interface FailingCase<Case = string> {
  readonly failing: Case;
  readonly run: RunResult;
  /** The wrong number that it printed, if that is how it failed. */
  readonly answer?: number;
}

/** Cases of one shape, which grow in one respect. */
export interface InputFamily<Case = string> {
  /** What a size counts, in the singular. */
  readonly noun: string;
  /** The name that the input's format gives the size, if any. */
  readonly variable?: string;
  /** Its cases are random, so a fault of logic may come and go with their size. */
  readonly isRandom?: boolean;
  /** A size in words, such as "a chain of 12 adaptors". */
  phrase(size: number): string;
  readonly least: number;
  /** The largest that the task allows, or that a fair test asks for. */
  readonly most: number;
  /** Replaces the task's bounds in a diagnosis, where `most` is less than they allow. */
  readonly bounds?: string;
  at(size: number): Case;
  /** Whether one input can hold many copies of a case, each of them as much work as the first. */
  readonly isRepeatable?: boolean;
  /** No less than the size of a case in this respect. */
  sizeOf(oneCase: Case): number;
}

/** Something in a case that programs are known to loop on. */
export interface LoopTrigger<Case = string> {
  /** Completes "It loops where …". */
  readonly where: string;
  /** Names it in two or three words: "a ring". */
  readonly name: string;
  /** Cases without it, the first of them otherwise the same. */
  readonly controls: readonly Case[];
  readonly rule: string;
}

/** A problem's own validator, checker or reference has failed. That is never a program's verdict. */
export class ProblemFault extends UserError {
  constructor(
    message: string,
    readonly input?: string,
  ) {
    super(message);
  }
}

/** The reference cannot be trusted on one input, though it may be on others. */
export class UnsoundAnswer extends ProblemFault {}

/** Whether a program did the same on each of several runs, as one that leans on chance does not. */
export async function always(runs: number, holds: () => Promise<boolean>): Promise<boolean> {
  for (let run = 0; run < runs; run++) if (!(await holds())) return false;
  return true;
}

/** For `catch`: a program of the assignment that fails gives nothing. */
export function unlessFault(error: unknown): undefined {
  if (!(error instanceof ProblemFault)) throw error;
}
