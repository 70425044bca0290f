// The easy data: at most 10 outlets, 10 laptops and 15 adaptors a case.
import { times } from '../../../base/lists';
import type { Random } from '../../../base/random';
import { type Adaptor, draft, type Draft, shuffledDraft } from './draft';

const LONG_NAME = 'TwentyFourLettersAndThen';
const COUNTRIES = 'NZ British American Euro Swiss Indian Italian Danish Thai Chinese'.split(' ');

export const SMALLEST = [draft('A', 'B', 'B>A')];

export const COUNTS = [
  draft('A', 'A', 'A>A'),
  draft('A', 'B', 'C>D'),
  draft('A A A', 'A A A', 'B>C'),
  draft('A', 'A A A', 'A>B'),
  draft('A A B C', 'A', 'A>B'),
  draft('A B', 'B B C C', 'C>A'),
];

export const ADAPTOR_RULES = [
  // One way only.
  draft('A', 'B', 'A>B'),
  // Chained, whichever order the lines come in.
  draft('C', 'A', 'A>B B>C'),
  draft('F', 'A', 'E>F D>E C>D B>C A>B'),
  draft('H', 'A', 'D>E A>B F>G C>D G>H B>C E>F'),
  // In unlimited supply.
  draft('B B B', 'A A A', 'A>B'),
  draft('X Y Z', 'A B C', 'A>M B>M C>M M>N N>X N>Y N>Z'),
  // Several from one type, repeated, and in cycles.
  draft('B C', 'A A', 'A>B A>C'),
  draft('B', 'A A', 'A>B A>B'),
  draft('D', 'A', 'A>B B>C C>A A>A'),
  draft('D D', 'A B', 'A>B B>A A>D'),
  // Through a type whose own outlet is taken.
  draft('B C', 'A B', 'A>B B>C'),
];

/** Each has a laptop that must give up the first outlet, or the nearest, that it could take. */
export const CHOICES = [
  draft('X Y', 'A B', 'A>X A>Y B>X'),
  draft('X Y', 'B A', 'B>Y A>Y A>X'),
  draft('A B', 'A C', 'C>A A>B'),
  draft('X Y', 'A B', 'A>X A>M M>Y B>N N>O O>X'),
  draft('W X Y Z', 'A B C D', 'A>W A>X B>X B>Y C>Y C>Z D>W'),
  draft('W X Y Z', 'A B C D', 'A>W A>Y A>Z B>W B>X C>W C>X D>Y D>Z'),
];

export const NAMES = [
  // What programs call their own source and sink.
  ...['s t', 'S T', 'source sink', 'src dst', 'start end', 'SOURCE SINK', '0 1'].flatMap((pair) => {
    const [source, sink] = pair.split(' ');
    return [
      draft(`${sink} A`, `${source} B B`, `${source}>${sink} B>${source}`),
      draft(`${source} A A`, `${sink} B`, `${source}>A B>C`),
    ];
  }),
  draft('a', 'A', 'b>B'),
  draft('NZ nz', 'Nz Nz', 'Nz>nz'),
  draft('7 2', '07 1', '1>2'),
  draft('AB', 'A', 'A>ABC'),
  draft('C', 'A AB', 'A>BC AB>C'),
  draft(`${LONG_NAME}1`, `${LONG_NAME}2`, `${LONG_NAME}2>${LONG_NAME}3`),
  draft(`${LONG_NAME}1`, `${LONG_NAME}2`, `${LONG_NAME}2>${LONG_NAME}1`),
  // Equal hash codes in Java, and words that a language gives a meaning.
  draft('Aa', 'BB', 'C>D'),
  draft('null None', 'constructor toString', 'constructor>null'),
];

/** Each would get another answer from the outlets, laptops or adaptors of the one before. */
export const LEFTOVERS = [
  draft('A A B', 'B', 'B>A'),
  draft('A', 'B', 'C>D'),
  draft('C', 'A A', 'C>D'),
  draft('A A', 'D', 'D>A'),
  draft('A A', 'D', 'D>A'),
];

export function smallCases(random: Random, count: number): Draft[] {
  return times(count, () => {
    const types = random.shuffled(COUNTRIES).slice(0, random.between(3, COUNTRIES.length));
    const anyType = (): string => random.pick(types);
    const size = random.between(1, 8);
    return {
      outlets: times(size + random.between(0, 2), anyType),
      plugs: times(size + random.between(0, 2), anyType),
      adaptors: times(random.between(1, types.length + 5), () => {
        const [from, to] = random.shuffled(types);
        return [from, to];
      }),
    };
  });
}

// Cases in which the choice of outlet matters, more slyly than in the small cases' `CHOICES`.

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
