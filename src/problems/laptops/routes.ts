import type { Connection, LaptopsCase } from './case';

/** Both count from 0. */
export type Pairing = Pick<Connection, 'laptop' | 'outlet'>;

/** The shortest chains of adaptors, from any type. */
export class Routes {
  /** By type, the adaptors that take it. */
  private readonly leaving: number[][];

  constructor(private readonly laptopsCase: LaptopsCase) {
    const { names, adaptors } = laptopsCase;
    this.leaving = names.map(() => []);
    for (let at = 0; at < adaptors.length; at += 2) this.leaving[adaptors[at]].push(at / 2);
  }

  /** Undefined if no chain leads from the laptop's plug to the outlet. */
  connect({ laptop, outlet }: Pairing): Connection | undefined {
    const { plugs, outlets, adaptors } = this.laptopsCase;
    const lastAdaptors = this.search(plugs[laptop]);
    if (!lastAdaptors.has(outlets[outlet])) return undefined;
    const chain: number[] = [];
    let adaptor = lastAdaptors.get(outlets[outlet]);
    for (; adaptor !== undefined; adaptor = lastAdaptors.get(adaptors[2 * adaptor])) {
      chain.push(adaptor);
    }
    return { laptop, outlet, adaptors: chain.reverse() };
  }

  /** The types that `start` leads to, nearest first, each with the last adaptor on the way. */
  search(start: number, avoided?: ReadonlySet<number>): Map<number, number | undefined> {
    const reached = new Map<number, number | undefined>();
    if (!avoided?.has(start)) reached.set(start, undefined);
    for (const type of reached.keys()) {
      for (const adaptor of this.leaving[type]) {
        const next = this.laptopsCase.adaptors[2 * adaptor + 1];
        if (!reached.has(next) && !avoided?.has(next)) reached.set(next, adaptor);
      }
    }
    return reached;
  }
}
