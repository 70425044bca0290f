import { counted, listed } from '../../base/text/words';
import type { LaptopsCase } from './case';

/** The proof of an answer above 0, as something that a student can check by counting. */
export function bottleneckSentence(
  laptopsCase: LaptopsCase,
  bottleneck: readonly number[],
): string {
  const inside = new Set(bottleneck);
  const plugs = laptopsCase.plugs.filter((type) => inside.has(type));
  const outlets = laptopsCase.outlets.filter((type) => inside.has(type)).length;
  const names = [...new Set(plugs)].map((type) => laptopsCase.names[type]);

  const have = `${counted(plugs.length, 'laptop')} ${plugs.length === 1 ? 'has' : 'have'}`;
  const reach = outlets === 0 ? 'no outlet' : `only ${counted(outlets, 'outlet')}`;
  return names.length === 1
    ? `${have} plug ${names[0]}, and this reaches ${reach}`
    : `${have} plugs ${listed(names, 'or')}, and these reach ${reach}`;
}
