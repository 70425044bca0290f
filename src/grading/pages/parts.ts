// What the feedback and the report both show.
import { counted } from '../../base/text/words';
import { type Example, type Judgement, shareOf } from '../judgement';
import { type Html, html } from './html';

/** Nothing at all for an empty text. */
export function block(title: string, text: string | undefined): Html | false {
  if (!text) return false;
  // A browser drops a line break that opens a <pre>, so one that the program printed needs another.
  const shown = text.startsWith('\n') ? `\n${text}` : text;
  return html`<figure>
    <figcaption>${title}</figcaption>
    <pre>${shown.trimEnd()}</pre>
  </figure>`;
}

export function diagnosisOf(example: Example, message = example.diagnosis?.message): Html | false {
  const { diagnosis } = example;
  if (!diagnosis) return false;
  return html`<p class="lead">${message}</p>
    ${diagnosis.rule && html`<p class="aside">The rule: ${diagnosis.rule}</p>`}`;
}

/** `whose` is "Your" or "Their". */
export function counterexampleOf(example: Example, whose: string): Html {
  return html`<div class="blocks">
      ${block('Input', example.inputInWords)} ${block('A right output', example.expected)}
      ${block(`${whose} output`, example.actual || '(nothing)')}
    </div>
    <p>${example.message}</p>
    <div class="blocks">${block('Why', example.solutionInWords)}</div>`;
}

/** "12 of 15 tests"; empty if none ran. */
export function shareInWords(judgement: Judgement): string {
  const { passed, ran } = shareOf(judgement);
  return ran === 0 ? '' : `${passed} of ${counted(ran, 'test')}`;
}

export function toneOf(verdict: string): string {
  return verdict === 'accepted' ? 'good' : verdict === 'skipped' ? 'soft' : 'bad';
}
