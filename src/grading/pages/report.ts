import path from 'node:path';
import { DEFAULT_SEED } from '../../base/random';
import { counted } from '../../base/text/words';
import { infoOf } from '../../problems/catalog';
import type { Mistake } from '../mistakes';
import type { Note } from '../note';
import type { MarkRequest } from '../request';
import { type StudentResult, unmarkedIn } from '../results';
import { totalOf } from '../scheme';
import { html, type Html, page } from './html';
import { block, counterexampleOf, diagnosisOf } from './parts';
import { bar, spreadOf } from './spread';
import { REPORT_STYLE } from './style';
import { link, studentTable, TABLE_SCRIPT } from './table';
// The tutor's page. No name shows above the table of students, so its top can go on a projector.

export interface ClassReport {
  readonly request: MarkRequest;
  readonly results: readonly StudentResult[];
  readonly mistakes: readonly Mistake[];
  readonly notes: readonly Note[];
  /** One for each result. */
  readonly feedbackFiles: readonly string[];
  /** One for each mistake that has a counterexample. */
  readonly lectureFiles: readonly (string | undefined)[];
}

export function reportPage(report: ClassReport): string {
  const { request, results, mistakes, notes, feedbackFiles, lectureFiles } = report;
  const { scheme } = request;
  const title = `Marks for ${path.basename(path.resolve(request.submissions))}`;
  const pressing = notes.filter(({ isRoutine }) => !isRoutine);
  const routine = notes.filter(({ isRoutine }) => isRoutine);
  const body = html`<h1>${title}</h1>
    <p class="soft">
      ${counted(results.length, 'student')}, marked out of ${totalOf(scheme)}.
      ${conditionsOf(request)}
    </p>
    <nav>
      <a href="#mistakes">Mistakes</a> <a href="#marks">Students</a>
      <a href="#notes">To check (${pressing.length})</a>
    </nav>
    ${alertsOf(results)}
    <h2>The spread of marks</h2>
    ${spreadOf(results, scheme)}
    <h2 id="mistakes">The class's mistakes</h2>
    ${mistakes.length > 0 ? contentsOf(mistakes) : html`<p>No program failed.</p>`}
    ${mistakes.map((mistake, at) => mistakeCard(mistake, at + 1, lectureFiles[at]))}
    <h2 id="marks">Students</h2>
    <p class="soft">Click a heading to sort, or a name for that student's feedback.</p>
    ${studentTable(results, scheme, feedbackFiles)}
    <h2 id="notes">To check</h2>
    ${pressing.length > 0 ? noteTable(pressing) : html`<p>Nothing needs a look.</p>`}
    ${
      routine.length > 0 &&
      html`<details>
        <summary>${counted(routine.length, 'note')} on files that cost nobody a mark</summary>
        ${noteTable(routine)}
      </details>`
    }`;
  return page(title, REPORT_STYLE, body, TABLE_SCRIPT);
}

/** A private seed is not given away. */
function conditionsOf({ tests, seed = DEFAULT_SEED, limits, isSandboxed }: MarkRequest): string {
  const suite = `the built-in suite${seed === DEFAULT_SEED ? '' : ' with a private seed'}`;
  const used = tests === undefined ? suite : `the tests in ${path.basename(path.resolve(tests))}`;
  return `Judged on ${used}, with ${limits.seconds} s for each test, ${isSandboxed ? 'in' : 'without'} a sandbox.`;
}

function alertsOf(results: readonly StudentResult[]): Html[] {
  const alerts = unmarkedIn(results).map(({ reason, tasks }) => [
    `${counted(tasks, 'task')} not marked.`,
    reason.split('\n')[0],
  ]);
  const isUnfinished = results.some(({ tasks }) =>
    tasks.some(({ judgement, trouble }) => judgement?.isExplained === false && !trouble),
  );
  if (isUnfinished)
    alerts.push(['The feedback is not finished.', 'If marking has stopped, start it again.']);
  return alerts.map(
    ([lead, rest]) => html`<p class="aside warning"><b class="warn">${lead}</b> ${rest}</p>`,
  );
}

function contentsOf(mistakes: readonly Mistake[]): Html {
  const most = mistakes[0].students.length;
  const rows = mistakes.map(
    ({ title, problem, students }, at) =>
      html`<tr>
        <th scope="row"><a href="#mistake-${at + 1}">${title}</a></th>
        <td class="soft">${infoOf(problem).title}</td>
        <td class="tight">${counted(students.length, 'student')}</td>
        <td style="width: 25%">${bar(students.length / most)}</td>
      </tr>`,
  );
  return html`<div class="card scroll">
    <table>
      <tbody>
        ${rows}
      </tbody>
    </table>
  </div>`;
}

function mistakeCard(
  { title, problem, students, shown }: Mistake,
  rank: number,
  file?: string,
): Html {
  const { example, compilerOutput } = shown;
  const message = example?.diagnosis?.message
    .replace(/\bYour program\b/g, 'The program')
    .replace(/\byour program\b/g, 'the program');
  const names = students.map(({ name }, at) => html`${at > 0 && ', '}<bdi>${name}</bdi>`);
  return html`<article class="card mistake" id="mistake-${rank}">
    <div class="head">
      <h3>${rank}. ${title}</h3>
      <span class="soft">${infoOf(problem).title} · ${counted(students.length, 'student')}</span>
    </div>
    ${!example?.diagnosis && html`<p class="soft">No diagnosis. These are grouped by how they fail.</p>`}
    ${example && [diagnosisOf(example, message), counterexampleOf(example, "One program's")]}
    ${file && html`<p class="soft">To play it in Stepwise, open ${link(file, file)}.</p>`}
    <details>
      <summary>Who</summary>
      <p>${names}</p>
      ${block('The compiler said of one', compilerOutput)}
    </details>
  </article>`;
}

function noteTable(notes: readonly Note[]): Html {
  const rows = notes.map(
    ({ student, file, message }) =>
      html`<tr>
        <td><bdi>${student}</bdi></td>
        <td><bdi>${file}</bdi></td>
        <td>${message}</td>
      </tr>`,
  );
  return html`<div class="card">
    <table>
      <thead>
        <tr>
          <th>Student</th>
          <th>File</th>
          <th>What was done</th>
        </tr>
      </thead>
      <tbody>
        ${rows}
      </tbody>
    </table>
  </div>`;
}
