// In each case the last item of the growing list decides the answer, so that losing it shows.
import { times } from '../../../base/lists';
import { Random } from '../../../base/random';
import { counted, grouped } from '../../../base/text/words';
import type { InputFamily } from '../../../judge/problem';
import { type LaptopsCase, LONGEST_NAME, SECTIONS } from '../case';
import { type Adaptor, caseOf, type Draft } from '../judging/draft';

const [MAX_OUTLETS, MAX_LAPTOPS, MAX_ADAPTORS] = SECTIONS.map(({ most }) => most);
const MAX_TYPES = MAX_OUTLETS + MAX_LAPTOPS + 2 * MAX_ADAPTORS;
const LEAST: Draft = { outlets: ['B'], plugs: ['A'], adaptors: [['A', 'B']] };

type Shape = Pick<InputFamily<LaptopsCase>, 'noun' | 'most' | 'sizeOf'> &
  Partial<Pick<InputFamily<LaptopsCase>, 'phrase' | 'least'>>;

function family(shape: Shape, draftAt: (size: number) => Draft): InputFamily<LaptopsCase> {
  return {
    least: 1,
    isRepeatable: true,
    phrase: (size) => counted(size, shape.noun),
    ...shape,
    at: (size) => caseOf(draftAt(size)),
  };
}

const all = (size: number, name: string): string[] => times(size, () => name);
const numbered = (size: number, stem: string): string[] => times(size, (at) => `${at}${stem}`);
const ofAdaptors = {
  noun: 'adaptor',
  most: MAX_ADAPTORS,
  sizeOf: (found: LaptopsCase) => found.adaptors.length / 2,
};
const ofPairs = (shape: string): Shape => ({
  noun: 'laptop',
  most: MAX_LAPTOPS,
  phrase: (size) => `${counted(size, 'laptop')} ${shape}`,
  sizeOf: ({ plugs, outlets }) => Math.max(plugs.length, outlets.length),
});

const outlets = family(
  { noun: 'outlet', most: MAX_OUTLETS, sizeOf: (found) => found.outlets.length },
  (size) => ({
    ...LEAST,
    outlets: [...all(size - 1, 'C'), 'B'],
  }),
);

const laptops = family(
  { noun: 'laptop', most: MAX_LAPTOPS, sizeOf: (found) => found.plugs.length },
  (size) => ({
    ...LEAST,
    plugs: [...all(size - 1, 'C'), 'A'],
  }),
);

const adaptors = family(ofAdaptors, (size) => ({
  ...LEAST,
  adaptors: [...times(size - 1, (): Adaptor => ['C', 'D']), ['A', 'B']],
}));

const nameLength = family(
  {
    noun: 'character',
    most: LONGEST_NAME,
    phrase: (size) => `names of ${counted(size, 'character')}`,
    sizeOf: ({ names }) => names.reduce((most, { length }) => Math.max(most, length), 0),
  },
  (size) => {
    const [a, b, c, d] = [...'ABCD'].map((letter) => letter.repeat(size));
    return {
      outlets: [c, c],
      plugs: [a, d],
      adaptors: [
        [a, b],
        [b, c],
      ],
    };
  },
);

/** Each line has types of its own, and the lists grow together. The last laptop uses the last adaptor. */
const types = family(
  { noun: 'type', least: 6, most: MAX_TYPES, sizeOf: ({ names }) => names.length },
  (size) => {
    const share = Math.ceil(size / 6);
    const outletNames = numbered(share, 'O');
    const plugs = numbered(share, 'P');
    const others = numbered(size - 2 * share, 'X');
    const links = times(Math.ceil(others.length / 2), (at): Adaptor => [
      others[2 * at],
      others.at(2 * at + 1) ?? others[0],
    ]);
    const [last] = others.slice(-1);
    const useful: Adaptor[] = [
      [plugs[share - 1], last],
      [last, outletNames[share - 1]],
    ];
    return { outlets: outletNames, plugs, adaptors: [...links, ...useful].slice(0, MAX_ADAPTORS) };
  },
);

const chain = family(
  { ...ofAdaptors, phrase: (size) => `a chain of ${counted(size, 'adaptor')}` },
  (size) => ({
    outlets: [`${size}X`],
    plugs: ['0X'],
    adaptors: times(size, (at) => [`${at}X`, `${at + 1}X`]),
  }),
);

const pairs = family(ofPairs('that each fit an outlet of their own'), (size) => ({
  ...LEAST,
  outlets: numbered(size, 'X'),
  plugs: numbered(size, 'X'),
}));

/** If each laptop takes its first outlet, the last one makes all the others move along. */
const reshuffle = family(ofPairs('of which the last makes all the others move'), (size) => ({
  outlets: numbered(size, 'O'),
  plugs: numbered(size, 'P'),
  adaptors: [
    ...times(2 * size - 2, (at): Adaptor => [`${at >> 1}P`, `${(at + 1) >> 1}O`]),
    [`${size - 1}P`, '0O'],
  ],
}));

const oneType = family(ofPairs('and as many outlets, all of one type'), (size) => ({
  ...LEAST,
  outlets: all(size, 'A'),
  plugs: all(size, 'A'),
}));

const crowd = family(ofPairs('that all need the same type of adaptor'), (size) => ({
  ...LEAST,
  outlets: all(size, 'B'),
  plugs: all(size, 'A'),
}));

/** One laptop is always left over, so no search can stop early. */
const scramble = family({ ...ofPairs('that compete for the same outlets'), least: 2 }, (size) => ({
  ...LEAST,
  outlets: all(size - 1, 'B'),
  plugs: all(size, 'A'),
}));

const tangle = family(
  {
    ...ofAdaptors,
    least: 2,
    phrase: (size) =>
      `${counted(size, 'random adaptor')} and ${grouped(size >> 1)} each of laptops and outlets`,
  },
  (size) => {
    const random = new Random(1);
    const anyType = (): string => `${random.between(0, Math.ceil(0.6 * size))}X`;
    return {
      outlets: times(size >> 1, anyType),
      plugs: times(size >> 1, anyType),
      adaptors: times(size, () => [anyType(), anyType()]),
    };
  },
);

export const SIZE_FAMILIES = [
  outlets,
  laptops,
  adaptors,
  nameLength,
  types,
  chain,
  pairs,
  reshuffle,
  oneType,
  crowd,
];
export const TIME_FAMILIES = [types, chain, reshuffle, scramble, tangle];
