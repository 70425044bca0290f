import type { Problem } from '../problems/common/definition';
import { LineIndex } from '../base/text/lines';
import { PieceTable } from '../base/text/piece-table';
import type { TextEdit } from '../base/text/span';
import { Cancelled, type Work } from '../base/work';
import { Analysis } from './analysis';
import { DocumentAnalysis } from './document-analysis';
import { EarlierCases } from './earlier-cases';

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
