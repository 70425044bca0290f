import { Analysis } from '../core/analysis';
import { type CaseChange, changeCases } from '../core/edits';
import { format } from '../core/format';
import { Refusal } from '../core/limits';
import { LINE_ENDS, type LineEnd, type LineRange } from '../core/output';
import type { Problem } from '../core/problem';
import { differenceOf, positionsOf } from '../core/text';
import { validate } from '../core/validate';
import { writeWhole } from '../node/output-file';
import { problemById } from '../problems/registry';
import { Cancelled, type Job } from './channel/messages';
import { Snapshot, type Subject } from './snapshot';

/** A request about one snapshot. */
type About<Request = object> = Request & { readonly snapshot: number };

interface OutputRequest {
  readonly eol: LineEnd;
  readonly range: LineRange;
}

const arriving = new Map<number, string[]>();
const snapshots = new Map<number, Snapshot>();

function snapshotOf({ snapshot }: About): Snapshot {
  const found = snapshots.get(snapshot);
  if (!found) throw new Cancelled();
  return found;
}

function problemOf(id: string): Problem {
  const problem = problemById(id);
  if (!problem) throw new Refusal(`There is no problem called ${id}.`);
  return problem;
}

/** Everything that the extension host asks of the worker. */
export const handlers = {
  /** A text arrives in parts, so that sending a large one never holds up the host. */
  append({ snapshot, text }: About<{ text: string }>) {
    const parts = arriving.get(snapshot) ?? [];
    arriving.set(snapshot, [...parts, text]);
  },

  analyse({ snapshot, problem }: About<{ problem: string }>, job: Job) {
    const text = arriving.get(snapshot)?.join('') ?? '';
    arriving.delete(snapshot);
    const onProgress = (fraction: number): void => {
      job.checkpoint();
      job.progress({ fraction });
    };
    const analysed = new Snapshot(new Analysis(problemOf(problem), text, { onProgress }));
    snapshots.set(snapshot, analysed);
    return analysed.summary();
  },

  release({ snapshot }: About) {
    arriving.delete(snapshot);
    snapshots.delete(snapshot);
  },

  rows: (request: About<{ first: number; count: number }>) =>
    snapshotOf(request).rows(request.first, request.count),

  previews(request: About<{ first: number; count: number }>) {
    const { analysis } = snapshotOf(request);
    return handlers.rows(request).map(({ index, answer }) => ({
      answer,
      preview: answer && analysis.problem.preview(analysis.caseAt(index)),
    }));
  },

  indexAt: (request: About<{ offset: number }>) =>
    snapshotOf(request).analysis.cases.indexAt(request.offset),

  outline: (request: About<{ count: number }>, job: Job) =>
    snapshotOf(request).outline(request.count, job.checkpoint),

  hover(request: About<{ offset: number }>) {
    const { problem, text, cases } = snapshotOf(request).analysis;
    const index = cases.indexAt(request.offset);
    if (cases.answer(index) === undefined) return undefined;
    return problem.hover?.(text, cases.span(index), request.offset, index + 1);
  },

  fix: (request: About<{ finding: number; fix: number }>) =>
    snapshotOf(request).analysis.findings[request.finding].fixes[request.fix].edits(),

  format(request: About) {
    const { analysis } = snapshotOf(request);
    return differenceOf(analysis.text, format(analysis));
  },

  editCase(request: About<{ index: number; change: unknown }>) {
    const { problem, text, cases } = snapshotOf(request).analysis;
    if (cases.answer(request.index) === undefined) throw new Refusal('This case has an error.');
    return problem.edit(text, cases.span(request.index), request.change);
  },

  changeCases: (request: About<{ index: number; change: CaseChange }>) =>
    changeCases(snapshotOf(request).analysis, request.change, request.index),

  record: (request: About<{ moves: Uint8Array }>) => snapshotOf(request).record(request.moves),

  overview(request: About<Subject>, job: Job) {
    const snapshot = snapshotOf(request);
    const { steps, overview } = snapshot.walkthrough(request, job.checkpoint);
    return { steps: String(steps), overview, answer: snapshot.analysis.describe(request.index) };
  },

  page(request: About<Subject & { step: string; count: number }>, job: Job) {
    const walkthrough = snapshotOf(request).walkthrough(request, job.checkpoint);
    return walkthrough.page(BigInt(request.step), request.count);
  },

  ask: (request: About<Subject & { question: unknown }>, job: Job) =>
    snapshotOf(request).walkthrough(request, job.checkpoint).ask?.(request.question),

  outputText: (request: About<OutputRequest>) =>
    Buffer.concat([...snapshotOf(request).output.chunks(request.eol, request.range)]).toString(),

  async saveOutput(request: About<OutputRequest & { path: string }>, job: Job) {
    const { eol, range, path } = request;
    const chunks = snapshotOf(request).output.chunks(eol, range);
    // Exact for moves, the only output that takes long to write.
    const expected = Number(range.take) * `1,3${LINE_ENDS[eol]}`.length;
    function* reporting(): Generator<Uint8Array> {
      let written = 0;
      for (const chunk of chunks) {
        job.progress({ fraction: written / expected });
        written += chunk.length;
        yield chunk;
      }
    }
    await writeWhole(path, reporting(), job.signal);
  },

  validate({ problem, bytes }: { problem: string; bytes: Uint8Array }) {
    const { text, violations } = validate(problemOf(problem), bytes);
    const starts = violations.map(({ start }) => start);
    return positionsOf(text, starts).map((position, index) => {
      const { code, message, start, end } = violations[index];
      return { ...position, code, message, length: end - start };
    });
  },
};

export type DocumentApi = typeof handlers;
