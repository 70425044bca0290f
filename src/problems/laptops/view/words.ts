import { counted, listed } from '../../../base/text/words';
import { type Chain, chainText, type LaptopsCase } from '../case';
import { bottleneckSentence, type Group, groupOf, shortageOf } from '../shortage';
import type { Augmentation } from '../solve';
import type { LaptopsData } from '../trace';

/** A sentence names no more plugs than this; past it, they could not all be drawn either. */
const MAX_PLUGS_NAMED = 6;

/** Its device's name, where the file gives one. */
export function laptopName({ devices }: LaptopsCase, laptop: number, noun = 'laptop'): string {
  return devices?.[laptop] || `${noun} ${laptop + 1}`;
}

export function laptopTitle(laptopsCase: LaptopsCase, laptop: number): string {
  return laptopName(laptopsCase, laptop, 'Laptop');
}

export function plugsOf({ names, plugs }: LaptopsCase, { laptops }: Group): string[] {
  return [...new Set(laptops.map((laptop) => names[plugs[laptop]]))];
}

export function augmentationSentence(
  laptopsCase: LaptopsCase,
  { changes: [added, ...moved] }: Pick<Augmentation, 'changes'>,
): string {
  const where = (connection: Chain): string =>
    `outlet ${connection.outlet + 1} (${chainText(laptopsCase, connection, moved.length > 0 ? 5 : 8)})`;
  const title = laptopTitle(laptopsCase, added.laptop);
  if (moved.length === 0) return `${title} plugs into ${where(added)}`;
  const others =
    moved.length > 1
      ? `, as ${counted(moved.length - 1, 'other')} ${moved.length > 2 ? 'move' : 'moves'} too`
      : '';
  return `${title} takes ${where(added)}, and ${laptopName(laptopsCase, moved[0].laptop)} moves to ${where(moved[0])} to make room${others}`;
}

export function closingSentence({
  laptopsCase,
  answer,
  bottleneck,
  groups,
}: LaptopsData['overview']): string {
  if (answer === 0) return 'Every laptop has power, with the fewest adaptors possible';
  const whole = groupOf(laptopsCase, bottleneck);
  const where = groups.length > 1 ? `in ${groups.length} independent groups` : 'of one group';
  const reason =
    plugsOf(laptopsCase, whole).length <= MAX_PLUGS_NAMED
      ? bottleneckSentence(laptopsCase, bottleneck)
      : `${counted(whole.laptops.length, 'laptop')} ${where} reach only ${counted(whole.outlets.length, 'outlet')}`;
  return `${reason}, so ${counted(answer, 'laptop')} must go without`;
}

/** A proof, from types that no adaptor leaves. */
export function shortageSentence(laptopsCase: LaptopsCase, group: Group): string {
  const names = group.types.map((type) => laptopsCase.names[type]);
  const laptops = counted(group.laptops.length, 'laptop');
  const outlets = counted(group.outlets.length, 'outlet');
  const have = names.length === 1 ? 'which has' : 'which have';
  return `No adaptor leads out of ${listed(names, 'and', 8)}, ${have} ${laptops} and ${outlets}: ${shortageOf(group)} must go without.`;
}
