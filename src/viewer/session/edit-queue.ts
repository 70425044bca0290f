import type { RangedEdit } from '../../language/document-analysis';
import type { InputVersion } from '../../language/snapshot';
import type { PreviewHost } from './protocol';

interface AimedEdit {
  /** The version of the text that the user was looking at. */
  readonly snapshot: number;
  /** The edit renumbers no case, hole or item, so the edits queued behind it still mean the same. */
  readonly keepsPlaces?: boolean;
}

/** Applies a picture's edits in order, and drops those aimed at a text that has since changed. */
export class EditQueue {
  private tail: Promise<unknown> = Promise.resolve();
  /** Versions that only place-keeping edits from this picture separate from the last of them. */
  private lineage: number[] = [];

  constructor(private readonly host: Pick<PreviewHost, 'snapshot' | 'applyEdits'>) {}

  /** Resolves to the version that holds the edit; to null if the edit was dropped. */
  add(
    aim: AimedEdit,
    editsFor: (snapshot: InputVersion) => Promise<RangedEdit[]>,
  ): Promise<number | null> {
    return this.after(() => this.apply(aim, editsFor));
  }

  /** Undo and Save wait their turn too, or they would act on the edit before the last. */
  after<Result>(action: () => Promise<Result>): Promise<Result> {
    const done = this.tail.then(action);
    this.tail = Promise.allSettled([done]);
    return done;
  }

  private async apply(
    aim: AimedEdit,
    editsFor: (snapshot: InputVersion) => Promise<RangedEdit[]>,
  ): Promise<number | null> {
    const snapshot = this.host.snapshot();
    if (!snapshot) return null;
    if (this.lineage.at(-1) !== snapshot.id) this.lineage = [snapshot.id];
    if (!this.lineage.includes(aim.snapshot)) return null;

    const edits = await editsFor(snapshot);
    if (edits.length === 0) return snapshot.id;
    const isOnlyChange = await this.host.applyEdits(edits);
    const next = this.host.snapshot();
    if (!next || !isOnlyChange) return null;
    if (aim.keepsPlaces) this.lineage.push(next.id);
    return next.id;
  }
}
