import { counted } from '../../base/text/words';
import { infoOf } from '../../problems/catalog';
import { titleOf } from '../../problems/tasks';
import type { Example, Judgement } from '../judgement';
import type { MarkRequest } from '../request';
import { NOT_MARKED, type StudentResult, type TaskResult } from '../results';
import { totalOf } from '../scheme';
import { html, type Html, page } from './html';
import { block, counterexampleOf, diagnosisOf, shareInWords, toneOf } from './parts';
import { COMMON_STYLE } from './style';
// One student's page. It is made from that student's result alone.

const MAX_NOTES = 20;
const MAX_TESTS = 100;

export function feedbackPage(
  { student, tasks, total, notes }: StudentResult,
  { scheme, limits }: Pick<MarkRequest, 'scheme' | 'limits'>,
): string {
  const others = notes
    .slice(0, MAX_NOTES)
    .map(({ file, message }) => html`<p><b>${file}</b>: ${message}</p>`);
  const body = html`<div class="head">
      <h1>Feedback for <bdi>${student.name}</bdi></h1>
      <p class="lead">
        ${total === undefined ? 'Not fully marked yet' : `Total: ${total} of ${totalOf(scheme)}`}
      </p>
    </div>
    <p class="soft">
      A task earns its marks when it passes all its tests, each within ${limits.seconds} s.
      ${student.isLate && 'This was handed in late; the marks here take no account of that.'}
    </p>
    ${tasks.map(taskCard)}
    ${
      others.length > 0 &&
      html`<h2>Your other files</h2>
        ${others} ${notes.length > MAX_NOTES && html`<p>And ${notes.length - MAX_NOTES} more.</p>`}`
    }`;
  return page(`Feedback for ${student.name}`, COMMON_STYLE, body);
}

function taskCard(result: TaskResult): Html {
  const { task, file, judgement, marks } = result;
  const earned = marks === undefined ? NOT_MARKED : `${marks} of ${counted(task.marks, 'mark')}`;
  const unjudged =
    file === undefined
      ? `No program for this task was found. It should have a name such as ${task.name}.py.`
      : `${file} could not be marked yet, through no fault of yours.`;
  return html`<section class="card">
    <div class="head">
      <h2>${task.name} <small>${titleOf(infoOf(task.problem), task)}</small></h2>
      <b class="${marks === undefined ? 'warn' : toneOf(judgement?.verdict ?? 'missing')}"
        >${earned}</b
      >
    </div>
    ${judgement ? account(result, judgement) : html`<p>${unjudged}</p>`}
  </section>`;
}

function account({ file, judgedWith }: TaskResult, judgement: Judgement): Html {
  const { verdict, compilerOutput, warnings, example, tests } = judgement;
  const share = shareInWords(judgement);
  const rows = tests.slice(0, MAX_TESTS).map(
    ({ name, verdict, message }) =>
      html`<tr>
        <th scope="row">${name}</th>
        <td class="tight ${toneOf(verdict)}">${verdict}</td>
        <td>${message}</td>
      </tr>`,
  );
  return html`<p>
      <bdi>${file}</bdi>: <b class="${toneOf(verdict)}">${verdict}</b>.
      ${share && `It passed ${share}.`}
      ${judgedWith && `Any reasons and warnings are under ${judgedWith.name}, which has the same program.`}
    </p>
    ${block('The compiler said', compilerOutput)} ${example && explanation(example)}
    ${warnings.map(({ message }) => html`<p class="aside warning"><b class="warn">Warning:</b> ${message}</p>`)}
    ${
      rows.length > 0 &&
      html`<details>
        <summary>
          ${tests.length > MAX_TESTS ? `The first ${MAX_TESTS} tests` : 'Every test'}
        </summary>
        <table>
          <tbody>
            ${rows}
          </tbody>
        </table>
      </details>`
    }`;
}

function explanation(example: Example): Html {
  const { diagnosis, stderr, isLarge, input } = example;
  return html`${diagnosisOf(example)}
    ${diagnosis && html`<p class="soft">${diagnosis.evidence}</p>`}
    <h3>The smallest failing input found</h3>
    ${counterexampleOf(example, 'Your')} ${block('Standard error', stderr)}
    ${
      !isLarge &&
      html`<details>
        <summary>That input, to copy and run</summary>
        ${block('Standard input', input)}
      </details>`
    }`;
}
