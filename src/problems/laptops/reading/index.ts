import type { InputFormat } from '../../common/reading/format';
import { linesIn, splitWords } from '../../../base/text/spaces';
import { textOf } from '../../../base/text/span';
import type { LaptopsCase } from '../case';
import { LaptopsReader } from './reader';

export const format: InputFormat<LaptopsCase, number> = {
  noun: 'case',
  lineEnds: ['\n'],
  isItem: (word) => /^\d+$/.test(word),
  reader: (context) => new LaptopsReader(context),
  tidy: (text) => Array.from(linesIn(text), (line) => splitWords(textOf(text, line)).join(' ')),
};
