import './peg.css';
import { counted } from '../../../base/text/words';
import { afterJumps, pegsOn } from '../board';
import { jumpInBrief, jumpSentence } from '../method/jump';
import type { PegTypes } from '../types';
import { pegInfo } from '../info';
import { defineScene } from '../../../viewer/scene';
import { pegLesson } from './learn';
import { Edit, Try, Watch } from './modes';

export const scene = defineScene<PegTypes>(pegInfo, {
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
