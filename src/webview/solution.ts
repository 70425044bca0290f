import type { Page, SceneData } from '../core/trace';
import type { Subject } from '../protocol/picture';
import { Pages } from './hooks/pages';
import { host, request } from './host';

export const PAGE_MOVES = 64n;

/** The solution of one case in one version of the text. Its steps stay in the worker until needed. */
export class Solution<Data extends SceneData = SceneData> {
  readonly pages = new Pages(async (page) => {
    const step = String(page * PAGE_MOVES);
    const query = { kind: 'page', ...this.subject, step, count: Number(PAGE_MOVES) } as const;
    return (await request(this.snapshot, query)) as Page<Data>;
  });

  private constructor(
    readonly snapshot: number,
    readonly subject: Subject,
    readonly steps: bigint,
    readonly overview: Data['overview'],
    readonly answer: string | undefined,
  ) {}

  static async open(snapshot: number, subject: Subject): Promise<Solution> {
    const { steps, overview, answer } = await request(snapshot, { kind: 'overview', ...subject });
    return new Solution(snapshot, subject, BigInt(steps), overview, answer);
  }

  async ask<Reply>(question: unknown): Promise<Reply> {
    return (await request(this.snapshot, { kind: 'ask', ...this.subject, question })) as Reply;
  }

  /** `keepsPlaces`: no hole or item changes its number, so edits that follow at once still hold. */
  edit(change: unknown, keepsPlaces: boolean): void {
    host.postMessage({
      type: 'editCase',
      snapshot: this.snapshot,
      index: this.subject.index,
      change,
      keepsPlaces,
    });
  }
}
