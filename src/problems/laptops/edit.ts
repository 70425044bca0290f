import * as v from 'valibot';
import { addLineAfter, removeItem } from '../../base/text/edits';
import { MAX_ITEMS } from '../../base/limits';
import type { Editing } from '../common/definition';
import { UserError } from '../../base/user-error';
import { isSpace, wordsIn } from '../../base/text/spaces';
import { replace, type TextEdit, textOf } from '../../base/text/span';
import { grouped } from '../../base/text/words';
import { linesOf } from './lines';
import { ADAPTORS, LAPTOPS, SECTIONS } from './case';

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
