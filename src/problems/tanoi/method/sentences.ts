import { predict, type Prediction, right, wrong } from '../../common/method';
import { counted, listed } from '../../../base/text/words';
import { thirdPeg } from '../position';
import type { Activation, Call } from './recursion';

const MAX_LISTED = 5;

/** "disk 3", "disks 1 to 5", "disks 1, 4 and 6" or "37 disks from 2 to 951". Smallest first. */
export function disksText(disks: readonly number[]): string {
  const [smallest, largest] = [disks[0], disks[disks.length - 1]];
  if (disks.length === 1) return `disk ${smallest}`;
  const isRun = largest - smallest + 1 === disks.length;
  if (isRun && disks.length > 2) return `disks ${smallest} to ${largest}`;
  if (disks.length <= MAX_LISTED) return `disks ${listed(disks.map(String), 'and')}`;
  return `${counted(disks.length, 'disk')} from ${smallest} to ${largest}`;
}

export function goalText(disks: readonly number[], peg: number): string {
  return `gather ${disksText(disks)} on peg ${peg + 1}`;
}

export function sentenceOf({ call, phase }: Activation): string {
  const { disks, disk, from, to, blockers, movesToClear, movesToFinish } = call;
  const spare = thirdPeg(from, to);
  switch (phase) {
    case 'pick':
      return disks.length === 1
        ? `The goal is to ${goalText(disks, to)}. It is on peg ${from + 1}`
        : `To ${goalText(disks, to)}, build from the bottom: the largest not yet there is disk ${disk}`;
    case 'blockers':
      return blockersSentence(call);
    case 'clear':
      if (blockers.length === 0) return 'With no blockers, there is nothing to clear';
      return movesToClear === 0n
        ? `The blockers are on peg ${spare + 1} already, so there is nothing to clear`
        : `Blockers can wait neither on disk ${disk} nor on its target, so first ${goalText(blockers, spare)}, the spare (${counted(movesToClear, 'move')})`;
    case 'move':
      return `The way is clear: disk ${disk} goes from peg ${from + 1} to peg ${to + 1}`;
    case 'finish':
      return movesToFinish === 0n
        ? `No smaller disk is left to follow, so the goal to ${goalText(disks, to)} is met`
        : `Disk ${disk} is in place. Now ${goalText(disks.slice(0, disks.indexOf(disk)), to)}, on top of it (${counted(movesToFinish, 'move')})`;
  }
}

function blockersSentence({ disks, disk, rule, blockers }: Call): string {
  const blocked =
    blockers.length === 0 ? 'nothing blocks it' : `it is blocked by ${disksText(blockers)}`;
  const canStay = disks.indexOf(disk) > blockers.length;
  if (rule === 'lift') {
    return `Disk ${disk} has never moved, and ${blocked}${canStay ? '. The smaller disks under it are not in its way' : ''}`;
  }
  if (rule === 'park') {
    return `Disk ${disk} goes between pegs 2 and 3, and ${blocked}. ${blockers.length === 0 ? 'The disks on peg 1 can stay' : 'The others on peg 1 stay as a base, whose top disk is larger than any blocker'}`;
  }
  return blockers.length === 0
    ? `No disk of this call is smaller than disk ${disk}, so ${blocked}`
    : `Disk ${disk} can neither leave from under a smaller disk nor land on one, so ${blocked}`;
}

export function predictionOf({ call, phase }: Activation): Prediction | undefined {
  if (phase === 'pick') return predictDisk(call);
  return phase === 'clear' && call.movesToClear > 0n ? predictPeg(call) : undefined;
}

function predictDisk({ disks, disk, to }: Call): Prediction | undefined {
  const rank = disks.indexOf(disk);
  const others = [disks[0], disks[rank - 1], disks.at(-1)].filter((other) => other !== undefined);
  return predict(`To ${goalText(disks, to)}, which disk must be put in place next?`, [
    right(
      `Disk ${disk}`,
      'It is the largest that is not in place, and a tower is built from the bottom.',
    ),
    ...others.map((other) =>
      wrong(
        `Disk ${other}`,
        other > disk
          ? `Disk ${other} is in place already. The largest that is not is ${disk}.`
          : `Disk ${other} must end above disk ${disk}, so it would only have to move again.`,
      ),
    ),
  ]);
}

function predictPeg({ disk, from, to, blockers }: Call): Prediction | undefined {
  const spare = `peg ${thirdPeg(from, to) + 1}`;
  return predict(
    `Disk ${disk} must get to peg ${to + 1}. Where must ${disksText(blockers)} wait?`,
    [
      right(`Peg ${thirdPeg(from, to) + 1}`, `That clears both peg ${from + 1} and peg ${to + 1}.`),
      wrong(
        `Peg ${from + 1}`,
        `Disk ${disk} leaves from there, so nothing may lie on it. Only ${spare} is left.`,
      ),
      wrong(
        `Peg ${to + 1}`,
        `Disk ${disk} cannot land on a smaller disk, so that peg must be cleared. Only ${spare} is left.`,
      ),
    ],
  );
}
