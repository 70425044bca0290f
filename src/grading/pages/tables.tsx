// The report's figures and tables: the spread of marks, each task's passes, the students, and the notes.
import { median, range, uniq } from 'es-toolkit';
import type { ComponentChildren, JSX } from 'preact';
import { counted } from '../../base/text/words';
import { isFailure, type Report } from '../../judge/results';
import { meanOf, NOT_MARKED, type StudentResult, type TaskResult, totalsOf } from '../marks';
import type { Note } from '../request';
import { rounded, sumOf } from '../scheme';
import type { Task } from '../tasks';
import { FileLink, toneOf } from './page';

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
if (editor) for (const hint of document.querySelectorAll('[data-mistake]')) {
  const onclick = () => editor.postMessage(Number(hint.dataset.mistake));
  hint.replaceChildren(Object.assign(document.createElement('button'), { textContent: 'Tell these students in your own words…', onclick }));
}
`;

export function Bar({ share }: { share: number }): JSX.Element {
  return (
    <span class="bar">
      <i style={{ width: `${Math.round(100 * share)}%` }} />
    </span>
  );
}

export function Table(props: {
  titles: readonly string[];
  children: ComponentChildren;
}): JSX.Element {
  return (
    <table>
      <thead>
        <tr>
          {props.titles.map((title) => (
            <th scope="col">{title}</th>
          ))}
        </tr>
      </thead>
      <tbody>{props.children}</tbody>
    </table>
  );
}

interface ClassProps {
  readonly results: readonly StudentResult[];
  readonly tasks: readonly Task[];
}

export function Spread({ results, tasks }: ClassProps): JSX.Element {
  return (
    <div class="overview">
      <Histogram totals={totalsOf(results)} outOf={sumOf(tasks.map(({ marks }) => marks))} />
      <div class="card">
        <h3>Tasks</h3>
        <Table titles={['Task', 'Full marks', 'No file', 'Tests passed']}>
          {tasks.map((task, at) => (
            <TaskRow task={task} results={results.map((result) => result.tasks[at])} />
          ))}
        </Table>
        <p class="soft">
          "Tests passed" is the mean over the students who handed in a file for the task.
        </p>
      </div>
    </div>
  );
}

/** A bar stands for the totals from its label up to the next one. */
function Histogram({ totals, outOf }: { totals: readonly number[]; outOf: number }): JSX.Element {
  const wholes = range(Math.floor(outOf) + 1);
  const exact = uniq([...wholes, ...totals, outOf]).sort((a, b) => a - b);
  const tenths = range(MAX_BARS).map((at) => rounded((outOf * at) / (MAX_BARS - 1)));
  const starts = [exact, wholes].find(({ length }) => length <= MAX_BARS) ?? tenths;
  const bins = starts.map((start, at) => {
    const end = starts.at(at + 1) ?? Infinity;
    const inside = totals.filter((total) => total >= start && total < end);
    const label = inside.some((total) => total > start) ? `${start}+` : `${start}`;
    return { label, count: inside.length };
  });
  const tallest = Math.max(1, ...bins.map(({ count }) => count));
  return (
    <div class="card">
      <div class="head">
        <h3>Students by total</h3>
        <span class="soft">
          {totals.length > 0 && `mean ${meanOf(totals)}, median ${rounded(median(totals))}`}
        </span>
      </div>
      <ol class="spread">
        {bins.map(({ label, count }) => (
          <li aria-label={`${counted(count, 'student')} with a total of ${label}`}>
            <span class="soft">{count}</span>
            <i style={{ height: `${((TALLEST_REM * count) / tallest).toFixed(2)}rem` }} />
            <b>{label}</b>
          </li>
        ))}
      </ol>
    </div>
  );
}

function TaskRow({ task, results }: { task: Task; results: readonly TaskResult[] }): JSX.Element {
  const marked = results.filter(({ marks }) => marks !== undefined);
  const full = marked.filter(({ marks }) => marks === task.marks).length;
  const mean = meanOf(marked.flatMap(({ report }) => (report ? 100 * passedShare(report) : [])));
  return (
    <tr>
      <th scope="row" class="tight">
        {task.name}
      </th>
      <td class="tight">
        {full} of {marked.length} <Bar share={full / Math.max(1, marked.length)} />
      </td>
      <td>{marked.filter(({ hasNoFile }) => hasNoFile).length}</td>
      <td>{mean === undefined ? '–' : `${Math.round(mean)}%`}</td>
    </tr>
  );
}

function passedShare({ tests }: Report): number {
  return tests.filter((test) => !isFailure(test)).length / Math.max(1, tests.length);
}

export function StudentTable(props: ClassProps & { files: readonly StudentFiles[] }): JSX.Element {
  const { results, tasks, files } = props;
  const titles = ['Student', 'ID', ...tasks.map(({ name }) => name), 'Total', 'Late'];
  return (
    <div class="card scroll" role="group" aria-label="Table of students" tabIndex={0}>
      <table id="students">
        <thead>
          <tr>
            {titles.map((title, at) => (
              <th scope="col" aria-sort={at === 0 ? 'ascending' : undefined}>
                <button>{title}</button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {results.map((result, at) => (
            <StudentRow {...result} {...files[at]} />
          ))}
        </tbody>
      </table>
    </div>
  );
}

function StudentRow(props: StudentResult & StudentFiles): JSX.Element {
  const { student, tasks, total, isLate, adjustment, feedback, sources } = props;
  const isAdjusted = total !== sumOf(tasks.map(({ marks = 0 }) => marks));
  return (
    <tr>
      <th scope="row">
        {feedback ? <FileLink file={feedback} text={student.name} /> : <bdi>{student.name}</bdi>}
      </th>
      <td>
        <bdi>{student.id}</bdi>
      </td>
      {tasks.map((result, at) => (
        <TaskCell {...result} source={sources[at]} />
      ))}
      <td data-rank={total ?? -1}>
        <b>{total ?? NOT_MARKED}</b> {isAdjusted && adjustment && <small>{adjustment}</small>}
      </td>
      <td class="warn">{isLate && 'late'}</td>
    </tr>
  );
}

/** Ranked by the marks, and then by the share of tests passed. */
function TaskCell(props: TaskResult & { source?: string }): JSX.Element {
  const { task, report, marks, basis, answer, hasNoFile, isOverridden, source } = props;
  const file = source && (
    <small>
      <FileLink file={source} text={answer?.path} />
    </small>
  );
  if (marks === undefined)
    return (
      <td data-rank="-2">
        <b class="warn">{NOT_MARKED}</b>
        {file}
      </td>
    );
  if (hasNoFile && !isOverridden)
    return (
      <td data-rank="-1">
        <b>0</b> <span class="soft">no file</span>
      </td>
    );
  const diagnosis = report?.counterexample?.diagnosis;
  const isFull = report?.verdict === 'accepted' && marks === task.marks;
  const isPlain = !isOverridden && (isFull || report?.compileError);
  return (
    <td data-rank={1000 * marks + (report ? passedShare(report) : 0)}>
      <b>{marks}</b> {report && <span class={toneOf(report.verdict)}>{report.verdict}</span>}{' '}
      {!isPlain && <small>{basis}</small>} {diagnosis && <small>{diagnosis.title}</small>} {file}
    </td>
  );
}

/** `title` heads the column of messages. */
export function NoteTable({
  notes,
  title,
}: {
  notes: readonly Note[];
  title: string;
}): JSX.Element {
  const hasFiles = notes.some(({ file }) => file);
  return (
    <div class="card scroll">
      <Table titles={['Student', 'ID', ...(hasFiles ? ['File'] : []), title]}>
        {notes.map(({ student, file, message }) => (
          <tr>
            <td class="tight">
              <bdi>{student?.name}</bdi>
            </td>
            <td>
              <bdi>{student?.id}</bdi>
            </td>
            {hasFiles && (
              <td>
                <bdi>{file}</bdi>
              </td>
            )}
            <td>{message}</td>
          </tr>
        ))}
      </Table>
    </div>
  );
}
