// The worker's side of the open documents: their versions, and all that a host can ask of one.
import type { LineEnd, LineRange } from '../base/output';
import type { Job } from '../base/rpc/connection';
import { LineIndex, type Position, type Range } from '../base/text/lines';
import { SourceText } from '../base/text/source';
import { differenceOf, replace, type TextEdit } from '../base/text/span';
import { Cancelled, inSlices, type Work } from '../base/work';
import type { Problem } from '../problems/common/definition';
import { Analysis } from './analysis';
import {
  DocumentAnalysis,
  type EarlierVersion,
  plainOf,
  type RangedEdit,
} from './document-analysis';
import { type CaseChange, changeCases, editCase, formatting } from './edits';
import { answerFrom, type AskRequest, headOf, type PageRequest, type TraceId } from './traces';
import { validating } from './validate';

/** A request about one version of one document. */
export type About<Request = object> = Request & { readonly snapshot: number };

export interface OutputRequest {
  readonly eol: LineEnd;
  readonly range: LineRange;
}

export type AnalysisApi = ReturnType<typeof analysisApi>;

/* eslint-disable @typescript-eslint/explicit-function-return-type -- these functions define the type */

/** All that a host asks about its open documents. It needs nothing of the worker that serves it. */
export function analysisApi(problems: readonly Problem[], versions: Versions) {
  return { ...readingApi(problems, versions), ...editingApi(versions), ...traceApi(versions) };
}

function readingApi(problems: readonly Problem[], versions: Versions) {
  function problemNamed(id: string): Problem {
    const problem = problems.find((each) => each.id === id);
    if (!problem) throw new Error(`There is no problem named ${id}.`);
    return problem;
  }

  return {
    /** A text arrives in parts, so that sending a large one never holds up the host. */
    append: ({ snapshot, text }: About<{ text: string }>) => versions.append(snapshot, text),

    /** After an edit only the changes arrive. They are in the order of the earlier text. */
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

    outputText: (request: About<OutputRequest>, job: Job) =>
      inSlices(outputText(versions.get(request.snapshot).analysis, request), job),

    /** The problems for which a text of unknown kind, or the start of one, is an input. */
    problemsThatFit: ({ text, isWhole }: { text: string; isWhole: boolean }) =>
      problems.flatMap((problem) => {
        const { cases, errors } = new Analysis(problem, text);
        return cases.answer(0) !== undefined && (errors === 0 || !isWhole) ? problem.id : [];
      }),

    async validate({ problem, bytes }: { problem: string; bytes: Uint8Array }, job: Job) {
      const { text, violations } = await inSlices(validating(problemNamed(problem), bytes), job);
      const lines = new LineIndex(text);
      return violations.map((violation) => plainOf(violation, lines));
    },
  };
}

function editingApi(versions: Versions) {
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
    fix: editing(({ diagnostics }, { diagnostic, fix }: { diagnostic: number; fix: number }) =>
      diagnostics[diagnostic].fixes[fix].edits(),
    ),

    async format({ snapshot }: About, job: Job): Promise<RangedEdit[]> {
      const { analysis, lines } = versions.get(snapshot);
      const formatted = await inSlices(formatting(analysis), job);
      return differenceOf(analysis.text, formatted).map((edit) => lines.withRange(edit));
    },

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
  };
}

function traceApi(versions: Versions) {
  return {
    record: ({ snapshot, moves }: About<{ moves: Uint8Array }>) =>
      versions.get(snapshot).record(moves),

    async overview(request: About<TraceId>, job: Job) {
      const document = versions.get(request.snapshot);
      const trace = await inSlices(document.trace(request), job);
      return headOf(trace, document.describe(request.index)?.description.answer);
    },
    async page(request: About<TraceId & PageRequest>, job: Job) {
      const trace = await inSlices(versions.get(request.snapshot).trace(request), job);
      return trace.page(BigInt(request.step), request.count);
    },
    async ask(request: About<TraceId & AskRequest>, job: Job) {
      return answerFrom(
        await inSlices(versions.get(request.snapshot).trace(request), job),
        request,
        job,
      );
    },
  };
}

/* eslint-enable @typescript-eslint/explicit-function-return-type */

function* outputText(analysis: Analysis, { eol, range }: OutputRequest): Work<string> {
  const decoder = new TextDecoder();
  let text = '';
  for (const chunk of analysis.output().chunks(eol, range)) {
    text += decoder.decode(chunk);
    yield;
  }
  return text;
}

interface Version {
  readonly parts: readonly SourceText[];
  /** The last version of the document that was read to its end, which may be this one. */
  readonly lastRead?: EarlierVersion;
  readonly isRead?: boolean;
}

/** The versions of the open documents, by the host's numbers. Work on a released one is `Cancelled`. */
export class Versions {
  private readonly versions = new Map<number, Version>();

  append(id: number, part: string): void {
    this.versions.set(id, {
      parts: [...(this.versions.get(id)?.parts ?? []), SourceText.of(part)],
    });
  }

  derive(id: number, baseId: number, changes: readonly TextEdit[]): void {
    const { parts, lastRead } = this.versionOf(baseId);
    const base = SourceText.joined(parts);
    this.versions.set(id, {
      parts: [base.edited(changes)],
      lastRead: lastRead && {
        document: lastRead.document,
        head: Math.min(lastRead.head, changes.at(0)?.start ?? Infinity),
        tail: Math.min(lastRead.tail, base.length - (changes.at(-1)?.end ?? 0)),
      },
    });
  }

  *read(id: number, problem: Problem): Work<DocumentAnalysis> {
    const { parts, lastRead } = this.versionOf(id);
    const source = SourceText.joined(parts);
    const document = yield* DocumentAnalysis.reading(problem, source, lastRead);
    if (!this.versions.has(id)) throw new Cancelled();
    const whole = { document, head: source.length, tail: source.length };
    this.versions.set(id, { parts: [source], lastRead: whole, isRead: true });
    return document;
  }

  get(id: number): DocumentAnalysis {
    const { lastRead, isRead } = this.versionOf(id);
    if (!lastRead || !isRead) throw new Cancelled();
    return lastRead.document;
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
