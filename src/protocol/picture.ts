/** What the extension and its webview say to each other. It travels as JSON, so steps are decimal strings. */
import * as v from 'valibot';
import type { Attempt } from '../core/judging/attempt';

/** One version of the document, as the picture needs to know it. */
export interface DocumentState {
  /** Names this version in requests and edits. */
  readonly snapshot: number;
  readonly name: string;
  readonly problem: string;
  readonly title: string;
  readonly cases: number;
  readonly holdsManyCases: boolean;
  readonly isUntitled: boolean;
  readonly isEmpty: boolean;
  /** The first error; its line counts from 1. */
  readonly error?: { readonly message: string; readonly line: number; readonly others: number };
  /** Absent while there is an error. */
  readonly outputLines?: string;
  readonly attempt?: Omit<Attempt, 'moves'> & { readonly recordedMoves?: number };
}

/** Which solution of which case: Stepwise's, or the moves of the program under test. */
export interface Subject {
  readonly index: number;
  readonly replay: boolean;
}

export type ToPicture =
  | { readonly type: 'document'; readonly document: DocumentState }
  /** There is no document to show, and why. */
  | { readonly type: 'notice'; readonly message: string }
  /** Cases count from 0. */
  | { readonly type: 'select'; readonly index: number }
  | { readonly type: 'showAttempt' }
  | { readonly type: 'reply'; readonly id: number; readonly value: unknown }
  /** Without a message, the request was merely overtaken by a newer one or by an edit. */
  | { readonly type: 'failure'; readonly id: number; readonly message?: string };

const index = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const count = v.pipe(index, v.maxValue(1000));
const decimal = v.pipe(v.string(), v.digits(), v.maxLength(4000));
const subject = { index, replay: v.boolean() };

const Query = v.variant('kind', [
  v.object({ kind: v.literal('previews'), first: index, count }),
  v.object({ kind: v.literal('output'), first: decimal, count }),
  v.object({ kind: v.literal('overview'), ...subject }),
  v.object({ kind: v.literal('page'), ...subject, step: decimal, count }),
  v.object({ kind: v.literal('ask'), ...subject, question: v.unknown() }),
]);
export type Query = v.InferOutput<typeof Query>;

export interface Replies {
  readonly previews: readonly { readonly answer?: string; readonly preview?: string }[];
  readonly output: string;
  readonly overview: {
    readonly steps: string;
    readonly overview: unknown;
    readonly answer?: string;
  };
  readonly page: unknown;
  readonly ask: unknown;
}

export const FromPicture = v.variant('type', [
  v.object({ type: v.literal('ready') }),
  v.object({ type: v.literal('request'), snapshot: index, id: index, query: Query }),
  v.object({ type: v.literal('selected'), snapshot: index, index }),
  v.object({
    type: v.literal('editCase'),
    snapshot: index,
    index,
    change: v.unknown(),
    keepsPlaces: v.boolean(),
  }),
  v.object({
    type: v.literal('changeCases'),
    snapshot: index,
    index,
    change: v.picklist(['add', 'duplicate', 'delete']),
  }),
  v.object({ type: v.literal('useSample'), snapshot: index }),
  v.object({ type: v.literal('showError'), snapshot: index }),
  v.object({ type: v.literal('dismissAttempt') }),
  v.object({ type: v.literal('run'), command: v.picklist(['copyOutput', 'saveOutput']) }),
  v.object({ type: v.literal('inText'), command: v.picklist(['undo', 'redo', 'save']) }),
  v.object({
    type: v.literal('export'),
    svg: v.optional(v.pipe(v.string(), v.startsWith('<svg'))),
  }),
]);
export type FromPicture = v.InferOutput<typeof FromPicture>;
