import type { TraceId } from '../../language/traces';
import type { AskOf, Page, ReplyOf, TraceTypes } from '../../problems/common/definition';
import { host } from '../host';
import { Pages } from '../loading';

export const PAGE_MOVES = 32n;

/**
 * One trace of one case in one version of the text. Its steps stay in the worker until needed. The
 * layers between a problem and its scene only carry its data, so here its types are put back.
 */
export class RemoteTrace<Types extends TraceTypes = TraceTypes> {
  readonly pages = new Pages(
    async (page) =>
      (await host.call('page', {
        ...this.id,
        snapshot: this.snapshot,
        step: String(page * PAGE_MOVES),
        // One more, so that a page's last step knows the move that follows it.
        count: Number(PAGE_MOVES) + 1,
      })) as Page<Types>,
  );

  private constructor(
    readonly snapshot: number,
    readonly id: TraceId,
    readonly steps: bigint,
    readonly overview: Types['overview'],
    /** Such as the case's answer in words. */
    readonly heading: string | undefined,
    readonly firstStep: bigint,
  ) {}

  static async open(snapshot: number, id: TraceId, signal?: AbortSignal): Promise<RemoteTrace> {
    const {
      steps,
      overview,
      heading,
      firstStep = 0,
    } = await host.call('overview', { ...id, snapshot }, { signal });
    return new RemoteTrace(snapshot, id, BigInt(steps), overview, heading, BigInt(firstStep));
  }

  async ask<Name extends keyof Types['questions'] & string>(
    question: Name,
    ask: AskOf<Types['questions'][Name]>,
  ): Promise<ReplyOf<Types['questions'][Name]>> {
    const reply = await host.call('ask', { ...this.id, snapshot: this.snapshot, question, ask });
    return reply as ReplyOf<Types['questions'][Name]>;
  }
}
