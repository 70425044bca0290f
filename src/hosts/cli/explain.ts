// `solve --explain`. It is set up only when asked for, as it needs the judge's words for a case.
import { grouped } from '../../base/text/words';
import { UserError } from '../../base/user-error';
import type { Analysis } from '../../language/analysis';
import { judgingOf } from '../../problems/judging-registry';
import { EXIT } from './terminal';

const CHUNK = 1 << 16;
/** A case of more text than this is described, not written out. */
const LONGEST_LABELLED = 1000;

/** Each case of an input without errors, with its steps and the reason for its answer, in chunks. */
export function* explanationInWords(analysis: Analysis): Generator<string> {
  let text = '';
  for (let index = 0; index < analysis.cases.length; index++) {
    text += `${index > 0 ? '\n' : ''}Case ${grouped(index + 1)}: ${answerInWords(analysis, index)}\n`;
    for (const line of linesOn(analysis, index)) {
      text += `  ${line}\n`;
      if (text.length < CHUNK) continue;
      yield text;
      text = '';
    }
  }
  yield text;
}

function answerInWords(analysis: Analysis, index: number): string {
  const answer = analysis.cases.answer(index) ?? '';
  return analysis.problem.describe(analysis.caseAt(index), answer).answer;
}

/** A case that is past the limit for explaining still has its answer. */
function* linesOn(analysis: Analysis, index: number): Generator<string> {
  const { words } = judgingOf(analysis.problem.id);
  const input = analysis.caseAt(index);
  const { start, end } = analysis.cases.span(index);
  yield* end - start > LONGEST_LABELLED ? [`${words.summary(input)}.`] : words.labelled(input);
  try {
    yield* words.solution(input);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    process.exitCode = EXIT.refused;
    yield error.message;
  }
}
