import type { Answer, ProblemOf, Solution } from '../problems/common/definition';
import { CaseLoop } from '../problems/common/reading/case-loop';
import type { Count } from '../problems/common/reading/format';
import { Diagnostics } from '../base/text/diagnostics';
import type { Source } from '../base/text/source';
import type { Work } from '../base/work';
import { CaseTable } from './case-table';
import type { EarlierCases } from './earlier-cases';

/** How much text is read between two pauses. */
const BATCH_LENGTH = 1 << 14;
/** A shorter case is solved sooner than it is looked up. */
const WORTH_RECALLING = 200;

/** By then the cases have most likely lined up again. */
const RUN_AFTER_AN_EDIT = 64;

export interface ReadOptions {
  /** For callers that want only the output: an error ends the solving. */
  readonly forOutputOnly?: boolean;
  /** What need not be read or solved again. */
  readonly earlier?: EarlierCases;
}

export interface ReadInput {
  readonly count: Count | undefined;
  readonly cases: CaseTable;
  readonly diagnostics: Diagnostics;
  /** Of a problem's only case, whose output needs it again. */
  readonly solution: Solution | undefined;
}

/** Reads a text, and answers each of its cases. */
export function* readInput<Case>(
  problem: ProblemOf<Case>,
  source: Source,
  options: ReadOptions,
): Work<ReadInput> {
  const diagnostics = new Diagnostics();
  const cases = new CaseTable();
  const loop = new CaseLoop<Case, Answer>(problem, source, diagnostics);
  const earlier = problem.holdsManyCases ? options.earlier : undefined;
  let solution: Solution | undefined;

  /** Takes the loop past the last so many cases of the table. */
  function skip(count: number): void {
    if (count > 0) loop.skip(count, cases.span(cases.length - 1).end);
  }

  /** The hot loop, outside the generator. It stops for a case that needs a solution. */
  function readBatch(): 'paused' | 'unsolved' | 'over' {
    const { reader } = loop;
    for (const pauseAt = loop.ahead + BATCH_LENGTH; loop.ahead < pauseAt;) {
      // The last case is always read by itself, as what is left over may belong to it.
      if (earlier) skip(earlier.shareFrom(loop.ahead, loop.owed - 1, cases));
      const most = Math.min(loop.owed - 1, earlier ? RUN_AFTER_AN_EDIT : Infinity);
      const run = most > 0 ? reader.evenRunAt?.(loop.ahead, most) : undefined;
      if (run) {
        cases.addEven(run);
        skip(run.answers.length);
        continue;
      }
      if (!loop.next()) return 'over';

      const { start, end } = loop;
      let answer: Answer | undefined;
      if (loop.isReadable && !(options.forOutputOnly && diagnostics.errors > 0)) {
        if (end - start > WORTH_RECALLING) answer = earlier?.answerAt(start, end);
        answer ??= reader.quickAnswer?.();
        if (answer === undefined) return 'unsolved';
      }
      cases.add(start, end, answer, loop.isRemarkable);
    }
    return 'paused';
  }

  for (let state = readBatch(); state !== 'over'; state = readBatch()) {
    if (state === 'unsolved') {
      solution = problem.solve(loop.reader.current());
      cases.add(loop.start, loop.end, yield* solution.answer(), loop.isRemarkable);
    }
    yield loop.ahead / source.length;
  }
  const { count } = loop;
  return { count, cases, diagnostics, solution: problem.holdsManyCases ? undefined : solution };
}
