import { counted } from '../../../base/text/words';
import { defineScene } from '../../../viewer/scene';
import { tanoiInfo } from '../info';
import { afterMove, UNKNOWN_PEG } from '../position';
import type { TanoiTypes } from '../problem';
import type { Purpose } from '../trace';
import { Edit } from './edit';
import { Towers } from './figure';
import { tanoiLesson } from './learn';
import { Try } from './try';
import { Watch } from './watch';
import './tanoi.css';

export const scene = defineScene<TanoiTypes>(tanoiInfo, {
  advance: (position, move) => (move.fault ? position : afterMove(position, move)),
  opening: ({ stack }) => `${counted(stack.length, 'disk')} on peg 1, to be sorted onto peg 3`,
  sentence: ({ disk, from, to, purpose, fault }) =>
    fault
      ? `The move ${from === UNKNOWN_PEG ? '' : `${from + 1},${to + 1} `}is illegal. ${fault}`
      : `Disk ${disk} goes from peg ${from + 1} to peg ${to + 1}${purpose ? `, ${inWords(purpose)}` : ''}`,
  brief({ disk, from, to, purpose, fault }) {
    if (fault) return `Illegal. ${fault}`;
    const why =
      purpose?.role === 'settle'
        ? ', its final place'
        : purpose
          ? `, for disk ${purpose.clearsFor}`
          : '';
    return `Disk ${disk}: peg ${from + 1} → ${to + 1}${why}`;
  },
  timeline: ({ timeline }) => timeline,
  Watch,
  Figure: Towers,
  Edit,
  Try,
  lesson: tanoiLesson,
});

function inWords({ role, clearsFor }: Purpose): string {
  if (role === 'settle') return 'its final place';
  if (role === 'cross') return 'crossing while the smaller disks wait on peg 1';
  return `${role === 'lift' ? 'off the start stack, ' : ''}clearing the way for disk ${clearsFor}`;
}
