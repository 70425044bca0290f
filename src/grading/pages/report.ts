// The tutor's page. No name, seed or private test shows above the table of students until the tutor
// opens it, so the top of the page can go on a projector.
import path from 'node:path';
import { counted } from '../../base/text/words';
import { abridgedLines } from '../../judge/wording';
import { type StudentResult, unmarkedIn } from '../marks';
import { type Mistake, passedButWrongIn, type SuggestedTest } from '../mistakes';
import type { Plan } from '../plan';
import type { MarkSummary, Note } from '../request';
import { sumOf } from '../scheme';
import type { Student } from '../submissions/owners';
import { testsInWords, timeLimitInWords } from '../tasks';
import { counterexampleHtml, diagnosisHtml, type Illustrator } from './counterexample';
import { block, html, type Html, link, page } from './html';
import { REPORT_STYLE } from './style';
import {
  bar,
  noteTable,
  spreadOf,
  type StudentFiles,
  studentTable,
  table,
  TABLE_SCRIPT,
} from './tables';

const MAX_LINES = 30;

/** What a run has found. */
export interface Outcome {
  readonly results: readonly StudentResult[];
  readonly mistakes: readonly Mistake[];
  readonly suggested: readonly SuggestedTest[];
  readonly changes: readonly Note[];
  readonly notes: readonly Note[];
  /** False while the explanations are still being found. */
  readonly isFinished: boolean;
}

/** A mistake's counterexample, and a page that plays it. */
export interface LectureFiles {
  readonly input?: string;
  readonly page?: string;
}

/** The files that the report links to, each list in the order of the outcome's own. */
interface Written {
  readonly files: MarkSummary['files'];
  readonly studentFiles: readonly StudentFiles[];
  readonly lectureFiles: readonly LectureFiles[];
  readonly suggestedFiles: readonly string[];
  /** The gradebook's rows that Moodle would pass over. */
  readonly skippedRows: readonly Note[];
}

export function reportPage(plan: Plan, outcome: Outcome, written: Written): string {
  const { tasks, record, request } = plan;
  const { results, mistakes, notes, changes } = outcome;
  const title = `Marks for ${path.basename(record.firstSource ?? path.resolve(request.out))}`;
  const pressing = notes.filter(({ isRoutine }) => !isRoutine);
  const routine = notes.filter(({ isRoutine }) => isRoutine);
  const upload = uploadSteps(plan, written);
  const body = html`<h1>${title}</h1>
    <p class="soft">
      ${counted(results.length, 'student')}, marked out of
      ${sumOf(tasks.map(({ marks }) => marks))}, ${request.isSandboxed ? 'in' : 'without'} a
      sandbox.
    </p>
    <nav>
      <a href="#mistakes">Mistakes</a> <a href="#marks">Students</a>
      ${changes.length > 0 && html`<a href="#changes">Changes (${changes.length})</a>`}
      <a href="#notes">To check (${pressing.length})</a>
      ${upload && html`<a href="#upload">Upload</a>`}
    </nav>
    ${alertsOf(outcome)}
    <h2>The spread of marks</h2>
    ${spreadOf(results, tasks)} ${conditionsOf(plan)}
    <h2 id="mistakes">The class's mistakes</h2>
    ${mistakes.length > 0 ? contentsOf(mistakes) : html`<p>No program failed.</p>`}
    ${mistakes.map((mistake, at) => mistakeCard(mistake, at + 1, written.lectureFiles[at], plan.illustrator))}
    ${passedButWrong(outcome, written.suggestedFiles)}
    <h2 id="marks">Students</h2>
    <p class="soft">
      Click a heading to sort, a name for that student's feedback, or a file for the source that was
      marked.
    </p>
    ${studentTable(results, tasks, written.studentFiles)}
    ${
      changes.length > 0 &&
      html`<h2 id="changes">Changes since the last run</h2>
        ${noteTable(changes, 'What changed, and why')}`
    }
    <h2 id="notes">To check</h2>
    ${pressing.length > 0 ? noteTable(pressing, 'What was done') : html`<p>Nothing needs a look.</p>`}
    ${
      routine.length > 0 &&
      html`<details>
        <summary>${counted(routine.length, 'note')}, with nothing to do</summary>
        ${noteTable(routine, 'What was done')}
      </details>`
    }
    ${upload}`;
  return page(title, REPORT_STYLE + (plan.illustrator?.style ?? ''), body, TABLE_SCRIPT);
}

function conditionsOf({ tasks, record }: Plan): Html {
  const isSeeded = tasks.some((task) => task.isSeeded);
  return html`<details>
    <summary>Which tests count${isSeeded && ', and their secret seed'}</summary>
    <ul>
      ${tasks.map((task) => html`<li>${testsInWords(task)}, with ${timeLimitInWords(task)}.</li>`)}
    </ul>
    ${isSeeded && html`<p>The built-in tests were made from seed ${record.seed}.</p>`}
  </details>`;
}

function alertsOf({ results, isFinished }: Outcome): Html[] {
  const alerts = unmarkedIn(results).map(({ reason, tasks }) => [
    `${counted(tasks, 'task')} not marked.`,
    reason.split('\n')[0],
  ]);
  if (!isFinished)
    alerts.push(['The feedback is not finished.', 'If marking has stopped, start it again.']);
  return alerts.map(
    ([lead, rest]) => html`<p class="aside warning"><b class="warn">${lead}</b> ${rest}</p>`,
  );
}

function contentsOf(mistakes: readonly Mistake[]): Html {
  const most = mistakes[0].students.length;
  const rows = mistakes.map(
    ({ title, task, students }, at) =>
      html`<tr>
        <th scope="row"><a href="#mistake-${at + 1}">${title}</a></th>
        <td class="soft">${task.problem.title}</td>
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
  { title, task, students, shown }: Mistake,
  rank: number,
  files: LectureFiles,
  illustrator?: Illustrator,
): Html {
  const { counterexample: example, compileError } = shown;
  return html`<article class="card mistake" id="mistake-${rank}">
    <div class="head">
      <h3>${rank}. ${title}</h3>
      <span class="soft">${task.problem.title} · ${counted(students.length, 'student')}</span>
    </div>
    ${!example?.diagnosis && html`<p class="soft">No diagnosis. These are grouped by how they fail.</p>`}
    ${example?.isWithheld && html`<p class="soft">Only private tests show this. --reveal-tests shows them, here and in the feedback.</p>`}
    ${example && !example.isWithheld && [example.diagnosis && diagnosisHtml(example.diagnosis, 'tutor'), counterexampleHtml(task.problem, example, { reader: 'tutor', illustrator })]}
    ${files.input && html`<p class="play">${files.page && link(files.page, 'Play it')} <span class="soft">The input is in ${link(files.input, files.input)}.</span></p>`}
    <details>
      <summary>Who</summary>
      <p>${namesOf(students)}</p>
      ${block('The compiler said of one', compileError && abridged(compileError.output))}
    </details>
  </article>`;
}

function passedButWrong({ results, suggested }: Outcome, files: readonly string[]): Html | false {
  const wrong = passedButWrongIn(results);
  if (wrong.length === 0) return false;
  const tests = suggested.map(
    ({ task, input, answer, catches }, at) =>
      html`<article class="card mistake">
        <div class="head">
          <h3>${link(files[at], files[at])}</h3>
          <span class="soft">${task.name} · catches ${counted(catches, 'different program')}</span>
        </div>
        <div class="blocks">
          ${block('Input', abridged(input))}
          ${block('A right output', answer && abridged(Buffer.from(answer).toString()))}
        </div>
      </article>`,
  );
  const rows = wrong.map(
    ({ student, task, counterexample: { diagnosis, result } }) =>
      html`<tr>
        <td><bdi>${student.name}</bdi></td>
        <td><bdi>${student.id}</bdi></td>
        <td>${task.name}</td>
        <td>${diagnosis?.title ?? result.message}</td>
      </tr>`,
  );
  return html`<h2 id="passed-but-wrong">Passed, but wrong</h2>
    <p>
      ${counted(wrong.length, 'program')} passed all your tests, and kept the marks, but failed on a
      generated input.
      ${suggested.length > 0 && `Adding ${counted(suggested.length, 'test')} would leave none: copy the files in suggested-tests to your own tests, and mark again.`}
    </p>
    ${tests}
    <details>
      <summary>Who</summary>
      <div class="card scroll">${table(['Student', 'ID', 'Task', 'How it fails'], rows)}</div>
    </details>`;
}

/** The steps follow each system's English menus. */
function uploadSteps({ gradebook, roster }: Plan, { files, skippedRows }: Written): Html | false {
  const systemOf = {
    gradebook: gradebook?.gradebook.system,
    feedback: roster.students.find(({ system }) => system)?.system,
  };
  const steps = (['gradebook', 'feedback'] as const).flatMap((kind) => {
    const [system, file] = [systemOf[kind], files[kind]];
    return system && file
      ? html`<li><b>${file}</b>, in ${system}: ${UPLOAD[system][kind]}</li>`
      : [];
  });
  if (steps.length === 0) return false;
  return html`<h2 id="upload">Upload</h2>
    <ol>
      ${steps}
    </ol>
    ${
      systemOf.gradebook === 'Moodle' &&
      html`<p>
          Upload the worksheet first. Moodle skips a row whose grade or feedback changed there after
          you downloaded the worksheet, even by an earlier upload. For a regrade, download it again
          and mark with that.
          ${skippedRows.length > 0 ? 'It would also skip these rows:' : 'No row is locked or over the maximum.'}
        </p>
        ${skippedRows.length > 0 && noteTable(skippedRows, 'Why')}`
    }`;
}

const UPLOAD = {
  Canvas: {
    gradebook: 'open Grades, choose Import, choose the file, then Upload Data and Save Changes.',
    feedback:
      'open the assignment, choose Re-Upload Submissions, choose the file, then Upload Files. Each student gets a comment with the feedback attached.',
  },
  Moodle: {
    gradebook:
      "open the assignment's Submissions, choose the action Upload grading worksheet, choose the file, then Confirm.",
    feedback:
      "open the assignment's Submissions, choose the action Upload multiple feedback files in a zip, choose the file, then Confirm. The assignment's settings must allow Feedback files.",
  },
};

function namesOf(students: readonly Student[]): Html[] {
  return students.map(({ name }, at) => html`${at > 0 && ', '}<bdi>${name}</bdi>`);
}

function abridged(text: string): string {
  return abridgedLines(text, MAX_LINES).join('\n');
}
