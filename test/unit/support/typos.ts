// Valid files, as lines that know what they are, and typos of the hand in them.
import fc from 'fast-check';

const line = (role) => (text) => ({ role, text: String(text) });
const counted = (items, role = 'count') => [line(role)(items.length), ...items.flat()];
const some = (item, maxLength) => fc.array(item, { minLength: 1, maxLength, size: 'max' });

const board = fc.string({ unit: fc.constantFrom('o', '-'), minLength: 12, maxLength: 12 });
const name = fc.constantFrom('A', 'B', 'C', 'X', 'NZ', 'British', 'American', 'Euro');
const adaptor = fc.tuple(name, name).map((pair) => line('adaptor')(pair.join(' ')));
const names = some(name.map(line('name')), 6).map((items) => counted(items));
const laptopsCase = fc
  .tuple(
    names,
    names,
    some(adaptor, 5).map((items) => counted(items)),
  )
  .map((lists) => lists.flat());
const stack = fc.integer({ min: 3, max: 12 }).chain((disks) =>
  fc.shuffledSubarray(
    Array.from({ length: disks }, (_, at) => at + 1),
    { minLength: disks },
  ),
);

export const validFiles = {
  peg: some(board.map(line('board')), 6).map((boards) => counted(boards)),
  laptops: some(laptopsCase, 3).map((cases) => counted(cases)),
  tanoi: stack.map((disks) => counted(disks.map(line('disk')))),
};

const junk = fc.constantFrom('# note', '???', 'Next:', '// see above');
const replacing = (texts) => texts.map((text) => [text]);
const after = (text, strays) => strays.map((stray) => [text, stray]);
const botched = (text) => fc.constantFrom(`x${text}`, `${text}x`, `${text}.`, `-${text}`);

/** By the role of a line, what may stand in its place. Each leaves a trace in the file. */
const TYPOS = {
  count: (text) => [
    replacing(
      fc
        .constantFrom(-2, -1, 1, 2, 10)
        .map((by) => String(Number(text) + by > 0 ? Number(text) + by : Number(text) + 3)),
    ),
    replacing(botched(text)),
    fc.constant([]),
  ],
  board: (text) => [
    replacing(fc.nat(11).map((at) => `${text.slice(0, at)}x${text.slice(at + 1)}`)),
    replacing(fc.nat(12).map((at) => `${text.slice(0, at)}x${text.slice(at)}`)),
    after(text, fc.oneof(junk, fc.constant('x'))),
  ],
  name: (text) => [after(text, junk)],
  adaptor: (text) => [
    after(text, fc.oneof(junk, fc.constant('q'))),
    replacing(fc.constantFrom(text.replace(' ', ' -> '), text.replace(' ', ''))),
  ],
  disk: (text) => [
    after(text, fc.oneof(junk, fc.constant('x'))),
    replacing(fc.constantFrom(`${text}x`, `${text}.`, 'x', `${text}00`)),
  ],
};

/** Every text that one slip makes of a file, where what is left shows what was there. */
export function* slipsIn(file) {
  const texts = file.map(({ text }) => text);
  for (const [at, { role, text }] of file.entries()) {
    const slip = (kind, lines, cut = 1) => ({
      kind,
      text: textOf(texts.toSpliced(at, cut, ...lines)),
    });
    for (const stray of ['x', '# note', '???', 'see above'])
      yield slip('a stray line', [text, stray]);
    for (const line of [`${text} x`, `x ${text}`, `${text} #`]) yield slip('a stray word', [line]);
    yield slip('a doubled line', [text, text]);
    if (at + 1 < texts.length) yield slip('a lost line break', [`${text} ${texts[at + 1]}`], 2);
    if (role === 'adaptor') yield slip('a line break for a space', text.split(' '));
    if (role === 'adaptor') yield slip('a lost space', [text.replace(' ', '')]);
    if (role === 'board') yield slip('a broken board', [text.slice(0, 5), text.slice(5)]);
    if (role === 'board') yield slip('a stray letter', [`${text.slice(0, 5)}x${text.slice(5)}`]);
    if (role === 'disk') yield slip('a stray letter', [`${text}x`]);
    if (role !== 'count') continue;
    for (const by of [-1, 1, 10]) yield slip('a wrong count', [Number(text) + by]);
    for (const line of [`${text}x`, `x${text}`, `${text}.`]) yield slip('a botched count', [line]);
    yield slip('a lost count', []);
  }
}

const textOf = (lines) => `${lines.join('\n')}\n`;

/** Makes one or two typos. `slipLines` count from 1. */
export function withTypos(file) {
  const slipAt = (at) =>
    fc.oneof(...TYPOS[file[at].role](file[at].text)).map((lines) => [at, lines]);
  const places = fc.uniqueArray(fc.nat(file.length - 1), { minLength: 1, maxLength: 2 });
  return places
    .chain((chosen) => fc.tuple(...chosen.map(slipAt)))
    .map((typos) => {
      const replaced = new Map(typos);
      const slipped = [];
      const slipLines = [];
      file.forEach(({ text }, at) => {
        const lines = replaced.get(at) ?? [text];
        if (replaced.has(at)) slipLines.push(slipped.length + Math.max(1, lines.length));
        slipped.push(...lines);
      });
      return { valid: textOf(file.map(({ text }) => text)), slipped: textOf(slipped), slipLines };
    });
}
