import { counted, listed } from '../../core/words';
import type { Venue } from './venue';

/** The proof of an answer above 0, as something that a student can check by counting. */
export function bottleneckSentence(venue: Venue, bottleneck: readonly number[]): string {
  const inside = new Set(bottleneck);
  const plugs = venue.plugs.filter((type) => inside.has(type));
  const outlets = venue.outlets.filter((type) => inside.has(type)).length;
  const names = [...new Set(plugs)].map((type) => venue.names[type]);

  const have = `${counted(plugs.length, 'laptop')} ${plugs.length === 1 ? 'has' : 'have'}`;
  const reach = outlets === 0 ? 'no outlet' : `only ${counted(outlets, 'outlet')}`;
  return names.length === 1
    ? `${have} plug ${names[0]}, and this reaches ${reach}`
    : `${have} plugs ${listed(names, 'or')}, and these reach ${reach}`;
}
