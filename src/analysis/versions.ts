import type { Problem } from '../core/problem';
import { LineIndex } from '../core/text/lines';
import type { TextEdit } from '../core/text/span';
import { Cancelled, ready, type Work } from '../core/work';
import { Analysis } from './analysis';
import { DocumentAnalysis } from './document-analysis';

interface Version {
  parts: string[];
  document?: DocumentAnalysis;
}

/** The versions of the open documents, by the host's numbers. Work on a released one is `Cancelled`. */
export class Versions {
  private readonly versions = new Map<number, Version>();

  append(id: number, text: string): void {
    const version = this.versions.get(id) ?? { parts: [] };
    version.parts.push(text);
    this.versions.set(id, version);
  }

  derive(id: number, baseId: number, changes: readonly TextEdit[]): void {
    let text = this.versionOf(baseId).parts.join('');
    for (const { start, end, text: added } of changes) {
      text = [text.slice(0, start), added, text.slice(end)].join('');
    }
    this.versions.set(id, { parts: [text] });
  }

  *read(id: number, problem: Problem): Work<DocumentAnalysis> {
    const version = this.versionOf(id);
    const text = version.parts.join('');
    version.document = new DocumentAnalysis(new Analysis(problem, text), new LineIndex(text));
    return yield* ready(version.document);
  }

  get(id: number): DocumentAnalysis {
    const { document } = this.versionOf(id);
    if (!document) throw new Cancelled();
    return document;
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
