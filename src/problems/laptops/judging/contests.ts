// Cases in which the choice of outlet matters, more slyly than in the small cases' `CHOICES`.
import { times } from '../../common/judging/lists';
import type { Random } from '../../common/judging/random';
import { type Adaptor, type Draft, draft, shuffledDraft } from './draft';

/** A flow that sent several laptops at once must take back all of them, or just some. */
const CROWDS = [
  draft('X X Y Y', 'A A B B', 'A>X A>Y B>X'),
  draft('X X X Y Y', 'A A A B B', 'A>X A>Y B>X'),
  draft('X X Y Y Y', 'A A B B B', 'A>X A>Y B>X'),
  draft('X X X Y Y Y', 'A B B B C C', 'A>X A>Y B>X C>X'),
  draft('X X Y Y', 'A A B C', 'A>X A>Y B>X C>X'),
  draft('X X Y Y Z Z', 'A A B B C C', 'A>X A>Y B>Y B>Z C>X'),
  draft('X X Y Y', 'A A B B', 'A>M M>X A>N N>O O>Y B>K K>L L>X'),
];

/** C has as few options as any laptop, and of those it must take the one that most others want. */
const SCARCITY = draft(
  'U V W X Y Z',
  'A B C D E F',
  'A>U A>V B>U B>V C>V C>W D>W D>X D>Y E>W E>Y E>Z F>W F>Z F>X',
);

export function crowds(random: Random): Draft[] {
  return [...CROWDS, ...times(6, () => CROWDS.map((each) => shuffledDraft(random, each))).flat()];
}

/** Each in many orders, as a rule of thumb breaks its ties by the order of the lines. */
export function scarcities(random: Random, count: number): Draft[] {
  const { outlets, plugs, adaptors } = SCARCITY;
  const mirrored: Draft = {
    outlets: plugs,
    plugs: outlets,
    adaptors: adaptors.map(([from, to]) => [to, from]),
  };
  return times(count, (at) => shuffledDraft(random, at % 2 === 0 ? SCARCITY : mirrored));
}

export function smallContests(random: Random): Draft[] {
  return [
    ...scarcities(random, 30),
    ...times(70, () => contested(random, random.between(4, 6), random.between(10, 15))),
  ];
}

export function largeContests(random: Random): Draft[] {
  return [contested(random, 150, 500), contested(random, 150, 750), contested(random, 50, 160, 6)];
}

/**
 * Every laptop can have power, and has a few outlets to choose from. All the types differ, but for
 * `copies` of each laptop and outlet at most.
 */
export function contested(random: Random, size: number, adaptors: number, copies = 1): Draft {
  const pairs = new Map(
    times(size, (at): [string, Adaptor] => [`${at} ${at}`, [`P${at}`, `O${at}`]]),
  );
  while (pairs.size < Math.min(adaptors, size * size)) {
    const [laptop, outlet] = times(2, () => random.between(0, size - 1));
    pairs.set(`${laptop} ${outlet}`, [`P${laptop}`, `O${outlet}`]);
  }
  const places = times(size, (at) => times(random.between(1, copies), () => at)).flat();
  return shuffledDraft(random, {
    outlets: places.map((at) => `O${at}`),
    plugs: places.map((at) => `P${at}`),
    adaptors: [...pairs.values()],
  });
}
