import { Analysis, type AnalysisOptions } from '../analysis/analysis';
import type { Problem } from '../core/problem';
import type { TextEdit } from '../core/text/span';
import { Cancelled } from './channel/messages';
import { Snapshot } from './snapshot';

interface Version {
  /** The text, in the parts in which it arrived. */
  parts: string[];
  /** Its own reading or, until there is one, that of the last version of its document to be read. */
  latest?: Analysis;
  snapshot?: Snapshot;
}

/** The versions of the open documents, by the host's numbers. Work on a released one is `Cancelled`. */
export class Snapshots {
  private readonly versions = new Map<number, Version>();

  append(id: number, text: string): void {
    const version = this.versions.get(id) ?? { parts: [] };
    version.parts.push(text);
    this.versions.set(id, version);
  }

  /** Each change applies to the result of the one before. */
  derive(id: number, baseId: number, changes: readonly TextEdit[]): void {
    const base = this.versionOf(baseId);
    let text = wholeText(base);
    for (const { start, end, text: added } of changes) {
      // Unlike `+`, this gives a flat string, which is quicker to read.
      text = [text.slice(0, start), added, text.slice(end)].join('');
    }
    this.versions.set(id, { parts: [text], latest: base.latest });
  }

  read(id: number, problem: Problem, onProgress: AnalysisOptions['onProgress']): Snapshot {
    const version = this.versionOf(id);
    const options = { onProgress, earlier: version.latest };
    version.latest = new Analysis(problem, wholeText(version), options);
    return (version.snapshot = new Snapshot(version.latest));
  }

  get(id: number): Snapshot {
    const { snapshot } = this.versionOf(id);
    if (!snapshot) throw new Cancelled();
    return snapshot;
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

function wholeText(version: Version): string {
  version.parts = [version.parts.join('')];
  return version.parts[0];
}
