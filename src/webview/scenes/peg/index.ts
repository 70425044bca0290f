import './peg.css';
import { counted } from '../../../core/text/words';
import { afterJumps, pegsOn } from '../../../problems/peg/board';
import { jumpInBrief, jumpSentence } from '../../../problems/peg/method/jump';
import type { PegTypes } from '../../../problems/peg/types';
import { pegInfo } from '../../../problems/peg/info';
import { defineScene } from '../scene';
import { pegLesson } from './learn';
import { Edit, Try, Watch } from './modes';

export const pegScene = defineScene<PegTypes>(pegInfo, {
  advance: (board, jump) => afterJumps(board, [jump]),
  opening: ({ board, jumps }) =>
    `${counted(pegsOn(board), 'peg')} in ${counted(board.length, 'hole')}${jumps.length > 0 ? '' : ', and no jump is possible'}`,
  sentence: jumpSentence,
  brief: jumpInBrief,
  Watch,
  Edit,
  Try,
  lesson: pegLesson,
});
