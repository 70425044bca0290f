import { useMemo } from 'preact/hooks';
import type { Augmentation } from '../../../problems/laptops/plan';
import type { LaptopsData } from '../../../problems/laptops/trace';
import type { Frame } from '../../player/player';
import { Network, Usage } from './network';

/** One step of one case, with all that is drawn of it. */
export interface Situation {
  readonly network: Network;
  readonly usage: Usage;
  /** The path of this step, if it has one. */
  readonly move: Augmentation | undefined;
  /** Only at the last step. */
  readonly bottleneck: ReadonlySet<number> | undefined;
  /** The type that the user searched for. */
  readonly found: number | undefined;
}

export function useSituation(frame: Frame<LaptopsData>, search = ''): Situation {
  const { position, move, trace } = frame;
  const { laptopsCase, bottleneck } = trace.overview;
  const network = useMemo(() => new Network(laptopsCase), [laptopsCase]);
  const usage = useMemo(() => new Usage(network, position), [network, position]);
  const found = useMemo(() => findType(laptopsCase.names, search), [laptopsCase, search]);
  return {
    network,
    usage,
    found,
    move: move ?? undefined,
    bottleneck: move === null ? new Set(bottleneck) : undefined,
  };
}

/** The type of exactly that name, or else the first that contains it in any letter case. */
function findType(names: readonly string[], search: string): number | undefined {
  if (search === '') return undefined;
  const exact = names.indexOf(search);
  const type =
    exact >= 0
      ? exact
      : names.findIndex((name) => name.toLowerCase().includes(search.toLowerCase()));
  return type >= 0 ? type : undefined;
}
