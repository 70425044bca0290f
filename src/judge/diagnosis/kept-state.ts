import { counted, grouped } from '../../base/text/words';
import { answersIn } from '../output';
import { always } from '../problem';
import { type Diagnosis, isRight } from '../results';
import type { Probe, ProbeRunner } from './probe-runner';

/** A program that leans on chance, as on the order of a Python set, seldom passes so many rounds. */
const ROUNDS = 5;
const PROBES_REORDERED = 40;

const KIND = {
  id: 'state-kept',
  title: 'Something survives from an earlier case',
  rule: 'Each case stands alone: it starts with nothing stored, and with all the lines of the last one read.',
};

/** The last case is right alone and so are those before it, but together they fail. */
export async function findKeptState(
  prober: ProbeRunner,
  { cases, run }: Probe,
  isSmall: boolean,
): Promise<Diagnosis | undefined> {
  const last = cases.length - 1;
  if (last === 0) return undefined;
  // An answer that is missing or out of place is a fault of the output, not of what is remembered.
  if (run.verdict === 'wrong answer' && (run.fault !== 'value' || run.caseIndex !== last))
    return undefined;
  const isKept =
    isRight(await prober.run(cases.slice(0, last))) &&
    (await always(
      isSmall ? ROUNDS : 1,
      async () => isRight(await prober.run([cases[last]])) && !isRight(await prober.run(cases)),
    ));
  if (!isKept) return undefined;
  // What a case writes past the end of an array can harm the next, though nothing is kept on purpose.
  for (const each of isSmall ? cases : cases.slice(-2))
    if (await prober.overrunsAnArray(prober.inputOf([each]))) return undefined;

  const name = `Case ${grouped(last + 1)}`;
  const earlier = last === 1 ? 'case 1' : 'the cases before it';
  const failure =
    run.verdict === 'wrong answer' ? 'gets a wrong answer' : `ends in a ${run.verdict}`;
  return {
    ...KIND,
    message: `${name} is right when run alone, so something survives from ${earlier}.`,
    evidence: `Run apart, both parts of this input are right. After ${earlier}, ${name.toLowerCase()} ${failure} every time.`,
  };
}

/** For a program that is wrong on single cases too: an answer, right or not, changes with what came before. */
export async function findChangingAnswer(
  prober: ProbeRunner,
  allProbes: readonly string[],
): Promise<Diagnosis | undefined> {
  const answersTo = async (cases: readonly string[]): Promise<number[]> =>
    answersIn((await prober.run(cases)).actualOutput, cases.length) ?? [];
  const probes = allProbes.slice(0, PROBES_REORDERED);
  if (await prober.overrunsAnArray(prober.inputOf(probes))) return undefined;
  const forwards = await answersTo(probes);
  const backwards = (await answersTo(probes.toReversed())).toReversed();
  const at = forwards.findLastIndex((answer, index) => answer !== backwards[index]);
  if (at < 1 || backwards.length === 0) return undefined;
  // In both orders, each probe's answer is printed one case late.
  if (forwards.slice(2).join() === backwards.slice(0, -2).join())
    return new Set(forwards).size > 2 ? answersLate(probes.length) : undefined;

  const alone = (await answersTo([probes[at]])).at(0);
  if (alone === undefined || alone === forwards[at]) return undefined;
  // Answers that are merely printed out of order do not stay put when later cases are dropped.
  const upToIt = forwards.slice(0, at + 1).join();
  const isSteady = async (): Promise<boolean> =>
    (await answersTo(probes.slice(0, at + 1))).join() === upToIt &&
    (await answersTo([probes[at]])).at(0) === alone;
  const staysPut = (await answersTo(probes.slice(0, at))).join() === forwards.slice(0, at).join();
  if (!staysPut || !(await always(ROUNDS, isSteady))) return undefined;
  return {
    ...KIND,
    message:
      "Your program's answer to a case depends on the cases before it, so something survives from them. It also fails this case alone.",
    evidence: `To one probe it answers ${alone} when that is run alone, and ${forwards[at]} after ${counted(at, 'other case')}, every time.`,
  };
}

function answersLate(probes: number): Diagnosis {
  return {
    id: 'answers-late',
    title: 'Answers come one case late',
    message:
      "Your program's answers come one case late, as when it takes what is left of the first line, after the number, for a case.",
    evidence: `On ${counted(probes, 'probe')}, run in one order and then in the other, each answer went with the case before it.`,
    rule: 'The number of cases has a line to itself, and the first case starts on the next.',
  };
}
