// What the editor shows of a case's text (sections, colours, hovers), and how the picture changes it.
import * as v from 'valibot';
import { MAX_ITEMS } from '../../base/limits';
import {
  addLineAfter,
  isSpace,
  type Line,
  linesIn,
  removeItem,
  replace,
  type Span,
  type TextEdit,
  textOf,
  wordsIn,
} from '../../base/text/span';
import { counted, grouped, listed } from '../../base/text/words';
import { UserError } from '../../base/user-error';
import type { Work } from '../../base/work';
import type { Editing, Hover, Section, Token } from '../common/definition';
import {
  ADAPTORS,
  chainText,
  type Chain,
  LAPTOPS,
  type LaptopsCase,
  OUTLETS,
  SECTIONS,
} from './case';
import { bottleneckSentence } from './shortage';
import type { LaptopsPlan } from './solve';

interface SectionLines {
  readonly count: Line;
  readonly items: readonly Line[];
}

/** Where the outlets, laptops and adaptors of a readable case are written. */
export function linesOf(text: string): SectionLines[] {
  const lines = [...linesIn(text)];
  return SECTIONS.map(() => {
    const [count] = lines.splice(0, 1);
    return { count, items: lines.splice(0, Number(textOf(text, count))) };
  });
}

export function sectionsOf(text: string): Section[] {
  return linesOf(text).map(({ count, items }, section) => ({
    name: counted(items.length, SECTIONS[section].noun),
    start: count.start,
    end: (items.at(-1) ?? count).end,
  }));
}

/** The grammar takes any two words for an adaptor, and any number for a count. */
export function tokensOf(text: string): Token[] {
  return linesOf(text)
    .slice(0, ADAPTORS)
    .flatMap(({ items }) => items)
    .flatMap((line): Token[] => {
      if (line.words === 1)
        return /^\d+$/.test(textOf(text, line)) ? [{ ...line, kind: 'name' }] : [];
      const [device, plug] = wordsIn(text, line);
      return [
        { ...device, kind: 'label' },
        { ...plug, kind: 'name' },
      ];
    });
}

interface Pointer {
  /** The case's own text. */
  readonly text: string;
  readonly offset: number;
  readonly caseNumber: number;
}

/** What the line at an offset is, and what the plan does with it. */
export function* hoverAt(
  { text, offset, caseNumber }: Pointer,
  laptopsCase: LaptopsCase,
  plan: () => Work<LaptopsPlan>,
): Work<Hover | undefined> {
  const holds = ({ start, end }: Span): boolean => start <= offset && offset <= end;
  for (const [section, { count, items }] of linesOf(text).entries()) {
    const { noun } = SECTIONS[section];
    if (holds(count)) return { ...count, lines: [`number of ${noun}s, case ${caseNumber}`] };
    const index = items.findIndex(holds);
    if (index < 0) continue;
    const what = `${noun} ${index + 1} of ${items.length}, case ${caseNumber}`;
    try {
      return { ...items[index], lines: [what, roleOf(laptopsCase, yield* plan(), section, index)] };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return { ...items[index], lines: [what, error.message] };
    }
  }
  return undefined;
}

function roleOf(
  laptopsCase: LaptopsCase,
  plan: LaptopsPlan,
  section: number,
  index: number,
): string {
  const { connections, bottleneck } = plan;
  const how = (connection: Chain): string =>
    connection.adaptors.length === 0
      ? ', with no adaptor.'
      : `: ${chainText(laptopsCase, connection)}`;

  if (section === OUTLETS) {
    const connection = connections.find(({ outlet }) => outlet === index);
    return connection ? `Powers laptop ${connection.laptop + 1}${how(connection)}` : 'Stays free.';
  }
  if (section === LAPTOPS) {
    const connection = connections.find(({ laptop }) => laptop === index);
    return connection
      ? `Plugs into outlet ${connection.outlet + 1}${how(connection)}`
      : `Stays without power: ${bottleneckSentence(laptopsCase, bottleneck)}.`;
  }
  const users = connections.filter(({ adaptors }) => adaptors.includes(index));
  if (users.length === 0) return 'The plan does not use it.';
  const numbers = users.map(({ laptop }) => String(laptop + 1));
  return `Used by ${counted(users.length, 'laptop')}: number ${listed(numbers, 'and')}.`;
}

const section = v.picklist([0, 1, 2]);
const index = v.pipe(v.number(), v.integer(), v.minValue(0));
/** One type name, or the two of an adaptor. */
const types = v.array(v.string());

const Change = v.variant('kind', [
  v.object({ kind: v.literal('add'), section, types }),
  v.object({ kind: v.literal('rename'), section, index, types }),
  v.object({ kind: v.literal('remove'), section, index }),
]);
export type LaptopsChange = v.InferOutput<typeof Change>;

export const editing: Editing<LaptopsChange> = {
  changes: Change,
  newCase: '1\nA\n1\nB\n1\nB A',
  edit,
};

function edit(text: string, change: LaptopsChange): TextEdit[] {
  const { count, items } = linesOf(text)[change.section];
  const { noun } = SECTIONS[change.section];
  if (change.kind !== 'remove') checkNames(change.types, change.section === ADAPTORS ? 2 : 1);

  if (change.kind === 'add') {
    if (items.length === MAX_ITEMS) {
      throw new UserError(`The limit is ${grouped(MAX_ITEMS)} ${noun}s a case.`);
    }
    const hasDevices = change.section === LAPTOPS && items.at(-1)?.words === 2;
    const words = hasDevices ? [`laptop${items.length + 1}`, ...change.types] : change.types;
    return [
      replace(count, `${items.length + 1}`),
      addLineAfter(items.at(-1) ?? count, words.join(' ')),
    ];
  }

  const line = items.at(change.index);
  if (!line) throw new UserError(`There is no such ${noun}.`);
  if (change.kind === 'remove')
    return [replace(count, `${items.length - 1}`), removeItem(text, line)];
  return [...wordsIn(text, line)]
    .slice(-change.types.length)
    .map((word, i) => replace(word, change.types[i]))
    .filter((edit) => edit.text !== textOf(text, edit));
}

function checkNames(names: readonly string[], expected: number): void {
  const isWord = (name: string): boolean =>
    name !== '' && ![...name].some((letter) => letter < ' ' || isSpace(letter.charCodeAt(0)));
  if (names.length !== expected || !names.every(isWord)) {
    throw new UserError('A type name is one word, without spaces.');
  }
}
