import './peg.css';
import { counted } from '../../../core/text/words';
import { afterJumps, holeUnder, pegsOn } from '../../../problems/peg/board';
import { jumpSentence } from '../../../problems/peg/method/jump';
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
  brief: (jump) => `${jump[0] + 1} over ${holeUnder(jump) + 1} into ${jump[1] + 1}`,
  Watch,
  Edit,
  Try,
  lesson: pegLesson,
});
