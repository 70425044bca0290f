// What a problem provides: its description, the format of its input, its solutions and their traces.
import * as v from 'valibot';
import type { Output } from '../../base/output';
import type { Diagnostics, Fix } from '../../base/text/diagnostics';
import type { Scanner } from '../../base/text/scanner';
import type { Span, TextEdit } from '../../base/text/span';
import type { Work } from '../../base/work';

/** A name under which the assignment takes a program, without the extension. */
interface ProgramName {
  readonly name: string;
  readonly skippedGroups?: readonly string[];
}

/** What a host needs to know of a problem without loading its reader or its solver. */
export interface ProblemInfo {
  /** Also the file extension, and the value of `--problem`. */
  readonly id: string;
  readonly title: string;
  /** The handout's sample input. */
  readonly sample: string;
  /** Whether the opening count is the number of cases. If not, it belongs to the only case. */
  readonly holdsManyCases: boolean;
  readonly programs: readonly ProgramName[];
}

/** Printed as it is, on a line of its own. */
export type CaseAnswer = number | bigint | string;

/** A problem declares its types once, here. Its definition and its scene are both held to them. */
export interface ProblemTypes {
  readonly case: unknown;
  readonly answer: CaseAnswer;
  /** A change that the picture can make to a case. */
  readonly change: unknown;
  readonly traces: { readonly solution: TraceTypes } & Readonly<Record<string, TraceTypes>>;
}

/** All that the editor and the command line know about a problem. */
export interface Problem<Types extends ProblemTypes = ProblemTypes> extends ProblemInfo {
  readonly format: InputFormat<Types['case'], Types['answer']>;
  /** Costs nothing: a solution works each thing out when it is first asked for. */
  solve(input: Types['case']): Solution<Types>;
  describe(input: Types['case'], answer: Types['answer']): Description;
  readonly editing?: Editing<Types['change']>;
  /** The named parts of a case's own text, for the outline and for folding. */
  sections?(text: string): Section[];
  /** The words of a case's own text that a grammar, which sees one line at a time, gets wrong. */
  tokens?(text: string): Token[];
}

/** A problem of which only the type of its cases is known. */
export type ProblemOf<Case> = Problem<ProblemTypes & { readonly case: Case }>;

/** Owns all that has been computed for one case. */
export interface Solution<Types extends ProblemTypes = ProblemTypes> {
  answer(): Work<Types['answer']>;
  /** The case's entry in `solve --json`. */
  explain(): Work<object>;
  readonly traces: {
    readonly [Name in keyof Types['traces']]: () => Work<Trace<Types['traces'][Name]>>;
  };
  /** Present where the output is the moves of the only case, rather than an answer a line. */
  readonly moves?: Moves<Types['traces']['solution']>;
  /** What stands at an offset of the case's own text, and what the solution does with it. */
  hover?(text: string, offset: number, caseNumber: number): Work<Hover | undefined>;
}

export interface Moves<Types extends TraceTypes> {
  output(): Work<Output>;
  /** Plays a program's own moves, as its check recorded them. */
  replay(recorded: Uint8Array): Work<Trace<Types>>;
}

export interface Description {
  /** The answer in words. */
  readonly answer: string;
  /** A few characters that tell a case from its neighbours. */
  readonly preview: string;
}

export interface Editing<Change> {
  /** A change comes from a webview, so it is held to this first. */
  readonly changes: v.GenericSchema<Change>;
  /** The edits to a case's own text. */
  edit(text: string, change: Change): TextEdit[];
  /** The text of a case to add to a file, if cases can be added. */
  readonly newCase?: string;
}

export interface Section extends Span {
  readonly name: string;
}

export interface Token extends Span {
  /** A label means nothing to the problem. */
  readonly kind: 'name' | 'label';
}

export interface Hover extends Span {
  /** Plain text, a paragraph each. */
  readonly lines: readonly string[];
}

/** Checks a definition against its types. The result fits a registry, which forgets them. */
export function defineProblem<Types extends ProblemTypes>(
  info: ProblemInfo,
  definition: Omit<Problem<Types>, keyof ProblemInfo>,
): Problem<Types> {
  return { ...info, ...definition };
}

/** A number that says how many things follow it. */
export interface Count extends Span {
  /** Undefined where no usable count is written: the span is then the place for one. */
  readonly value: number | undefined;
}

/** How a problem's input is written: a count, then cases. `CaseLoop` reads the count, and loops. */
export interface InputFormat<Case = unknown, Answer = unknown> {
  /** What the opening count counts. */
  readonly noun: string;
  /** The line ends that strict validation accepts. */
  readonly lineEnds: readonly string[];
  readonly commasSeparate?: boolean;
  /** Whether a word is plainly one of the things that follow the count. */
  isItem(word: string): boolean;
  /** Whether some lines, each as its words, are a whole input as the assignment writes it. */
  readonly isExact?: (lines: readonly (readonly string[])[]) => boolean;
  /** Whether what follows the count is another kind of file, for which one message is enough. */
  isForeign?(ahead: Scanner): boolean;
  reader(context: ParseContext): CaseReader<Case, Answer>;
  /** A readable case's own text as tidy lines, one item on each. */
  tidy(text: string): string[];
}

export interface ParseContext {
  /** The scanner stands just after the opening count. */
  readonly scanner: Scanner;
  readonly diagnostics: Diagnostics;
  readonly count: Count;
}

/**
 * - `read`: a case, perhaps with warnings.
 * - `damaged`: a case with an error.
 * - `lost`: a case with an error, after which the reader cannot tell where the next one starts.
 * - `stray`: a line that is no case, and has been reported.
 * - `none`: no case follows, and the scanner has not moved.
 */
export type CaseStatus = 'read' | 'damaged' | 'lost' | 'stray' | 'none';

/**
 * Reads one case after another, and never throws. After an edit, a long case without errors or warnings is
 * not read again. So whether it has any may depend only on its own text and on the first line of the next.
 */
export interface CaseReader<Case = unknown, Answer = unknown> {
  /** Reads up to the scanner's new `end`. The count promises `owed` more cases, this one included. */
  readCase(owed: number): CaseStatus;
  /** The case that has just been `read`. */
  current(): Case;
  /** The answer of the case just read, if that can be had without building the case or a solution. */
  quickAnswer?(): Answer;
  /** Answers up to `most` cases from an offset on, without moving the scanner, if they are that plain. */
  evenRunAt?(start: number, most: number): EvenRun | undefined;
  /** Set once a line might be one case or several, so that no count can be called wrong. */
  readonly isCountInDoubt?: boolean;
  /** Reports what shows only across the cases. `readable` is how many had no error. */
  finish?(readable: number): void;
  /** What to make of text after the last case, where that is no further case. */
  leftover?(): Leftover;
}

/** Cases that draw no report, are evenly spaced, and have answers from 0 to 255. */
export interface EvenRun {
  readonly start: number;
  /** `stride` is the distance from one case's start to the next, and `width` is a case's length. */
  readonly stride: number;
  readonly width: number;
  readonly answers: Uint8Array;
}

export interface Leftover {
  /** Ways to take it into the last case. */
  readonly fixes: readonly Fix[];
  /** Whether removing it may lose something that was meant. */
  readonly holdsData: boolean;
}

/** Something that a scene may ask of a trace, such as a hint. */
export interface Question<Ask = unknown, Reply = unknown> {
  answer(ask: Ask): Work<Reply>;
}

export type AskOf<Q> = Q extends Question<infer Ask, unknown> ? Ask : never;
export type ReplyOf<Q> = Q extends { answer(ask: never): Work<infer Reply> } ? Reply : never;

/** What is asked comes from a webview, so it is held to a schema first. */
export function question<Ask, Reply>(
  schema: v.GenericSchema<Ask>,
  answer: (ask: Ask) => Work<Reply>,
): Question<Ask, Reply> {
  return { answer: (ask) => answer(v.parse(schema, ask)) };
}

/** The shapes of the data that a trace sends to its scene. All of it travels as JSON. */
export interface TraceTypes {
  /** What stays the same at every step. */
  readonly overview: unknown;
  readonly position: unknown;
  readonly move: unknown;
  readonly questions?: Readonly<Record<string, Question>>;
}

/** The position after some number of steps, and the moves that follow it. */
export interface Page<Types extends TraceTypes = TraceTypes> {
  readonly position: Types['position'];
  readonly moves: readonly Types['move'][];
}

/** Moves that can be entered at any step. Step 0 is the start; step k follows the k-th move. */
export type Trace<Types extends TraceTypes = TraceTypes> = QuestionsOf<Types> & {
  readonly steps: bigint;
  /** Where it opens, if that is not its start. */
  readonly firstStep?: bigint;
  readonly overview: Types['overview'];
  page(step: bigint, moves: number): Page<Types>;
};

/** A trace must have the questions that its types declare. */
type QuestionsOf<Types extends TraceTypes> = Types extends { readonly questions: infer Questions }
  ? { readonly questions: Questions }
  : Pick<TraceTypes, 'questions'>;

/** How a scrubber should lay out a trace. Steps are in decimal. */
export interface Timeline {
  /** Steps, in order, to space evenly between the start and the end. */
  readonly milestones: readonly string[];
  readonly landmarks: readonly {
    readonly step: string;
    readonly label: string;
    readonly title: string;
  }[];
}
