// The report's sortable table of students.
import { shareOf } from '../judgement';
import { NOT_MARKED, type StudentResult, type TaskResult } from '../results';
import type { Scheme } from '../scheme';
import { type Html, html } from './html';
import { shareInWords, toneOf } from './parts';

/** Sorts by a cell's `data-rank`, or else its text. In VS Code, it also asks for links to be opened. */
export const TABLE_SCRIPT = `
const body = document.querySelector('#students tbody');
const heads = [...document.querySelectorAll('#students thead th')];
const { compare } = new Intl.Collator(undefined, { numeric: true });
heads.forEach((head, column) => head.addEventListener('click', () => {
  const sign = head.getAttribute('aria-sort') === 'ascending' ? -1 : 1;
  heads.forEach((each) => each.removeAttribute('aria-sort'));
  head.setAttribute('aria-sort', sign > 0 ? 'ascending' : 'descending');
  const order = (a, b) => a.dataset.rank ? a.dataset.rank - b.dataset.rank : compare(a.textContent, b.textContent);
  body.append(...[...body.rows].sort((a, b) => sign * order(a.cells[column], b.cells[column])));
}));
const editor = globalThis.acquireVsCodeApi?.();
if (editor) document.addEventListener('click', (event) => {
  const file = event.target.closest('a')?.dataset.file;
  if (!file) return;
  event.preventDefault();
  event.stopPropagation();
  editor.postMessage(file);
}, true);
`;

/** To a file among the results. */
export function link(file: string, text: string): Html {
  return html`<a href="${encodeURI(file)}" data-file="${file}"><bdi>${text}</bdi></a>`;
}

export function studentTable(
  results: readonly StudentResult[],
  scheme: Scheme,
  feedbackFiles: readonly string[],
): Html {
  const head = (title: string): Html => html`<th scope="col"><button>${title}</button></th>`;
  const rows = results.map(
    ({ student, tasks, total }, at) =>
      html`<tr>
        <th scope="row">${link(feedbackFiles[at], student.name)}</th>
        <td><bdi>${student.id}</bdi></td>
        ${tasks.map(taskCell)}
        <td data-rank="${total ?? -1}"><b>${total ?? NOT_MARKED}</b></td>
        <td class="warn">${student.isLate && 'late'}</td>
      </tr>`,
  );
  return html`<div class="card scroll" role="group" aria-label="Table of students" tabindex="0">
    <table id="students">
      <thead>
        <tr>
          <th scope="col" aria-sort="ascending"><button>Student</button></th>
          ${['ID', ...scheme.map(({ name }) => name), 'Total', 'Late'].map(head)}
        </tr>
      </thead>
      <tbody>
        ${rows}
      </tbody>
    </table>
  </div>`;
}

/** Ranked by the share of tests passed, which is 1 just when the marks are earned. */
function taskCell({ judgement, marks }: TaskResult): Html {
  if (marks === undefined) return html`<td data-rank="-2"><b class="warn">${NOT_MARKED}</b></td>`;
  if (!judgement) return html`<td data-rank="-1"><b>0</b> <span class="soft">no file</span></td>`;
  const { verdict, example } = judgement;
  const { passed, ran } = shareOf(judgement);
  return html`<td data-rank="${passed / Math.max(1, ran)}">
    <b>${marks}</b> <span class="${toneOf(verdict)}">${verdict}</span>
    <small>${shareInWords(judgement)}</small>
    ${example?.diagnosis && html`<small>${example.diagnosis.title}</small>`}
  </td>`;
}
