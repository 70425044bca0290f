// What a webview may ask of its preview. Nothing that comes from there is trusted.
import * as v from 'valibot';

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
  dismissAttempt: nothing,
  run: v.picklist(['copyOutput', 'saveOutput']),
  exportSvg: v.object({ svg: v.optional(v.pipe(v.string(), v.startsWith('<svg'))) }),
  logError: v.object({ message: v.string(), stack: v.optional(v.string()) }),
};

export type Requests = {
  readonly [Method in keyof typeof REQUESTS]: v.InferOutput<(typeof REQUESTS)[Method]>;
};
