import type { Diagnosis } from '../../core/judging/diagnosis';
import { always, isRight } from '../../core/judging/experiment';
import { grouped } from '../../core/text/words';
import type { Laboratory, Trial } from './laboratory';

/** A program that leans on chance, as on the order of a Python set, seldom passes so many rounds. */
const ROUNDS = 5;

/** The last case is right alone and so are those before it, but together they fail. */
export async function findKeptState<Case>(
  lab: Laboratory<Case>,
  { cases, run }: Trial<Case>,
  isSmall: boolean,
): Promise<Diagnosis | undefined> {
  const last = cases.length - 1;
  if (last === 0) return undefined;
  // An answer that is missing or out of place is a fault of the output, not of what is remembered.
  if (run.verdict === 'wrong answer' && (run.fault !== 'value' || run.caseIndex !== last))
    return undefined;
  const isKept =
    isRight(await lab.run(cases.slice(0, last))) &&
    (await always(
      isSmall ? ROUNDS : 1,
      async () => isRight(await lab.run([cases[last]])) && !isRight(await lab.run(cases)),
    ));
  if (!isKept) return undefined;

  const [name, earlier] = [
    `Case ${grouped(last + 1)}`,
    last === 1 ? 'case 1' : 'the cases before it',
  ];
  const failure =
    run.verdict === 'wrong answer' ? 'gets a wrong answer' : `ends in a ${run.verdict}`;
  return {
    id: 'state-kept',
    title: 'Something survives from an earlier case',
    message: `${name} is right when run alone, so something survives from ${earlier}.`,
    evidence: `Run apart, both parts of this input are right. After ${earlier}, ${name.toLowerCase()} ${failure} every time.`,
    rule: 'Each case stands alone: it starts with nothing stored, and with all the lines of the last one read.',
  };
}
