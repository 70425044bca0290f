import './peg.css';
import { counted } from '../../../core/text/words';
import { afterJumps, holeUnder, pegsOn } from '../../../problems/peg/board';
import type { PegData } from '../../../problems/peg/trace';
import type { Scene } from '../scene';
import { Edit, Try, Watch } from './modes';

export const pegScene: Scene<PegData> = {
  advance: (board, jump) => afterJumps(board, [jump]),
  opening: ({ board, jumps }) =>
    `${counted(pegsOn(board), 'peg')} in ${counted(board.length, 'hole')}${jumps.length > 0 ? '' : ', and no jump is possible'}`,
  sentence: (jump) => `Peg ${jump[0] + 1} jumps over ${holeUnder(jump) + 1} into ${jump[1] + 1}`,
  Watch,
  Edit,
  Try,
};
