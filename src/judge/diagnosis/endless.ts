import type { Observation } from '../../core/judging/black-box';
import type { Diagnosis } from '../../core/judging/diagnosis';
import { counted } from '../../core/text/words';
import type { Trial } from './laboratory';

/** A program that has not ended a tiny input in this time is taken never to. */
export const ENDLESS_SECONDS = 5;

const KIND = { id: 'never-ends', title: 'Never ends' };

export function neverEnds<Case>({ input, run }: Trial<Case>, startUp?: number): Diagnosis {
  const others =
    startUp === undefined ? '' : ` It ends simpler inputs in about ${startUp.toFixed(2)} s.`;
  return {
    ...KIND,
    message: `Your program does not ${verbOf(run)} even on a tiny input, which points to an endless loop rather than a slow method.`,
    evidence: `This input has only ${linesIn(input)}. ${run.message}${others}`,
  };
}

export function endlessRecursion<Case>({ input }: Trial<Case>): Diagnosis {
  return {
    ...KIND,
    message:
      "Your program's recursion does not end even on a tiny input: it calls itself until the stack is full.",
    evidence: `It overflows its stack on this input of ${linesIn(input)}, which calls for no depth at all.`,
  };
}

/** A stack that one huge array fills is not this. */
export function recursedTooDeep({ stderr }: Observation): boolean {
  return /RecursionError|StackOverflowError|StackOverflowException/.test(stderr);
}

function verbOf({ verdict }: Observation): string {
  return verdict === 'output limit' ? 'stop printing' : 'end';
}

function linesIn(input: string): string {
  return counted(input.split('\n').length - 1, 'line');
}
