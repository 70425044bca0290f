import { counted } from '../../../base/text/words';
import { defineScene } from '../../../viewer/scene';
import { afterJumps, jumpInBrief, jumpSentence, pegsOn } from '../board';
import { pegInfo } from '../info';
import type { PegTypes } from '../problem';
import { Jumps } from './figure';
import { pegLesson } from './learn';
import { Edit, Try, Watch } from './modes';
import './peg.css';

export const scene = defineScene<PegTypes>(pegInfo, {
  advance: (board, jump) => afterJumps(board, [jump]),
  opening: ({ board, jumps }) =>
    `${counted(pegsOn(board), 'peg')} in ${counted(board.length, 'hole')}${jumps.length > 0 ? '' : ', and no jump is possible'}`,
  sentence: jumpSentence,
  brief: jumpInBrief,
  Watch,
  Figure: Jumps,
  Edit,
  Try,
  lesson: pegLesson,
});
