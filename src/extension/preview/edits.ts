import type * as vscode from 'vscode';
import type { RangedEdit } from '../../worker/snapshot';
import type { Documents } from '../documents';
import type { Snapshot } from '../snapshot';

export interface AimedEdit {
  /** The version of the text that the user was looking at. */
  readonly snapshot: number;
  /** It moves no case, hole or item, so the edits made just behind it still mean the same. */
  readonly keepsPlaces?: boolean;
}

/** Applies a picture's edits in order, and drops those aimed at a text that has since changed. */
export class EditQueue {
  private tail: Promise<unknown> = Promise.resolve();
  /** Versions that only place-keeping edits from this picture separate from the last of them. */
  private lineage: number[] = [];

  constructor(
    private readonly document: vscode.TextDocument,
    private readonly documents: Documents,
  ) {}

  add(aim: AimedEdit, editsFor: (snapshot: Snapshot) => Promise<RangedEdit[]>): Promise<void> {
    const applied = this.tail.then(() => this.apply(aim, editsFor));
    this.tail = Promise.allSettled([applied]);
    return applied;
  }

  private async apply(
    aim: AimedEdit,
    editsFor: (snapshot: Snapshot) => Promise<RangedEdit[]>,
  ): Promise<void> {
    const snapshot = this.documents.snapshotOf(this.document);
    if (!snapshot) return;
    if (this.lineage.at(-1) !== snapshot.id) this.lineage = [snapshot.id];
    if (!this.lineage.includes(aim.snapshot)) return;

    const { version } = this.document;
    const isApplied = await snapshot.apply(await editsFor(snapshot));
    const next = this.documents.snapshotOf(this.document);
    const isOnlyChange = isApplied && this.document.version === version + 1;
    if (next && isOnlyChange && aim.keepsPlaces) this.lineage.push(next.id);
  }
}
