// The report's figures and tables: the spread of marks, each task's passes, the students, and the notes.
import { counted } from '../../base/text/words';
import { isFailure, type Report } from '../../judge/results';
import { meanOf, NOT_MARKED, type StudentResult, type TaskResult, totalsOf } from '../marks';
import type { Note } from '../request';
import { rounded, sumOf } from '../scheme';
import type { Task } from '../tasks';
import { html, type Html, link, toneOf } from './html';

const TALLEST_REM = 7.5;
const MAX_BARS = 11;

/** A student's files among the results. */
export interface StudentFiles {
  readonly feedback?: string;
  /** For each task, the source that was marked. */
  readonly sources: readonly (string | undefined)[];
}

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

export function bar(share: number): Html {
  return html`<span class="bar"><i style="width: ${Math.round(100 * share)}%"></i></span>`;
}

export function table(titles: readonly string[], rows: readonly Html[]): Html {
  return html`<table>
    <thead>
      <tr>
        ${titles.map((title) => html`<th scope="col">${title}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${rows}
    </tbody>
  </table>`;
}

export function spreadOf(results: readonly StudentResult[], tasks: readonly Task[]): Html {
  const rows = tasks.map((task, at) =>
    taskRow(
      task,
      results.map((result) => result.tasks[at]),
    ),
  );
  return html`<div class="overview">
    <div class="card">${histogram(totalsOf(results), sumOf(tasks.map(({ marks }) => marks)))}</div>
    <div class="card">
      <h3>Tasks</h3>
      ${table(['Task', 'Full marks', 'No file', 'Tests passed'], rows)}
      <p class="soft">
        "Tests passed" is the mean over the students who handed in a file for the task.
      </p>
    </div>
  </div>`;
}

/** A bar stands for the totals from its label up to the next one. */
function histogram(totals: readonly number[], outOf: number): Html {
  const wholes = Array.from({ length: Math.floor(outOf) + 1 }, (_, at) => at);
  const exact = [...new Set([...wholes, ...totals, outOf])].sort((a, b) => a - b);
  const tenths = Array.from({ length: MAX_BARS }, (_, at) =>
    rounded((outOf * at) / (MAX_BARS - 1)),
  );
  const starts = [exact, wholes].find(({ length }) => length <= MAX_BARS) ?? tenths;
  const bins = starts.map((start, at) => {
    const inside = totals.filter(
      (total) => total >= start && total < (starts.at(at + 1) ?? Infinity),
    );
    return {
      label: inside.some((total) => total > start) ? `${start}+` : `${start}`,
      count: inside.length,
    };
  });
  const tallest = Math.max(1, ...bins.map(({ count }) => count));
  const middle = totals.slice((totals.length - 1) >> 1, (totals.length >> 1) + 1);
  const bars = bins.map(({ label, count }) => {
    const height = ((TALLEST_REM * count) / tallest).toFixed(2);
    return html`<li aria-label="${counted(count, 'student')} with a total of ${label}">
      <span class="soft">${count}</span><i style="height: ${height}rem"></i><b>${label}</b>
    </li>`;
  });
  return html`<div class="head">
      <h3>Students by total</h3>
      <span class="soft"
        >${totals.length > 0 && `mean ${meanOf(totals)}, median ${meanOf(middle)}`}</span
      >
    </div>
    <ol class="spread">
      ${bars}
    </ol>`;
}

function taskRow(task: Task, results: readonly TaskResult[]): Html {
  const marked = results.filter(({ marks }) => marks !== undefined);
  const full = marked.filter(({ marks }) => marks === task.marks).length;
  const mean = meanOf(marked.flatMap(({ report }) => (report ? 100 * passedShare(report) : [])));
  return html`<tr>
    <th scope="row" class="tight">${task.name}</th>
    <td class="tight">${full} of ${marked.length} ${bar(full / Math.max(1, marked.length))}</td>
    <td>${marked.filter(({ hasNoFile }) => hasNoFile).length}</td>
    <td>${mean === undefined ? '–' : `${Math.round(mean)}%`}</td>
  </tr>`;
}

function passedShare({ tests }: Report): number {
  return tests.filter((test) => !isFailure(test)).length / Math.max(1, tests.length);
}

export function studentTable(
  results: readonly StudentResult[],
  tasks: readonly Task[],
  files: readonly StudentFiles[],
): Html {
  const head = (title: string): Html => html`<th scope="col"><button>${title}</button></th>`;
  const rows = results.map(({ student, tasks: marked, total, isLate, adjustment }, at) => {
    const { feedback, sources } = files[at];
    return html`<tr>
      <th scope="row">
        ${feedback ? link(feedback, student.name) : html`<bdi>${student.name}</bdi>`}
      </th>
      <td><bdi>${student.id}</bdi></td>
      ${marked.map((result, column) => taskCell(result, sources[column]))}
      <td data-rank="${total ?? -1}">
        <b>${total ?? NOT_MARKED}</b>
        ${total !== sumOf(marked.map(({ marks = 0 }) => marks)) && adjustment && html`<small>${adjustment}</small>`}
      </td>
      <td class="warn">${isLate && 'late'}</td>
    </tr>`;
  });
  return html`<div class="card scroll" role="group" aria-label="Table of students" tabindex="0">
    <table id="students">
      <thead>
        <tr>
          <th scope="col" aria-sort="ascending"><button>Student</button></th>
          ${['ID', ...tasks.map(({ name }) => name), 'Total', 'Late'].map(head)}
        </tr>
      </thead>
      <tbody>
        ${rows}
      </tbody>
    </table>
  </div>`;
}

/** Ranked by the marks, and then by the share of tests passed. */
function taskCell(
  { report, marks, basis, answer, hasNoFile, isOverridden }: TaskResult,
  source?: string,
): Html {
  const file = source && answer && html`<small>${link(source, answer.path)}</small>`;
  if (marks === undefined)
    return html`<td data-rank="-2"><b class="warn">${NOT_MARKED}</b>${file}</td>`;
  if (hasNoFile && !isOverridden)
    return html`<td data-rank="-1"><b>0</b> <span class="soft">no file</span></td>`;
  const diagnosis = report?.counterexample?.diagnosis;
  const isPlain = !isOverridden && (report?.verdict === 'accepted' || report?.compileError);
  return html`<td data-rank="${1000 * marks + (report ? passedShare(report) : 0)}">
    <b>${marks}</b>
    ${report && html`<span class="${toneOf(report.verdict)}">${report.verdict}</span>`}
    ${!isPlain && html`<small>${basis}</small>`}
    ${diagnosis && html`<small>${diagnosis.title}</small>`} ${file}
  </td>`;
}

/** `title` heads the column of messages. */
export function noteTable(notes: readonly Note[], title: string): Html {
  const hasFiles = notes.some(({ file }) => file);
  const rows = notes.map(
    ({ student, file, message }) =>
      html`<tr>
        <td class="tight"><bdi>${student?.name}</bdi></td>
        <td><bdi>${student?.id}</bdi></td>
        ${hasFiles && html`<td><bdi>${file}</bdi></td>`}
        <td>${message}</td>
      </tr>`,
  );
  return html`<div class="card scroll">
    ${table(['Student', 'ID', ...(hasFiles ? ['File'] : []), title], rows)}
  </div>`;
}
