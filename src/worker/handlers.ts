import type { Analysis } from '../analysis/analysis';
import { type CaseChange, changeCases } from '../analysis/edits';
import { format } from '../analysis/format';
import { Refusal } from '../core/refusal';
import { LineIndex, type Position } from '../core/text/lines';
import { leastBytes, type LineEnd, type LineRange } from '../core/output';
import { differenceOf, replace, type TextEdit } from '../core/text/span';
import { validate } from '../analysis/validate';
import { writeWhole } from '../node/output-file';
import { problemById } from '../problems/registry';
import type { Subject } from '../protocol/picture';
import type { Job } from './channel/messages';
import type { RangedEdit, Snapshot } from './snapshot';
import { Snapshots } from './snapshots';

/** A request about one snapshot. */
type About<Request = object> = Request & { readonly snapshot: number };

interface OutputRequest {
  readonly eol: LineEnd;
  readonly range: LineRange;
}

const snapshots = new Snapshots();
const snapshotOf = ({ snapshot }: About): Snapshot => snapshots.get(snapshot);

/** A handler whose result is edits to the text. */
function editing<Request = object>(
  editsFor: (analysis: Analysis, request: Request) => readonly TextEdit[],
): (request: About<Request>) => RangedEdit[] {
  return (request) => {
    const { analysis, lines } = snapshotOf(request);
    return editsFor(analysis, request).map((edit) => lines.withRange(edit));
  };
}

/** Everything that the extension host asks of the worker. */
export const handlers = {
  /** A text arrives in parts, so that sending a large one never holds up the host. */
  append: ({ snapshot, text }: About<{ text: string }>) => snapshots.append(snapshot, text),

  /** After an edit only the changes arrive. */
  derive: (request: About<{ base: number; changes: readonly TextEdit[] }>) =>
    snapshots.derive(request.snapshot, request.base, request.changes),

  analyse({ snapshot, problem }: About<{ problem: string }>, job: Job) {
    const onProgress = (fraction: number): void => {
      job.checkpoint();
      job.progress({ fraction });
    };
    return snapshots.read(snapshot, problemById(problem), onProgress).summary();
  },

  release: ({ snapshot }: About) => snapshots.release(snapshot),

  rows: (request: About<{ first: number; count: number }>) =>
    snapshotOf(request).rows(request.first, request.count),

  previews(request: About<{ first: number; count: number }>) {
    const { analysis } = snapshotOf(request);
    return handlers.rows(request).map(({ index, answer }) => ({
      answer,
      preview: answer && analysis.problem.preview(analysis.caseAt(index)),
    }));
  },

  indexAt(request: About<Position>) {
    const { analysis, lines } = snapshotOf(request);
    return analysis.cases.indexAt(lines.offsetAt(request));
  },

  outline: (request: About<{ count: number }>, job: Job) =>
    snapshotOf(request).outline(request.count, job.checkpoint),

  hover(request: About<Position>) {
    const { analysis, lines } = snapshotOf(request);
    const { problem, text, cases } = analysis;
    const index = handlers.indexAt(request);
    if (cases.answer(index) === undefined) return undefined;
    const hover = problem.hover?.(text, cases.span(index), lines.offsetAt(request), index + 1);
    return hover && lines.withRange(hover);
  },

  fix: editing(({ diagnostics }, { diagnostic, fix }: { diagnostic: number; fix: number }) =>
    diagnostics[diagnostic].fixes[fix].edits(),
  ),

  format: editing((analysis) => differenceOf(analysis.text, format(analysis))),

  editCase: editing(
    ({ problem, text, cases }, { index, change }: { index: number; change: unknown }) => {
      if (cases.answer(index) === undefined) throw new Refusal('This case has an error.');
      return problem.edit(text, cases.span(index), change);
    },
  ),

  changeCases: editing((analysis, { index, change }: { index: number; change: CaseChange }) =>
    changeCases(analysis, change, index),
  ),

  useSample: editing(({ problem, text, diagnostics }) =>
    diagnostics[0]?.code === 'empty'
      ? [replace({ start: 0, end: text.length }, problem.sample)]
      : [],
  ),

  record: (request: About<{ moves: Uint8Array }>) => snapshotOf(request).record(request.moves),

  overview(request: About<Subject>, job: Job) {
    const snapshot = snapshotOf(request);
    const { steps, overview } = snapshot.trace(request, job.checkpoint);
    return { steps: String(steps), overview, answer: snapshot.analysis.describe(request.index) };
  },

  page(request: About<Subject & { step: string; count: number }>, job: Job) {
    const trace = snapshotOf(request).trace(request, job.checkpoint);
    return trace.page(BigInt(request.step), request.count);
  },

  ask: (request: About<Subject & { question: unknown }>, job: Job) =>
    snapshotOf(request).trace(request, job.checkpoint).ask?.(request.question),

  outputText: (request: About<OutputRequest>) =>
    Buffer.concat([...snapshotOf(request).output.chunks(request.eol, request.range)]).toString(),

  async saveOutput(request: About<OutputRequest & { path: string }>, job: Job) {
    const { eol, range, path } = request;
    const { output } = snapshotOf(request);
    const chunks = output.chunks(eol, range);
    const expected = Number(leastBytes(output, range.take, eol));
    function* reporting(): Generator<Uint8Array> {
      let written = 0;
      for (const chunk of chunks) {
        job.progress({ fraction: Math.min(1, written / expected) });
        written += chunk.length;
        yield chunk;
      }
    }
    await writeWhole(path, reporting(), job.signal);
  },

  validate({ problem, bytes }: { problem: string; bytes: Uint8Array }) {
    const { text, violations } = validate(problemById(problem), bytes);
    const lines = new LineIndex(text);
    return violations.map(({ start, end, code, message }) =>
      lines.withRange({ start, end, code, message }),
    );
  },
};

export type DocumentApi = typeof handlers;
