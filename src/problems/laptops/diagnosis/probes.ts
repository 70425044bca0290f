// Small cases on which the misreadings part from the task, and from each other.
import { times } from '../../../base/lists';
import { Random } from '../../../base/random';
import type { LaptopsCase } from '../case';
import {
  type Adaptor,
  caseOf,
  type Draft,
  draftOf,
  namesIn,
  renamed,
  shuffledDraft,
} from '../judging/draft';
import { contested } from '../judging/small-cases';

/** No two begin alike, and no program has a use of its own for any. */
export const PLAIN_NAMES = (
  'Alfa Bravo Charlie Delta Echo Foxtrot Golf Hotel India Juliett Kilo Lima Mike November Oscar ' +
  'Papa Quebec Romeo Uniform Victor Whiskey Xray Yankee Zulu'
).split(' ');

const SEED = 753;
let probes: LaptopsCase[] | undefined;

/** Rings of adaptors come last, as a program that hangs on those has then answered the rest. */
export function probeCases(): LaptopsCase[] {
  return (probes ??= makeProbes());
}

function makeProbes(): LaptopsCase[] {
  const random = new Random(SEED);
  const contest = (size: number): Draft =>
    contested(random, size, Math.min(15, size * size - 1, 2 * size + 1));
  return [
    ...times(80, () => mixed(random, false)),
    ...times(70, () => chain(random, random.between(2, 5))),
    ...times(20, () => chain(random, 1)),
    ...times(50, () => fan(random)),
    ...times(24, () => contest(2)),
    ...times(56, () => contest(random.between(3, 6))),
    ...times(60, () => mixed(random, true)),
  ].map((draft) => caseOf(plainlyNamed(random, draft)));
}

export function withAdaptorsReversed(found: LaptopsCase): LaptopsCase {
  const given = draftOf(found);
  return caseOf({ ...given, adaptors: given.adaptors.map(([from, to]) => [to, from]) });
}

/** For a case of no more types than there are plain names. */
export function plainlyNamed(random: Random, draft: Draft): Draft {
  const names = namesIn(draft);
  const plain = random.shuffled(PLAIN_NAMES);
  return renamed(draft, (name) => plain[names.indexOf(name)]);
}

function mixed(random: Random, hasRings: boolean): Draft {
  const types = random.between(3, 6);
  const anyType = (): number => random.between(1, types);
  const adaptor = (): Adaptor => {
    const from = hasRings ? anyType() : random.between(1, types - 1);
    return [`${from}`, `${hasRings ? anyType() : random.between(from + 1, types)}`];
  };
  return {
    outlets: times(random.between(1, 5), () => `${anyType()}`),
    plugs: times(random.between(1, 5), () => `${anyType()}`),
    adaptors: times(random.between(1, 7), adaptor),
  };
}

/** Laptops at the start of a chain, and outlets at its end. Some of its lines come twice. */
function chain(random: Random, length: number): Draft {
  const repeats = random.pick([1, 1, 2]);
  return shuffledDraft(random, {
    outlets: times(random.between(1, 3), () => `${length}`),
    plugs: times(random.between(1, 3), () => '0'),
    adaptors: times(length * repeats, (at) => [`${at % length}`, `${(at % length) + 1}`]),
  });
}

/** Adaptors that spread from one type, or meet in one. Only some of the far ends are of use. */
function fan(random: Random): Draft {
  const ends = times(random.between(2, 4), (at) => `${at}`);
  const used = ends.slice(0, random.between(1, ends.length));
  const hubs = used.map(() => 'hub');
  const spreads = random.between(0, 1) === 0;
  return shuffledDraft(random, {
    outlets: spreads ? used : hubs,
    plugs: spreads ? hubs : used,
    adaptors: ends.map((end) => (spreads ? ['hub', end] : [end, 'hub'])),
  });
}
