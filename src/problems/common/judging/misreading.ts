import { counted, grouped } from '../../../base/text/words';
import type { Reply } from '../../../judge/problem';
import type { Contrast, Diagnosis } from '../../../judge/results';

/** Agreement on fewer probes that tell a misreading from the task could be chance. */
export const MIN_TELLING = 8;

/** A wrong idea of the task, in words. */
export interface Belief {
  readonly id: string;
  readonly title: string;
  /** Completes "Your program answers as if …". */
  readonly asIf: string;
  readonly rule: string;
}

export interface Misreading<Case> extends Belief {
  answer(found: Case): number;
}

/** How many probes were set and answered, and on how many of those the belief shows. */
export interface Tally {
  readonly asked: number;
  readonly answered: number;
  readonly telling: number;
}

/**
 * The first misreading that gives every one of the program's answers. There is none unless all that
 * do are forms of one mistake.
 */
export function soleFit<Case, Candidate extends Misreading<Case>>(
  candidates: readonly Candidate[],
  replies: readonly Reply<Case>[],
): Candidate | undefined {
  const fits = candidates.filter((each) =>
    replies.every(({ probe, answer }) => each.answer(probe) === answer),
  );
  return fits.every(({ id }) => id === fits[0].id) ? fits.at(0) : undefined;
}

/** "all 400 probes", or "all 380 probes that it finished, of 400". */
export function allProbes({ asked, answered }: Omit<Tally, 'telling'>): string {
  const all = `all ${counted(answered, 'probe')}`;
  return answered === asked ? all : `${all} that it finished (of ${grouped(asked)})`;
}

export function agreementOn(tally: Tally): string {
  return (
    `On ${allProbes(tally)} it gave the answer that this reading gives, ` +
    `and on ${grouped(tally.telling)} of them that is not the right answer.`
  );
}

export function diagnosisOf(
  { id, title, asIf, rule }: Belief,
  evidence: string,
  contrast?: Contrast,
): Diagnosis {
  return { id, title, message: `Your program answers as if ${asIf}.`, evidence, rule, contrast };
}

/** Two mistakes at once go by the name of the first. */
export function bothOf(first: Belief, second: Belief): Belief {
  return {
    id: first.id,
    title: first.title,
    asIf: `${first.asIf}, and also as if ${second.asIf}`,
    rule: first.rule === second.rule ? first.rule : `${first.rule} ${second.rule}`,
  };
}
