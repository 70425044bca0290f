import { Analysis } from '../../language/analysis';
import { casesOf } from '../../language/generate';
import type { Judging } from '../../problems/common/judging/judging';
import { counted, grouped } from '../../base/text/words';

const MAX_LINES_SHOWN = 45;
const MAX_CHARACTERS_SHOWN = 1500;
const MAX_CASES_DESCRIBED = 3;

export function isLargeInput(input: string): boolean {
  return input.length > MAX_CHARACTERS_SHOWN || input.split('\n').length > MAX_LINES_SHOWN;
}

/** A valid input with its parts labelled; a large one is only described. */
export function inputInWords<Case>(judging: Judging<Case>, input: string): string {
  const { words, problem } = judging;
  const cases = casesOf(new Analysis(problem, input));
  if (isLargeInput(input)) {
    if (cases.length === 1) return `${words.summary(cases[0])}.`;
    const described = cases
      .slice(0, MAX_CASES_DESCRIBED)
      .map((found, at) => `${nameOf(at)}: ${words.summary(found)}.`);
    const more = cases.length - described.length;
    return [...described, ...(more > 0 ? [`And ${counted(more, 'more case')}.`] : [])].join('\n');
  }
  if (cases.length === 1) return words.labelled(cases[0]).join('\n');
  return cases
    .flatMap((found, at) => [nameOf(at), ...words.labelled(found).map((line) => `  ${line}`)])
    .join('\n');
}

export function solutionInWords<Case>(
  { words }: Judging<Case>,
  cases: readonly Case[],
  index: number,
): string {
  const heading = cases.length > 1 ? [`In ${nameOf(index).toLowerCase()}:`] : [];
  return [...heading, ...words.solution(cases[index])].join('\n');
}

function nameOf(index: number): string {
  return `Case ${grouped(index + 1)}`;
}
