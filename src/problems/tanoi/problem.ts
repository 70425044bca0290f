// Puts the parts of Hower of Tanoi together.
import * as v from 'valibot';
import { MAX_ITEMS } from '../../base/limits';
import { addLineAfter, removeItem, replace, type TextEdit, textOf } from '../../base/text/span';
import { counted } from '../../base/text/words';
import { once } from '../../base/work';
import { defineProblem, type Editing, type Solution } from '../common/definition';
import { tanoiInfo } from './info';
import { methodOf, type TanoiMethodData } from './learn';
import { movesText } from './output';
import { format, numbersIn } from './parse';
import { type Stack, startOf } from './position';
import { planning } from './solve';
import { replayOf, type TanoiData, traceOf } from './trace';

export interface TanoiTypes {
  readonly case: Stack;
  readonly answer: bigint;
  readonly change: TanoiChange;
  readonly traces: { readonly solution: TanoiData; readonly method: TanoiMethodData };
}

/** The picture sends the stack that it wants, top first. */
const Change = v.object({
  stack: v.pipe(
    v.array(v.number()),
    v.maxLength(MAX_ITEMS),
    v.check((disks) => disks.toSorted((a, b) => a - b).every((disk, i) => disk === i + 1)),
  ),
});
type TanoiChange = v.InferOutput<typeof Change>;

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

export const problem = defineProblem<TanoiTypes>(tanoiInfo, {
  format,
  solve: solutionOf,
  describe: (stack, answer) => ({
    answer: counted(answer, 'move'),
    preview: counted(stack.length, 'disk'),
  }),
  editing,
});

export function solutionOf(stack: Stack): Solution<TanoiTypes> {
  const plan = once(() => planning(startOf(stack)));
  return {
    *answer() {
      return (yield* plan()).length;
    },
    *explain() {
      return { answer: String((yield* plan()).length) };
    },
    traces: {
      solution: once(function* () {
        return traceOf(stack, yield* plan());
      }),
      method: once(function* () {
        return methodOf(yield* plan());
      }),
    },
    moves: {
      *output() {
        return movesText(yield* plan());
      },
      *replay(recorded) {
        return replayOf(stack, yield* plan(), recorded);
      },
    },
  };
}
