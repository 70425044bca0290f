// The easy data: at most 10 outlets, 10 laptops and 15 adaptors a case.
import { times } from '../../../core/judging/lists';
import type { Random } from '../../../core/judging/random';
import type { Adaptor, Draft } from './draft';

const LONG_NAME = 'TwentyFourLettersAndThen';
const COUNTRIES = 'NZ British American Euro Swiss Indian Italian Danish Thai Chinese'.split(' ');

/** Each list is words between spaces; the adaptor `A B` is written `A>B`. */
function venue(outlets: string, plugs: string, adaptors: string): Draft {
  return {
    outlets: outlets.split(' '),
    plugs: plugs.split(' '),
    adaptors: adaptors.split(' ').map((pair): Adaptor => {
      const [from, to] = pair.split('>');
      return [from, to];
    }),
  };
}

export const SMALLEST = [venue('A', 'B', 'B>A')];

export const COUNTS = [
  venue('A', 'A', 'A>A'),
  venue('A', 'B', 'C>D'),
  venue('A A A', 'A A A', 'B>C'),
  venue('A', 'A A A', 'A>B'),
  venue('A A B C', 'A', 'A>B'),
  venue('A B', 'B B C C', 'C>A'),
];

export const ADAPTOR_RULES = [
  // One way only.
  venue('A', 'B', 'A>B'),
  // Chained, whichever order the lines come in.
  venue('C', 'A', 'A>B B>C'),
  venue('F', 'A', 'E>F D>E C>D B>C A>B'),
  venue('H', 'A', 'D>E A>B F>G C>D G>H B>C E>F'),
  // In unlimited supply.
  venue('B B B', 'A A A', 'A>B'),
  venue('X Y Z', 'A B C', 'A>M B>M C>M M>N N>X N>Y N>Z'),
  // Several from one type, repeated, and in cycles.
  venue('B C', 'A A', 'A>B A>C'),
  venue('B', 'A A', 'A>B A>B'),
  venue('D', 'A', 'A>B B>C C>A A>A'),
  venue('D D', 'A B', 'A>B B>A A>D'),
  // Through a type whose own outlet is taken.
  venue('B C', 'A B', 'A>B B>C'),
];

/** Each has a laptop that must give up the first outlet, or the nearest, that it could take. */
export const CHOICES = [
  venue('X Y', 'A B', 'A>X A>Y B>X'),
  venue('X Y', 'B A', 'B>Y A>Y A>X'),
  venue('A B', 'A C', 'C>A A>B'),
  venue('X Y', 'A B', 'A>X A>M M>Y B>N N>O O>X'),
  venue('W X Y Z', 'A B C D', 'A>W A>X B>X B>Y C>Y C>Z D>W'),
  venue('W X Y Z', 'A B C D', 'A>W A>Y A>Z B>W B>X C>W C>X D>Y D>Z'),
];

export const NAMES = [
  // What programs call their own source and sink.
  ...['s t', 'S T', 'source sink', 'src dst', 'start end', 'SOURCE SINK', '0 1'].flatMap((pair) => {
    const [source, sink] = pair.split(' ');
    return [
      venue(`${sink} A`, `${source} B B`, `${source}>${sink} B>${source}`),
      venue(`${source} A A`, `${sink} B`, `${source}>A B>C`),
    ];
  }),
  venue('a', 'A', 'b>B'),
  venue('NZ nz', 'Nz Nz', 'Nz>nz'),
  venue('7 2', '07 1', '1>2'),
  venue('AB', 'A', 'A>ABC'),
  venue('C', 'A AB', 'A>BC AB>C'),
  venue(`${LONG_NAME}1`, `${LONG_NAME}2`, `${LONG_NAME}2>${LONG_NAME}3`),
  venue(`${LONG_NAME}1`, `${LONG_NAME}2`, `${LONG_NAME}2>${LONG_NAME}1`),
  // Equal hash codes in Java, and words that a language gives a meaning.
  venue('Aa', 'BB', 'C>D'),
  venue('null None', 'constructor toString', 'constructor>null'),
];

/** Each would get another answer from the outlets, laptops or adaptors of the one before. */
export const LEFTOVERS = [
  venue('A A B', 'B', 'B>A'),
  venue('A', 'B', 'C>D'),
  venue('C', 'A A', 'C>D'),
  venue('A A', 'D', 'D>A'),
  venue('A A', 'D', 'D>A'),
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
