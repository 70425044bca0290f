import { useMemo } from 'preact/hooks';
import type { Connection, LaptopsCase } from '../case';
import type { Augmentation } from '../solve';
import { Network, Usage } from './network';

/** One moment of one case, with all that is drawn of it. */
export interface Situation {
  readonly network: Network;
  readonly usage: Usage;
  /** The path of this step, if it has one. */
  readonly move?: Augmentation;
  /** The move is only suggested. */
  readonly isHint?: boolean;
  /** Only once no more laptops can get power: the types to ring as the reason. */
  readonly bottleneck?: ReadonlySet<number>;
  /** The type that the user searched for. */
  readonly found?: number;
  /** The laptop that the user picked. */
  readonly picked?: number;
}

export function useSituation(
  laptopsCase: LaptopsCase,
  connections: readonly Connection[],
): Situation {
  const network = useMemo(() => new Network(laptopsCase), [laptopsCase]);
  const usage = useMemo(() => new Usage(network, connections), [network, connections]);
  return { network, usage };
}

/** The type of exactly that name, or else the first that contains it in any letter case. */
export function findType(names: readonly string[], search: string): number | undefined {
  if (search === '') return undefined;
  const exact = names.indexOf(search);
  const type =
    exact >= 0
      ? exact
      : names.findIndex((name) => name.toLowerCase().includes(search.toLowerCase()));
  return type >= 0 ? type : undefined;
}
