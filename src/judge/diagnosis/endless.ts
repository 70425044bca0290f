import type { Observation } from '../../problems/common/judging/black-box';
import type { Diagnosis } from '../../problems/common/judging/diagnosis';
import type { Snare } from '../../problems/common/judging/experiment';
import { counted } from '../../base/text/words';
import { type Laboratory, type Trial, wasStopped } from './laboratory';

/** A program that has not ended a tiny input in this time, while others take none, is taken never to. */
export const ENDLESS_SECONDS = 3;

const KIND = { id: 'never-ends', title: 'Never ends' };

export function neverEnds<Case>({ input, run }: Trial<Case>, startUp?: number): Diagnosis {
  const others =
    startUp === undefined ? '' : ` It ends simpler inputs in about ${startUp.toFixed(2)} s.`;
  return {
    ...KIND,
    message: `Your program ${symptomOf(run)} even on a tiny input, which points to an endless loop rather than a slow method.`,
    evidence: `This input has only ${linesIn(input)}. ${run.message}${others}`,
  };
}

/** With no input that it does end, only endless printing tells a loop from a very long start. */
export function endsNothing<Case>(trivial: Trial<Case>): Diagnosis {
  const { input, run } = trivial;
  if (run.verdict === 'output limit') return neverEnds(trivial);
  return {
    ...KIND,
    title: 'Does not end in time',
    message:
      'Your program does not end in time even on the simplest input: it is in an endless loop, or does very long work whatever the input.',
    evidence: `This input has only ${linesIn(input)}. ${run.message}`,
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

/** What a tiny input has that the program loops on, if it ends the cases that lack it. */
export async function findSnare<Case>(
  lab: Laboratory<Case>,
  cases: readonly Case[],
): Promise<Snare<Case> | undefined> {
  const snare = cases.length === 1 ? lab.judging.diagnosing.snareIn?.(cases[0]) : undefined;
  if (!snare) return undefined;
  const run = await lab.run(snare.controls);
  return !wasStopped(run) && run.verdict !== 'runtime error' ? snare : undefined;
}

export function caughtIn<Case>(snare: Snare<Case> | undefined, loop: Diagnosis): Diagnosis {
  if (!snare) return loop;
  const others = counted(snare.controls.length - 1, 'other case');
  return {
    ...loop,
    message: `${loop.message} It is caught where ${snare.where}.`,
    evidence: `${loop.evidence} Without that, it ends this case and ${others}.`,
    rule: snare.rule,
  };
}

function symptomOf({ verdict }: Observation): string {
  if (verdict === 'memory limit') return 'fills the memory';
  return verdict === 'output limit' ? 'does not stop printing' : 'does not end';
}

function linesIn(input: string): string {
  return counted(input.split('\n').length - 1, 'line');
}
