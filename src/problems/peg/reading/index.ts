import type { InputFormat } from '../../common/reading/format';
import { ASSIGNMENT_HOLES, type Board } from '../board';
import { onlyHoles } from '../spelling';
import { isForeign } from './odd-lines';
import { BoardReader } from './reader';

export const format: InputFormat<Board, number> = {
  noun: 'board',
  lineEnds: ['\n'],
  isItem: (word) =>
    /^[oO0\u2010-\u2015\u2212-]+$/.test(word) || onlyHoles(word).length >= ASSIGNMENT_HOLES - 2,
  isForeign,
  reader: (context) => new BoardReader(context),
  tidy: (text) => [onlyHoles(text)],
};
