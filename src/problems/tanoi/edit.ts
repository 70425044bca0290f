import * as v from 'valibot';
import { addLineAfter, removeItem } from '../../base/text/edits';
import { MAX_ITEMS } from '../../base/limits';
import type { Editing } from '../common/definition';
import { replace, type TextEdit, textOf } from '../../base/text/span';
import { numbersIn } from './reading';

/** The picture sends the stack that it wants, top first. */
const Change = v.object({
  stack: v.pipe(
    v.array(v.number()),
    v.maxLength(MAX_ITEMS),
    v.check((disks) => disks.toSorted((a, b) => a - b).every((disk, i) => disk === i + 1)),
  ),
});
export type TanoiChange = v.InferOutput<typeof Change>;

export const editing: Editing<TanoiChange> = { changes: Change, edit };

/** Rewrites only the numbers that differ, so that the layout stays as it was typed. */
function edit(text: string, { stack }: TanoiChange): TextEdit[] {
  const wanted = [stack.length, ...stack];
  const written = numbersIn(text);
  const edits = written.flatMap((number, index) => {
    if (index >= wanted.length) {
      return removeItem(text, { start: written[index - 1].end, end: number.end });
    }
    return Number(textOf(text, number)) === wanted[index]
      ? []
      : replace(number, `${wanted[index]}`);
  });
  const added = wanted.slice(written.length);
  return added.length > 0
    ? [...edits, addLineAfter(written[written.length - 1], added.join('\n'))]
    : edits;
}
