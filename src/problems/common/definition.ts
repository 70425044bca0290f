import type * as v from 'valibot';
import type { Output } from '../../base/output';
import type { ProblemInfo } from './problem-info';
import type { InputFormat } from './reading/format';
import type { Span, TextEdit } from '../../base/text/span';
import type { Trace, TraceTypes } from './trace';
import type { Work } from '../../base/work';

/** Printed as it is, on a line of its own. */
export type Answer = number | bigint | string;

/** A problem declares its types once, here. Its definition and its scene are both held to them. */
export interface ProblemTypes {
  readonly case: unknown;
  readonly answer: Answer;
  /** A change that the picture can make to a case. */
  readonly change: unknown;
  readonly traces: { readonly solution: TraceTypes } & Readonly<Record<string, TraceTypes>>;
}

/** All that the editor and the command line know about a problem. */
export interface Problem<Types extends ProblemTypes = ProblemTypes> extends ProblemInfo {
  readonly format: InputFormat<Types['case'], Types['answer']>;
  /** Costs nothing: a solution works each thing out when it is first asked for. */
  solve(found: Types['case']): Solution<Types>;
  describe(found: Types['case'], answer: Types['answer']): Description;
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
