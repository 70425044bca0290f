import type { LineEnd, LineRange } from '../base/output';
import type { Job } from '../base/rpc/connection';
import { LineIndex, type Position, type Range } from '../base/text/lines';
import { PieceTable } from '../base/text/piece-table';
import { differenceOf, replace, type TextEdit } from '../base/text/span';
import { Cancelled, inSlices, type Work } from '../base/work';
import type { Problem } from '../problems/common/definition';
import { Analysis, fits } from './analysis';
import { DocumentAnalysis, plainOf, type RangedEdit, type TraceId } from './document-analysis';
import { EarlierCases } from './earlier-cases';
import { type CaseChange, changeCases, editCase, format } from './edits';
import { validate } from './validate';

/** A request about one version of one document. */
export type About<Request = object> = Request & { readonly snapshot: number };

export interface OutputRequest {
  readonly eol: LineEnd;
  readonly range: LineRange;
}

export type AnalysisApi = ReturnType<typeof analysisApi>;

/** All that a host asks about its open documents. It needs nothing of the worker that serves it. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- it defines the type
export function analysisApi(problems: readonly Problem[], versions: Versions) {
  function problemNamed(id: string): Problem {
    const problem = problems.find((each) => each.id === id);
    if (!problem) throw new Error(`There is no problem named ${id}.`);
    return problem;
  }

  /** A handler whose result is edits to the text. */
  function editing<Request = object>(
    editsFor: (analysis: Analysis, request: Request) => readonly TextEdit[],
  ): (request: About<Request>) => RangedEdit[] {
    return (request) => {
      const { analysis, lines } = versions.get(request.snapshot);
      return editsFor(analysis, request).map((edit) => lines.withRange(edit));
    };
  }

  return {
    /** A text arrives in parts, so that sending a large one never holds up the host. */
    append: ({ snapshot, text }: About<{ text: string }>) => versions.append(snapshot, text),

    /** After an edit only the changes arrive. Each applies to the result of the one before. */
    derive: ({ snapshot, base, changes }: About<{ base: number; changes: readonly TextEdit[] }>) =>
      versions.derive(snapshot, base, changes),

    async analyse({ snapshot, problem }: About<{ problem: string }>, job: Job) {
      return (await inSlices(versions.read(snapshot, problemNamed(problem)), job)).summary();
    },

    release: ({ snapshot }: About) => versions.release(snapshot),

    rows: ({ snapshot, first, count }: About<{ first: number; count: number }>, job: Job) =>
      inSlices(versions.get(snapshot).rows(first, count), job),

    indexAt: (request: About<Position>) => versions.get(request.snapshot).indexAt(request),

    outline: ({ snapshot, count }: About<{ count: number }>, job: Job) =>
      inSlices(versions.get(snapshot).outline(count), job),

    tokens: (request: About<Range>, job: Job) =>
      inSlices(versions.get(request.snapshot).tokens(request), job),

    hover: (request: About<Position>, job: Job) =>
      inSlices(versions.get(request.snapshot).hover(request), job),

    fix: editing(({ diagnostics }, { diagnostic, fix }: { diagnostic: number; fix: number }) =>
      diagnostics[diagnostic].fixes[fix].edits(),
    ),

    format: editing((analysis) => differenceOf(analysis.text, format(analysis))),

    editCase: editing((analysis, { index, change }: { index: number; change?: unknown }) =>
      editCase(analysis, index, change),
    ),

    changeCases: editing((analysis, { index, change }: { index: number; change: CaseChange }) =>
      changeCases(analysis, change, index),
    ),

    useSample: editing(({ problem, source, diagnostics }) =>
      diagnostics[0]?.code === 'empty'
        ? [replace({ start: 0, end: source.length }, problem.sample)]
        : [],
    ),

    record: ({ snapshot, moves }: About<{ moves: Uint8Array }>) =>
      versions.get(snapshot).record(moves),

    async overview(request: About<TraceId>, job: Job) {
      const document = versions.get(request.snapshot);
      const { steps, overview } = await inSlices(document.trace(request), job);
      const answer = document.notesOf(request.index)?.description.answer;
      return { steps: String(steps), overview, answer };
    },

    async page(request: About<TraceId & { step: string; count: number }>, job: Job) {
      const trace = await inSlices(versions.get(request.snapshot).trace(request), job);
      return trace.page(BigInt(request.step), request.count);
    },

    async ask(request: About<TraceId & { question: string; ask?: unknown }>, job: Job) {
      const { questions = {} } = await inSlices(versions.get(request.snapshot).trace(request), job);
      const { question, ask } = request;
      if (!Object.hasOwn(questions, question)) throw new Error(`No question is "${question}".`);
      return inSlices(questions[question].answer(ask), job);
    },

    outputText({ snapshot, eol, range }: About<OutputRequest>) {
      const decoder = new TextDecoder();
      const chunks = versions.get(snapshot).analysis.output().chunks(eol, range);
      return Array.from(chunks, (chunk) => decoder.decode(chunk)).join('');
    },

    problemsThatFit: ({ text, isWhole }: { text: string; isWhole: boolean }) =>
      problems.filter((problem) => fits(problem, text, isWhole)).map(({ id }) => id),

    validate({ problem, bytes }: { problem: string; bytes: Uint8Array }) {
      const { text, violations } = validate(problemNamed(problem), bytes);
      const lines = new LineIndex(text);
      return violations.map((violation) => plainOf(violation, lines));
    },
  };
}

interface Version {
  readonly text: PieceTable;
  /** The last version of its document to be read, of whose source `text` holds pieces. */
  readonly base?: DocumentAnalysis;
  /** Its own reading, once that is complete. */
  readonly own?: DocumentAnalysis;
}

/** The versions of the open documents, by the host's numbers. Work on a released one is `Cancelled`. */
export class Versions {
  private readonly versions = new Map<number, Version>();

  append(id: number, part: string): void {
    const text = this.versions.get(id)?.text ?? new PieceTable();
    this.versions.set(id, { text: text.appended(part) });
  }

  /** Each change applies to the result of the one before. */
  derive(id: number, baseId: number, changes: readonly TextEdit[]): void {
    const { text, base, own } = this.versionOf(baseId);
    this.versions.set(id, { text: text.edited(changes), base: own ?? base });
  }

  /** After an edit, reads only from the first changed case until the cases line up again. */
  *read(id: number, problem: Problem): Work<DocumentAnalysis> {
    const { text, base } = this.versionOf(id);
    const source = text.toSource();
    let own: DocumentAnalysis;
    if (base?.analysis.problem === problem) {
      const unchanged = text.unchangedSince(base.analysis.source);
      const earlier = new EarlierCases(base.analysis.cases, unchanged);
      const analysis = yield* Analysis.reading(problem, source, { earlier });
      own = new DocumentAnalysis(analysis, base.lines.after(source, unchanged));
      own.inherit(base, (index) => earlier.laterIndexOf(index, analysis.cases));
    } else {
      own = new DocumentAnalysis(yield* Analysis.reading(problem, source), new LineIndex(source));
    }
    if (!this.versions.has(id)) throw new Cancelled();
    this.versions.set(id, { text: PieceTable.of(source), own });
    return own;
  }

  get(id: number): DocumentAnalysis {
    const { own } = this.versionOf(id);
    if (!own) throw new Cancelled();
    return own;
  }

  release(id: number): void {
    this.versions.delete(id);
  }

  private versionOf(id: number): Version {
    const version = this.versions.get(id);
    if (!version) throw new Cancelled();
    return version;
  }
}
