import { useMemo } from 'preact/hooks';
import type { LaptopsData } from '../../../problems/laptops/walkthrough';
import type { Frame } from '../../player/player';
import type { Situation } from './focus';
import { Network, Usage } from './network';

export function useSituation(frame: Frame<LaptopsData>, search = ''): Situation {
  const { position, move, solution } = frame;
  const { venue, bottleneck } = solution.overview;
  const network = useMemo(() => new Network(venue), [venue]);
  const usage = useMemo(() => new Usage(network, position), [network, position]);
  const found = useMemo(() => findType(venue.names, search), [venue, search]);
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
