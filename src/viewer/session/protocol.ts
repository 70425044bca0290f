// What a picture and its document say to each other. It travels as JSON, so steps are decimal strings.
import * as v from 'valibot';
import type { CallOptions } from '../../base/rpc/connection';
import type { Range } from '../../base/text/lines';
import type { ShownOutput } from '../../judge/results';
import type { RangedEdit } from '../../language/document-analysis';
import type { Snapshot } from '../../language/snapshot';
import type { Job } from '../../base/rpc/connection';
import type { Span } from '../../base/text/span';
import type { InputPicture } from '../../judge/assignment/picture';

/** One version of the document, as the picture needs to know it. */
export interface DocumentState {
  /** Names this version in requests and edits. */
  readonly snapshot: number;
  readonly name: string;
  readonly problem: string;
  readonly title: string;
  readonly cases: number;
  readonly holdsManyCases: boolean;
  readonly isEmpty: boolean;

  /** The first error; its line counts from 1. */
  readonly error?: { readonly message: string; readonly line: number; readonly others: number };
  /** How many lines the output has; absent while the text has an error. */
  readonly outputLines?: string;
  readonly shownOutput?: Omit<ShownOutput, 'moves'> & { readonly recordedMoves?: number };
}

export type PreviewEvent =
  | { readonly type: 'document'; readonly document: DocumentState }
  /** There is no document to show, and why. The call `retry` asks for another reading. */
  | { readonly type: 'notice'; readonly message: string }
  /** Cases count from 0. */
  | { readonly type: 'select'; readonly index: number }
  | { readonly type: 'showOutput' };

/** What a preview should bring into view. */
export interface PreviewTarget {
  /** The case's index, from 0. */
  readonly caseIndex?: number;
  readonly shownOutput?: ShownOutput;
}

// What a webview may ask of its preview. Nothing that comes from there is trusted.

const index = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const count = v.pipe(index, v.maxValue(1000));
const decimal = v.pipe(v.string(), v.digits(), v.maxLength(4000));
const nothing = v.object({});
/** The version of the text that the user was looking at. */
const about = { snapshot: index };
const trace = { ...about, index, name: v.string(), replay: v.boolean() };

export const REQUESTS = {
  watch: nothing,
  retry: nothing,
  rows: v.object({ ...about, first: index, count }),
  output: v.object({ ...about, first: decimal, count }),
  overview: v.object(trace),
  page: v.object({ ...trace, step: decimal, count }),
  // The trace has the schema of its question, and the problem that of its change.
  ask: v.object({ ...trace, question: v.string(), ask: v.optional(v.unknown()) }),
  editCase: v.object({ ...about, index, change: v.unknown(), keepsPlaces: v.boolean() }),
  changeCases: v.object({ ...about, index, change: v.picklist(['add', 'duplicate', 'delete']) }),
  useSample: v.object(about),
  inText: v.picklist(['undo', 'redo', 'save']),
  selected: v.object({ ...about, index }),
  showError: v.object(about),
  dismissOutput: nothing,
  run: v.picklist(['copyOutput', 'saveOutput']),
  debug: nothing,
  exportSvg: v.object({ svg: v.optional(v.pipe(v.string(), v.startsWith('<svg'))) }),
  logError: v.object({ message: v.string(), stack: v.optional(v.string()) }),
};

export type Requests = {
  readonly [Method in keyof typeof REQUESTS]: v.InferOutput<(typeof REQUESTS)[Method]>;
};

/** The document behind a preview, and what is around it: VS Code, or the offline page. */
export interface PreviewHost {
  readonly name: string;

  /** The text as it is now; undefined once it is no input. */
  snapshot(): Snapshot | undefined;
  /** Starts again a reading that was cancelled or that failed. */
  retry(): void;
  /** Edits the text as it is now. Resolves to whether nothing else changed it meanwhile. */
  applyEdits(edits: readonly RangedEdit[]): Promise<boolean>;
  runInText(command: Requests['inText']): Promise<void>;
  /** Takes the text's cursor to a case, unless it is there already. The focus stays where it is. */
  moveCursorTo(range: Range): void;
  /** Selects a range of the text, and gives that the focus. */
  showText(range: Range): Promise<void>;
  run(command: Requests['run']): Promise<void>;
  /** Present where programs can run. */
  debug?(): Promise<void>;
  saveSvg(svg: string): Promise<void>;
  withProgress<Result>(
    title: string,
    work: (options: Required<Omit<CallOptions, 'onEvent'>>) => Promise<Result>,
  ): Promise<Result>;
  /** Tells the user of a refusal or a bug. */
  showFailure(error: unknown): void;
  /** Keeps the evidence of a bug that the picture itself shows. */
  logBug(error: Error): void;
}

/** What the picture of an assignment's input is told. Each message holds only what has changed. */
export interface InputPictureState {
  readonly picture?: InputPicture;
  /** Of the text that `picture` is of. */
  readonly version?: number;
  /** Why there is no picture; empty when there is one again. */
  readonly failure?: string;
  readonly choices?: Readonly<Record<string, string>>;
  readonly selection?: Span;
  readonly canDebug?: boolean;
}

export const INPUT_REQUESTS = {
  nothing,
  choose: v.record(v.string(), v.string()),
  select: v.object({ start: index, end: index, version: index }),
  exportSvg: v.object({ svg: v.pipe(v.string(), v.startsWith('<svg')) }),
};

export interface InputPictureApi {
  watch(request: object, job: Job<InputPictureState>): Promise<void>;
  choose(choices: Record<string, string>): Promise<void>;
  select(request: Span & { version: number }): Promise<void>;
  exportSvg(request: { svg: string }): Promise<void>;
  exportPage(request: object): Promise<void>;
  debug(request: object): Promise<void>;
}
