import * as vscode from 'vscode';
import type { AnalysisApi } from '../../language/api';
import { Snapshot, type SnapshotSource } from '../../language/snapshot';
import type { ProblemInfo } from '../../problems/common/problem-info';
import type { Caller } from '../../base/rpc/api';
import { withProgress } from './feedback';
import { nameOf } from './languages';
import { partsOf } from './text-parts';

/** One version of a text document. */
export class DocumentSnapshot extends Snapshot {
  private readonly version: number;
  private readonly eol: vscode.EndOfLine;

  constructor(
    readonly document: vscode.TextDocument,
    problem: ProblemInfo,
    worker: Caller<AnalysisApi>,
    origin?: SnapshotSource['origin'],
  ) {
    super(worker, { problem, parts: () => partsOf(document), origin }, (work) =>
      withProgress(`Solving ${nameOf(document.uri)}`, work),
    );
    this.version = document.version;
    this.eol = document.eol;
  }

  override get isCurrent(): boolean {
    return super.isCurrent && this.document.version === this.version;
  }

  /** This version as the origin of the next, if the event's changes are all that lies between. */
  originFor({ contentChanges }: vscode.TextDocumentChangeEvent): SnapshotSource['origin'] {
    const { version, eol } = this.document;
    const isNext = version === this.version + 1 && eol === this.eol;
    if (!isNext || contentChanges.length === 0) return undefined;
    const changes = contentChanges.map(({ rangeOffset: start, rangeLength, text }) => ({
      start,
      end: start + rangeLength,
      text,
    }));
    return { base: this, changes };
  }
}
