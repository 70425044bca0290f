import type { InputFormat } from '../../common/reading/format';
import { wordsIn } from '../../../base/text/spaces';
import { type Span, textOf } from '../../../base/text/span';
import type { Stack } from '../position';
import { StackReader } from './reader';

export const format: InputFormat<Stack, bigint> = {
  noun: 'disk',
  lineEnds: ['\n', '\r'],
  commasSeparate: true,
  isItem: (word) => /^\d+$/.test(word),
  reader: (context) => new StackReader(context),
  tidy: (text) => numbersIn(text).map((number) => textOf(text, number)),
};

/** Of a readable case's own text: the count, then each disk. */
export function numbersIn(text: string): Span[] {
  return wordsIn(text, { start: 0, end: text.length }, true);
}
