import * as v from 'valibot';
import type { Work } from '../../base/work';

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
