import type { Problem } from '../../core/problem';
import { textOf } from '../../core/text/span';
import { counted } from '../../core/text/words';
import { editStack } from './edit';
import { movesText } from './moves-text';
import { planFor } from './plan';
import type { Stack } from './position';
import { numbersIn, readStack, stackAt, TITLE } from './read';
import { replayOf, traceOf } from './trace';

const fewestMoves = (stack: Stack): bigint => planFor(stack).length;

export const tanoi: Problem<Stack> = {
  id: 'tanoi',
  title: TITLE,
  sample: '2\n2\n1\n',
  lineEnds: ['\n', '\r'],

  read: readStack,
  caseAt: stackAt,
  tidy: (text, span) => numbersIn(text, span).map((number) => textOf(text, number)),

  answer: fewestMoves,
  size: (stack) => stack.length,
  describe: (answer) => counted(answer, 'move'),
  preview: (stack) => counted(stack.length, 'disk'),
  explain: (stack) => ({ answer: String(fewestMoves(stack)) }),
  moves: (stack) => movesText(planFor(stack)),

  trace: traceOf,
  replay: replayOf,
  edit: editStack,
};
