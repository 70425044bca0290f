import type { Diagnosing, Ladder } from '../../common/judging/experiment';
import { counted } from '../../../base/text/words';
import { reversed, sorted } from '../judging/stacks';
import { ASSIGNMENT_DISKS, type Stack } from '../position';
import { findMisreading } from './misreadings';

const MAX_SMALL_DISKS = 6;
/** The tallest sorted stack of the suite. */
const MAX_SORTED_DISKS = 16;

function ladder(shape: string, most: number, at: (disks: number) => Stack): Ladder<Stack> {
  const phrase = (disks: number): string => `${counted(disks, 'disk')} ${shape}`;
  return { noun: 'disk', phrase, least: 1, most, at, sizeOf: (stack) => stack.length };
}

const upsideDown = ladder('stacked largest on top', ASSIGNMENT_DISKS, reversed);
const oneStray = ladder('stacked largest on top but for one', ASSIGNMENT_DISKS, (disks) => [
  1,
  ...reversed(disks).slice(0, -1),
]);
const inOrder = ladder('in order', MAX_SORTED_DISKS, sorted);

export const tanoiDiagnosing: Diagnosing<Stack> = {
  trivial: [1],
  isSmall: (stack) => stack.length <= MAX_SMALL_DISKS,
  experiments: [findMisreading],
  sizeLadders: [upsideDown, oneStray, inOrder],
  timeLadders: [inOrder, upsideDown, oneStray],
  bounds: `A stack may have up to ${ASSIGNMENT_DISKS} disks.`,
};
