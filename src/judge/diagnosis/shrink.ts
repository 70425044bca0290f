import type { Judging } from '../../problems/common/judging/judging';
import { withPartsRemoved } from '../../problems/common/judging/lists';

/**
 * Offers ever simpler inputs to `stillFails`; the last that it confirms is the simplest. Whole cases
 * go first, then parts of those that are left.
 */
export async function shrink<Case>(
  judging: Judging<Case>,
  failing: readonly Case[],
  stillFails: (cases: readonly Case[]) => Promise<boolean>,
): Promise<void> {
  const tried = new Set([judging.write(failing)]);
  async function adopt(candidate: readonly Case[]): Promise<boolean> {
    const input = judging.write(candidate);
    if (tried.has(input)) return false;
    tried.add(input);
    if (!(await stillFails(candidate))) return false;
    failing = candidate;
    return true;
  }

  // After a success, the search goes on from the same place in the new list of candidates: those
  // before it have only just been refused. It ends with a whole pass that finds nothing.
  for (let resumeAt = 0; ;) {
    let place = 0;
    const before = failing;
    for (const candidate of simplerInputs(judging, before)) {
      if (place >= resumeAt && (await adopt(candidate))) break;
      place++;
    }
    if (failing === before && resumeAt === 0) return;
    resumeAt = failing === before ? 0 : place;
  }
}

function* simplerInputs<Case>(judging: Judging<Case>, cases: readonly Case[]): Generator<Case[]> {
  yield* withPartsRemoved(cases);
  // Copies of a case change together, as it may be the repetition that a program trips on.
  const texts = cases.map((found) => judging.write([found]));
  for (const text of new Set(texts)) {
    for (const simpler of judging.simpler(cases[texts.indexOf(text)])) {
      yield cases.map((found, index) => (texts[index] === text ? simpler : found));
    }
  }
}
