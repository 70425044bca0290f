import { times } from '../../../base/lists';
import type { Random } from '../../../base/random';
import { LONGEST_NAME, SECTIONS } from '../case';
import { type Adaptor, type Draft, namesIn, renamed, shuffledDraft } from './draft';

/*
 * The hard data. Many right programs join each laptop to every outlet that it can reach, and then
 * search that graph once for each laptop. So that they pass in Python too, a laptop of a full-size
 * case of the suite reaches only a small share of the outlets. The densest cases are apart.
 */

const [MAX_OUTLETS, MAX_LAPTOPS, MAX_ADAPTORS] = SECTIONS.map(({ most }) => most);
const CHARACTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';

/** Full size, with `types` types in `regions` groups that no adaptor joins. */
export function fullSize(random: Random, types: number, regions: number): Draft {
  const anyRegion = (): number => random.between(1, regions);
  const typeIn = (region: number): string => `R${region}T${random.between(1, types / regions)}`;
  return disguised(random, {
    outlets: times(MAX_OUTLETS, () => typeIn(anyRegion())),
    plugs: times(MAX_LAPTOPS, () => typeIn(anyRegion())),
    adaptors: times(MAX_ADAPTORS, anyRegion).map((region) => [typeIn(region), typeIn(region)]),
  });
}

/** Every name is new, which makes 3,000 types, except that `links` adaptors each power a laptop. */
export function mostTypes(random: Random, links: number): Draft {
  return disguised(random, {
    outlets: times(MAX_OUTLETS, (at) => `O${at}`),
    plugs: times(MAX_LAPTOPS, (at) => `P${at}`),
    adaptors: times(MAX_ADAPTORS, (at) =>
      at < links ? [`P${at}`, `O${at}`] : [`F${at}`, `T${at}`],
    ),
  });
}

/** Nearly as many types, of which the very last to be named are on a laptop's way to power. */
export function lateTypes(): Draft {
  const idle = times(MAX_ADAPTORS - 3, (at): Adaptor => [`F${at}`, `T${at}`]);
  return {
    outlets: times(MAX_OUTLETS, (at) => `O${at}`),
    plugs: times(MAX_LAPTOPS, (at) => `P${at}`),
    adaptors: [...idle, [`P${MAX_LAPTOPS - 1}`, 'X'], ['X', 'Y'], ['Y', `O${MAX_OUTLETS - 1}`]],
  };
}

/** The only way to power takes every adaptor, one after another. */
export function longestChain(random: Random): Draft {
  return disguised(random, {
    outlets: times(3, () => `T${MAX_ADAPTORS}`),
    plugs: ['T0', 'T0', 'T0', 'T1'],
    adaptors: times(MAX_ADAPTORS, (at) => [`T${at}`, `T${at + 1}`]),
  });
}

/** If each laptop takes its first outlet, the last one makes all the others move along. */
export function longestReshuffle(): Draft {
  const last = MAX_LAPTOPS - 1;
  const choices = times(last, (at): Adaptor[] => [
    [`P${at}`, `O${at}`],
    [`P${at}`, `O${at + 1}`],
  ]);
  return {
    outlets: times(MAX_OUTLETS, (at) => `O${at}`),
    plugs: times(MAX_LAPTOPS, (at) => `P${at}`),
    adaptors: [...choices.flat(), [`P${last}`, 'O0']],
  };
}

/** More laptops share one adaptor than a signed byte can count, or an "infinity" of 100 allows. */
export function crowdedAdaptor(): Draft {
  const crowd = 130;
  return {
    outlets: times(crowd, () => 'B'),
    plugs: times(crowd, () => 'A'),
    adaptors: [['A', 'B']],
  };
}

/** Every laptop fits every outlet as it is. */
export function oneType(): Draft {
  return {
    outlets: times(MAX_OUTLETS, () => 'A'),
    plugs: times(MAX_LAPTOPS, () => 'A'),
    adaptors: [['A', 'B']],
  };
}

/** Every laptop reaches every outlet, as all the adaptors form one ring. */
export function oneCycle(random: Random): Draft {
  return disguised(random, {
    outlets: times(MAX_OUTLETS, (at) => `T${MAX_LAPTOPS + at}`),
    plugs: times(MAX_LAPTOPS, (at) => `T${at}`),
    adaptors: times(MAX_ADAPTORS, (at) => [`T${at}`, `T${(at + 1) % MAX_ADAPTORS}`]),
  });
}

/** Each laptop reaches one outlet fewer than the last, so only one plan powers them all. */
export function staircase(random: Random): Draft {
  return disguised(random, {
    outlets: times(MAX_OUTLETS, (at) => `O${at}`),
    plugs: times(MAX_LAPTOPS, (at) => `P${at}`),
    adaptors: times(MAX_LAPTOPS, (at): Adaptor[] => [
      [`P${at}`, `P${at + 1}`],
      [`P${at}`, `O${at}`],
    ]).flat(),
  });
}

/** Few types, with more chains between them than a search that forgets where it has been can try. */
export function manyRoutes(random: Random): Draft {
  const width = 6;
  const steps = Math.floor(MAX_ADAPTORS / width ** 2);
  const layer = (step: number): string[] => times(width, (at) => `L${step}T${at}`);
  return disguised(random, {
    outlets: [layer(steps)[0], 'Unreached'],
    plugs: layer(0).slice(0, 2),
    adaptors: times(steps, (step) =>
      layer(step).flatMap((from) => layer(step + 1).map((to): Adaptor => [from, to])),
    ).flat(),
  });
}

/** One list at its upper bound while the others are at their lower ones. */
export function lopsided(): Draft[] {
  const least: Draft = { outlets: ['B'], plugs: ['A'], adaptors: [['A', 'B']] };
  return [
    { ...least, outlets: times(MAX_OUTLETS, () => 'B') },
    { ...least, plugs: times(MAX_LAPTOPS, () => 'A') },
    { ...least, adaptors: times(MAX_ADAPTORS, (at) => ['A', at < MAX_ADAPTORS - 1 ? 'C' : 'B']) },
  ];
}

/** The same case in a random order, under random names of every legal length. */
function disguised(random: Random, draft: Draft): Draft {
  const oldNames = namesIn(draft);
  const fresh = new Set<string>();
  while (fresh.size < oldNames.length) {
    fresh.add(times(random.between(1, LONGEST_NAME), () => random.pick(CHARACTERS)).join(''));
  }
  const newNames = new Map([...fresh].map((name, at) => [oldNames[at], name]));
  return shuffledDraft(
    random,
    renamed(draft, (name) => newNames.get(name) ?? name),
  );
}
