// Made-up inputs of the built-in problems. Those that are `isWhole` are no larger than a handout's.
const counted = (lines) => [lines.length, ...lines];
const TYPES = 'NZ UK US EU Japan India Swiss Italy Brazil China Israel Danish'.split(' ');

/** Types are given by their numbers, and an adaptor as "from to". */
function laptops(outlets, plugs, adaptors) {
  const named = (items) =>
    counted(items.map((item) => String(item).replace(/\d+/g, (type) => TYPES[type])));
  return [1, ...named(outlets), ...named(plugs), ...named(adaptors), ''].join('\n');
}

const linked = (input, text, isWhole = true) => ({
  link: { input, problem: input.split('.')[1], text },
  isWhole,
});

export const CASES = {
  peg: linked('twelve.peg', '1\nooooo-oooo-o\n'),
  'long-peg': linked('long.peg', '1\n-oo-o-oo--ooo-o--oo-o-o\n', false),
  laptops: { link: { input: 'sample.laptops', case: 2 }, isWhole: true },
  'ten-types': linked(
    'ten.laptops',
    laptops(
      [6, 7, 8, 9, 9],
      [0, 1, 2, 3, 0, 4],
      ['0 4', '1 4', '2 5', '3 5', '4 6', '4 7', '5 8', '5 9', '1 5'],
    ),
  ),
  chain: linked(
    'chain.laptops',
    laptops(
      [9, 5],
      [0, 0, 3],
      Array.from({ length: 9 }, (_, at) => `${at} ${at + 1}`),
    ),
  ),
  tanoi: linked('ten.tanoi', '10\n3\n7\n1\n5\n9\n2\n4\n8\n10\n6\n'),
  'tall-tanoi': linked(
    'tall.tanoi',
    `${counted(Array.from({ length: 40 }, (_, at) => ((at * 7) % 40) + 1)).join('\n')}\n`,
    false,
  ),
};

/** Too large for a phone, however it is laid out. */
export const CROWDED = linked(
  'crowded.laptops',
  laptops(
    [...TYPES.keys()],
    [...TYPES.keys()],
    Array.from({ length: 14 }, (_, at) => `${at % 6} ${6 + ((at + Math.floor(at / 6)) % 6)}`),
  ),
  false,
);
