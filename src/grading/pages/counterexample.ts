// A counterexample and its diagnosis, as the feedback and the report show them.
import type { Counterexample, Diagnosis } from '../../judge/results';
import { abridgedLines, listingsOf, showsRawInput } from '../../judge/wording';
import { block, html, Html } from './html';
import type { JudgeProblem } from '../../judge/problem';

const MAX_OUTPUT_LINES = 16;

/** A student reads of "your program"; a tutor, of "the program". */
export type Reader = 'student' | 'tutor';

/** How a host draws counterexamples, as marking knows no problem's pictures. */
export interface Illustrator {
  readonly style: string;
  /** HTML that needs only `style`; empty if there is nothing to draw. */
  markupOf(problem: JudgeProblem, counterexample: Counterexample, reader: Reader): string;
  /** A whole page that plays it; undefined if it is too large for one. */
  pageOf(problem: JudgeProblem, counterexample: Counterexample, name: string): string | undefined;
}

/** Who reads a page, and what draws its counterexamples. */
export interface Audience {
  readonly reader: Reader;
  readonly illustrator?: Illustrator;
}

export function diagnosisHtml({ message, evidence, rule }: Diagnosis, reader: Reader): Html {
  const said =
    reader === 'student'
      ? message
      : message
          .replace(/\bYour program\b/g, 'The program')
          .replace(/\byour program\b/g, 'the program');
  return html`<p class="lead">${said}</p>
    ${rule && html`<p class="aside">The rule: ${rule}</p>`}
    ${reader === 'student' && html`<p class="soft">${evidence}</p>`}`;
}

export function counterexampleHtml(
  problem: JudgeProblem,
  counterexample: Counterexample,
  { reader, illustrator }: Audience,
): Html {
  const markup =
    !counterexample.isWithheld && illustrator?.markupOf(problem, counterexample, reader);
  const { input, inputInWords, solutionInWords, result, lines } = counterexample;
  const { expected, actual } = listingsOf(result, MAX_OUTPUT_LINES);
  const whose = reader === 'student' ? 'Your' : "One program's";
  return html`${markup ? html`<div class="drawn">${new Html(markup)}</div>` : false}
    <div class="blocks">
      ${block('Input', inputInWords)}
      ${showsRawInput(counterexample) && block('The input, line by line', input)}
      ${block('A right output', expected)} ${block(`${whose} output`, actual || '(nothing)')}
    </div>
    <p>${result.message}</p>
    ${reader === 'student' && lines && html`<p class="aside">${lines.message}</p>`}
    <div class="blocks">
      ${block('Where the output ends', result.detail)} ${block('Why', solutionInWords)}
    </div>
    ${reader === 'student' && [block('Standard error', abridged(result.stderr)), inputToRun(counterexample)]}`;
}

export function isShownAsItIs(counterexample: Counterexample): boolean {
  const { input, inputInWords } = counterexample;
  return input.trimEnd() === inputInWords.trimEnd() || showsRawInput(counterexample);
}

/** The page holds a large input too, so that it stays one file wherever it is sent. */
function inputToRun(counterexample: Counterexample): Html | false {
  const { input, isLarge } = counterexample;
  if (isLarge) {
    const address = `data:text/plain;base64,${Buffer.from(input).toString('base64')}`;
    return html`<p>
      <a href="${address}" download="input.txt">Download that input</a>, to run your program on it.
    </p>`;
  }
  if (isShownAsItIs(counterexample)) return false;
  return html`<details>
    <summary>That input, to copy and run</summary>
    ${block('Standard input', input)}
  </details>`;
}

function abridged(output: string): string {
  return abridgedLines(output, MAX_OUTPUT_LINES).join('\n');
}
