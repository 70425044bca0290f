// What a picture and its document say to each other. It travels as JSON, so steps are decimal strings.
import * as v from 'valibot';
import type { CallOptions } from '../../base/rpc/connection';
import type { Range } from '../../base/text/lines';
import type { Span } from '../../base/text/span';
import type { RangedEdit } from '../../language/document-analysis';
import type { InputVersion } from '../../language/snapshot';
import { type Action, ACTIONS, type Findings } from './findings';
import type { RecordingName } from './recordings';

/** One version of the document, as the picture needs to know it. */
export interface DocumentState {
  /** Names this version in requests and edits. */
  readonly snapshot: number;
  readonly name: string;
  /** How the host finds the document again after a reload. */
  readonly address?: string;
  /** The id of the scene. */
  readonly problem: string;
  readonly title: string;
  readonly cases: number;
  readonly holdsManyCases: boolean;
  readonly isEmpty: boolean;

  /** The first error; its line counts from 1. */
  readonly error?: { readonly message: string; readonly line: number; readonly others: number };
  /** How many lines the output has; absent while the text has an error. */
  readonly outputLines?: string;
  readonly findings?: FindingsState;
  /** By the id of a list: the kind of chart that the user chose for it in this assignment. */
  readonly chartChoices?: ChartChoices;
  readonly canExportPage?: boolean;
}

export type ChartChoices = Readonly<Record<string, string>>;

/** Moves and recordings stay with the host, which serves them in pages. */
export interface FindingsState extends Omit<Findings, 'moves' | 'recordings'> {
  readonly hasMoves: boolean;
  readonly recordings: readonly RecordingName[];
}

export type PreviewEvent =
  | { readonly type: 'document'; readonly document: DocumentState }
  /** There is no document to show, and why. The call `retry` asks for another reading. */
  | { readonly type: 'notice'; readonly message: string }
  /** Cases count from 0. */
  | { readonly type: 'select'; readonly index: number }
  /** The selection in the text. */
  | { readonly type: 'selection'; readonly span: Span }
  /** The findings are new, and should be brought into view. */
  | { readonly type: 'showFindings' };

/** What a preview should bring into view. */
export interface PreviewTarget {
  /** The case's index, from 0. */
  readonly caseIndex?: number;
  readonly showsFindings?: boolean;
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
  selectText: v.object({ ...about, start: index, end: index }),
  markLine: index,
  showPlace: v.object({ line: index, column: index, length: index }),
  chooseCharts: v.record(v.string(), v.string()),
  dismissFindings: nothing,
  act: v.object({ ...about, action: v.picklist(Object.keys(ACTIONS) as Action[]) }),
  run: v.picklist(['copyOutput', 'saveOutput', 'exportPage']),
  exportSvg: v.object({ svg: v.optional(v.pipe(v.string(), v.startsWith('<svg'))) }),
  logError: v.object({ message: v.string(), stack: v.optional(v.string()) }),
};

export type Requests = {
  readonly [Method in keyof typeof REQUESTS]: v.InferOutput<(typeof REQUESTS)[Method]>;
};

/** The document behind a preview, and what is around it: VS Code, or the offline page. */
export interface PreviewHost {
  readonly name: string;

  readonly address?: string;
  readonly canExportPage?: boolean;
  /** The text as it is now; undefined once it is no input. */
  snapshot(): InputVersion | undefined;
  /** About the text as it is now. */
  findings(): Findings | undefined;
  dismissFindings(): void;
  /** Present where the choices outlast the picture. */
  chartChoices?(): ChartChoices | undefined;
  chooseCharts?(choices: ChartChoices): PromiseLike<void> | undefined;
  /** Starts again a reading that was cancelled or that failed. */
  retry(): void;
  /** Edits the text as it is now. Resolves to whether nothing else changed it meanwhile. */
  applyEdits(edits: readonly RangedEdit[]): Promise<boolean>;
  runInText(command: Requests['inText']): Promise<void>;
  /** Takes the text's cursor to a case, unless it is there already. The focus stays where it is. */
  moveCursorTo(range: Range): void;
  /** Selects a range of the text, and gives that the focus. */
  showText(range: Range): Promise<void>;
  /** Selects a part of the text that was picked in the picture. */
  selectText(span: Span): void;
  /** Marks the line that a recorded run is at, from 1, in an editor of the program. 0 marks none. */
  markLine?(line: number): void;
  /** Selects a place of the findings in an editor of the program. */
  showPlace?(place: Requests['showPlace']): Promise<void>;
  run(command: Requests['run'] | Action): Promise<void>;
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
