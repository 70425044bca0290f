// Ranks the places in a program by the evidence that its fault is there.
import { countBy, maxBy, sumBy, uniqBy } from 'es-toolkit';
import { lineAt } from '../../base/text/lines';
import { counted, grouped } from '../../base/text/words';
import { isFailure, type Place, type RunResult } from '../results';
import type { Experiment, Outcome } from './experiment';
import { type Change, type ChangeKind, KINDS } from './changes';
import { PRINTS } from './literals';
import type { Mutant } from './mutants';
import type { ParsedProgram } from './sites';

export const MAX_PLACES = 3;
/** Below this, a change is as likely to have mended an input by luck. */
const LEAST_SCORE = 0.15;
const LEAST_GAIN = 0.05;

/** Something that points at a place, and how strongly, from 0 to about 1. */
export interface Lead extends Place {
  readonly score: number;
  /** The kind of fault, where a change of this kind cures the program, or the compiler names it. */
  readonly kind?: ChangeKind;
}

/** The best lead on each line, the best first. Leads that agree add to one another. */
export function rankLeads(leads: readonly Lead[]): Lead[] {
  const strong = leads
    .filter(({ score }) => score >= LEAST_SCORE)
    .sort((a, b) => b.score - a.score);
  return uniqBy(strong, ({ line }) => line)
    .map((best) => {
      const agreeing =
        strong.filter(({ line, score }) => line === best.line && score > 0.7 * best.score).length -
        1;
      return { ...best, score: best.score * (1 + 0.015 * Math.log1p(agreeing)) };
    })
    .sort((a, b) => b.score - a.score);
}

/** `isOfForm`: the output has the right values, in the wrong form. */
export function leadsOf(experiment: Experiment, parsed: ParsedProgram, isOfForm = false): Lead[] {
  const { text } = parsed;
  const isCured = experiment.outcomes.some(({ isCure }) => isCure);
  // Beside a change that mends the program, weaker evidence would only distract.
  const leads = experiment.outcomes
    .filter(({ sure }) => !isCured || sure.mended >= sure.unmended)
    .flatMap((outcome) => mendingLeads(outcome, text));
  leads.push(...silenceLeads(experiment, parsed));
  if (isCured) return leads;
  return [
    ...leads,
    ...coverageLeads(experiment, text),
    ...nearerMutants(experiment).map(({ mutant, gain }) => ({
      ...spanOf(text, mutant),
      score: (0.15 + 0.25 * gain) * weightOf(mutant),
      message: `One small change to this ${KINDS[mutant.kind].place} brings your output nearer to the answer.`,
    })),
    ...printingLeads(experiment, text, isOfForm),
  ];
}

/** Those that mend some inputs, and then those that only come nearer to an answer. */
export function helpfulMutants(experiment: Experiment): Mutant[] {
  const mending = experiment.outcomes
    .filter(({ changes, sure }) => changes.length === 1 && sure.broken === 0)
    .map((outcome) => ({ mutant: outcome.changes[0] as Mutant, gain: 0.5 + meritOf(outcome) }));
  return [...mending, ...nearerMutants(experiment)]
    .sort((a, b) => b.gain * weightOf(b.mutant) - a.gain * weightOf(a.mutant))
    .map(({ mutant }) => mutant);
}

/** A lead on a whole line. */
export function lineLead(text: string, line: number, score: number, message: string): Lead {
  const own = text.split('\n')[line - 1] ?? '';
  return { line, column: own.search(/\S|$/) + 1, length: own.trim().length, score, message };
}

function mendingLeads(outcome: Outcome, text: string): Lead[] {
  const { changes, isCure } = outcome;
  const others = changes.length === 2 ? 'one elsewhere' : `${changes.length - 1} like it`;
  return changes.slice(0, 2 * MAX_PLACES).map((change, at) => {
    const subject = `One small change to this ${KINDS[change.kind].place}${changes.length > 1 ? `, with ${others},` : ''}`;
    // Of several changes made at once, any one may be the one that counts.
    const share = changes.length === 1 ? 1 : 0.93 - 0.005 * at;
    return {
      ...spanOf(text, change),
      score: share * meritOf(outcome) * weightOf(change),
      message: `${subject} makes your program right on ${effectOf(outcome)}.`,
      change: `${text.slice(change.from, change.to)} → ${change.by.trim() || '(nothing)'}`,
      kind: isCure ? change.kind : undefined,
    };
  });
}

function weightOf({ kind }: Change): number {
  return 0.7 + 0.3 * KINDS[kind].likelihood;
}

/** 1 for a change that mends every failure and breaks nothing. */
function meritOf({ sure, doubtful, isCure }: Outcome): number {
  if (isCure) {
    const wrong = doubtful.broken + (doubtful.unmended + sure.unmended) / 2;
    const tried = sure.unmended + doubtful.mended + doubtful.kept + doubtful.stillFailing.length;
    return 1 - (0.15 * wrong) / (1 + tried) - 0.02 * doubtful.broken;
  }
  const mending = sure.mended / (sure.mended + sure.unmended);
  const keeping = sure.broken === 0 ? 1 : (0.7 * sure.kept + 0.3) / (sure.kept + sure.broken + 1);
  return (0.25 + 0.5 * mending) * keeping;
}

function effectOf({ sure, doubtful, isCure }: Outcome): string {
  if (isCure) {
    const right = sumBy([sure, doubtful], ({ mended, kept }) => mended + kept);
    const wrong = sure.stillFailing.length + doubtful.stillFailing.length;
    if (wrong > 0)
      return `${grouped(right)} of ${grouped(right + wrong)} inputs, and the rest may not be allowed`;
    return right === 1 ? 'this input' : `all ${grouped(right)} inputs that were tried`;
  }
  const failed = counted(sure.mended + sure.unmended, 'input');
  return sure.broken === 0
    ? `${grouped(sure.mended)} of ${failed} that it had failed`
    : `${grouped(sure.mended)} of ${failed} that it had failed, though wrong on some that it had passed`;
}

/** `gain` is the share of the way from the program's own output to the answer. */
function nearerMutants({ misses, failing }: Experiment): { mutant: Mutant; gain: number }[] {
  const own = failing.find(({ sitesRun }) => sitesRun.size > 0);
  const before = own ? nearnessOf(own.result) : 1;
  return [...misses]
    .map(([mutant, result]) => ({ mutant, gain: (nearnessOf(result) - before) / (1 - before) }))
    .filter(({ gain, mutant }) => gain >= LEAST_GAIN && KINDS[mutant.kind].likelihood > 0.5);
}

/** From 0 to 1: whether it ends well, how long it starts as the answer does, and how many of its words it has. */
function nearnessOf({ verdict, actualOutput, expectedOutput }: RunResult): number {
  const [got, wanted] = [actualOutput, expectedOutput].map((text) =>
    text.slice(0, 2000).split(/\s+/),
  );
  const left = countBy(wanted, (word) => `=${word}`);
  const shared = got.filter((word) => left[`=${word}`]-- > 0).length;
  const start = got.findIndex((word, at) => word !== wanted[at]);
  const words = Math.max(got.length, wanted.length);
  return (
    (verdict.startsWith('wrong') ? 0.2 : 0) +
    (0.35 * (shared + (start < 0 ? got.length : start))) / words
  );
}

function coverageLeads({ observations, failing }: Experiment, text: string): Lead[] {
  const passing = observations.filter(({ result }) => !isFailure(result));
  const sites = [...failing[0].sitesRun].filter(
    (site) =>
      failing.every(({ sitesRun }) => sitesRun.has(site)) &&
      !passing.some(({ sitesRun }) => sitesRun.has(site)),
  );
  if (passing.length < 3 || sites.length > MAX_PLACES) return [];
  const message = `This line runs on every failing input, and on none of ${grouped(passing.length)} that pass.`;
  return sites.map(({ line }) => lineLead(text, line, 0.33, message));
}

/** Finds the statement that printed the first wrong character, by where the output changes when each is removed. */
function printingLeads({ misses, failing }: Experiment, text: string, isOfForm: boolean): Lead[] {
  // A program with one such statement need not be told which printed a wrong value.
  if (!isOfForm && (text.match(PRINTS) ?? []).length < 2) return [];
  const { actualOutput, expectedOutput, verdict } = failing[0].result;
  const wrongAt = commonStart(actualOutput, expectedOutput);
  const partsAt = (without: RunResult): number =>
    commonStart(`${without.actualOutput}\n`, `${actualOutput}\n`);
  const candidates = [...misses].filter(([{ kind, site }, without]) => {
    const prints = text.slice(site.from, site.to).search(PRINTS) >= 0;
    return (
      kind === 'extra-statement' &&
      prints &&
      without.actualOutput !== actualOutput &&
      partsAt(without) <= wrongAt
    );
  });
  const [last] = maxBy(candidates, ([, without]) => partsAt(without)) ?? [];
  if (!last || !verdict.startsWith('wrong') || (!isOfForm && wrongAt === actualOutput.length))
    return [];
  return [
    {
      ...spanOf(text, last),
      score: isOfForm ? 0.6 : 0.17,
      message: 'This statement printed the first wrong part of the output.',
    },
  ];
}

/** A program that prints nothing mostly lacks a case, whose place is after its last. */
function silenceLeads(
  { failing: [{ result, sitesRun }] }: Experiment,
  { text, sites }: ParsedProgram,
): Lead[] {
  const last = sites.findLast(({ from, to }) => text.slice(from, to).search(PRINTS) >= 0);
  const isSilent = result.verdict === 'wrong answer' && result.actualOutput === '';
  if (!isSilent || !last || sitesRun.size === 0 || sitesRun.has(last)) return [];
  const message = 'This is your last statement that prints, and a failing input does not reach it.';
  return [lineLead(text, last.line, 0.3, message)];
}

function spanOf(text: string, { from, to }: Change): Pick<Place, 'line' | 'column' | 'length'> {
  const start = text.lastIndexOf('\n', from - 1) + 1;
  return {
    line: lineAt(text, from),
    column: from - start + 1,
    length: Math.max(1, text.slice(from, to).split('\n')[0].length),
  };
}

function commonStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}
