// The tutor's page. No name, seed or private test shows above the table of students until the tutor
// opens it, so the top of the page can go on a projector.
import path from 'node:path';
import { partition } from 'es-toolkit';
import type { JSX } from 'preact';
import { counted } from '../../base/text/words';
import type { SuggestedTest } from '../cross-testing';
import { type StudentResult, unmarkedIn } from '../marks';
import { type Mistake, passedButWrongIn } from '../mistakes';
import type { Plan } from '../plan';
import type { MarkSummary, Note } from '../request';
import { sumOf } from '../scheme';
import { testsInWords, timeLimitInWords } from '../tasks';
import { abridged, CounterexampleView, DiagnosisView, type Illustrator } from './counterexample';
import { MarkedSource } from './marked-source';
import { Alert, FileLink, Listing, pageOf } from './page';
import { REPORT_STYLE } from './style';
import {
  Bar,
  NoteTable,
  Spread,
  type StudentFiles,
  StudentTable,
  Table,
  TABLE_SCRIPT,
} from './tables';

/** What a run has found. */
export interface Outcome {
  readonly results: readonly StudentResult[];
  readonly mistakes: readonly Mistake[];
  readonly suggested: readonly SuggestedTest[];
  /** The inputs on which the class has shown a reference to be wrong. */
  readonly disputed: readonly { readonly problemId: string; readonly input: string }[];
  readonly changes: readonly Note[];
  readonly notes: readonly Note[];
  /** False while the explanations are still being found. */
  readonly isFinished: boolean;
}

/** A mistake's counterexample, and a page that plays it. */
export interface LectureFiles {
  readonly input?: string;
  readonly page?: string;
  /** One of its programs, if the tutor can keep that as a known wrong one. */
  readonly program?: string;
}

/** The files that the report links to, each list in the order of the outcome's own. */
interface Written {
  readonly files: MarkSummary['files'];
  readonly studentFiles: readonly StudentFiles[];
  readonly lectureFiles: readonly LectureFiles[];
  readonly suggestedFiles: readonly string[];
  readonly disputedFiles: readonly string[];
  /** The gradebook's rows that Moodle would pass over. */
  readonly skippedRows: readonly Note[];
}

export function reportPage(plan: Plan, outcome: Outcome, written: Written): string {
  const { tasks, record, request, illustrator } = plan;
  const { results, mistakes, notes, changes } = outcome;
  const title = `Marks for ${path.basename(record.firstSource ?? path.resolve(request.out))}`;
  const outOf = sumOf(tasks.map(({ marks }) => marks));
  const [routine, pressing] = partition(notes, ({ isRoutine }) => Boolean(isRoutine));
  const upload = uploadOf(plan, written);
  const body = (
    <>
      <h1>{title}</h1>
      <p class="soft">
        {counted(results.length, 'student')}, marked out of {outOf},{' '}
        {request.isSandboxed ? 'in' : 'without'} a sandbox.
      </p>
      <nav>
        <a href="#mistakes">Mistakes</a>
        <a href="#marks">Students</a>
        {changes.length > 0 && <a href="#changes">Changes ({changes.length})</a>}
        <a href="#notes">To check ({pressing.length})</a>
        {upload && <a href="#upload">Upload</a>}
      </nav>
      <Alerts {...outcome} {...written} />
      <h2>The spread of marks</h2>
      <Spread results={results} tasks={tasks} />
      <Conditions {...plan} />
      <h2 id="mistakes">The class's mistakes</h2>
      {mistakes.length > 0 ? <Contents mistakes={mistakes} /> : <p>No program failed.</p>}
      {mistakes.map((mistake, at) => (
        <MistakeCard
          {...mistake}
          {...written.lectureFiles[at]}
          rank={at + 1}
          illustrator={illustrator}
        />
      ))}
      <PassedButWrong {...outcome} {...written} />
      <h2 id="marks">Students</h2>
      <p class="soft">
        Click a heading to sort, a name for that student's feedback, or a file for the source that
        was marked.
      </p>
      <StudentTable results={results} tasks={tasks} files={written.studentFiles} />
      {changes.length > 0 && <h2 id="changes">Changes since the last run</h2>}
      {changes.length > 0 && <NoteTable notes={changes} title="What changed, and why" />}
      <ToCheck pressing={pressing} routine={routine} />
      {upload}
    </>
  );
  return pageOf(title, REPORT_STYLE + (illustrator?.style ?? ''), body, { script: TABLE_SCRIPT });
}

function Alerts({ results, isFinished, disputedFiles }: Outcome & Written): JSX.Element {
  return (
    <>
      {unmarkedIn(results).map(({ reason, tasks }) => (
        <Alert lead={`${counted(tasks, 'task')} not marked.`}>{reason.split('\n')[0]}</Alert>
      ))}
      {disputedFiles.map((file) => (
        <Alert lead="Your reference is probably wrong.">
          Most programs that passed agree on another answer to <FileLink file={file} />. That counts
          against nobody.
        </Alert>
      ))}
      {!isFinished && (
        <Alert lead="The feedback is not finished.">If marking has stopped, start it again.</Alert>
      )}
    </>
  );
}

function Conditions({ tasks, record }: Plan): JSX.Element {
  const isSeeded = tasks.some((task) => task.isSeeded);
  return (
    <>
      {tasks.map(
        ({ name, problem: { notes = [] } }) =>
          notes.length > 0 && (
            <p class="soft">
              {name}: {notes.join(' ')}
            </p>
          ),
      )}
      <details>
        <summary>Which tests count{isSeeded && ', and their secret seed'}</summary>
        <ul>
          {tasks.map((task) => (
            <li>
              {testsInWords(task)}, with {timeLimitInWords(task)}.
            </li>
          ))}
        </ul>
        {isSeeded && <p>The built-in tests were made from seed {record.seed}.</p>}
      </details>
    </>
  );
}

function Contents({ mistakes }: { mistakes: readonly Mistake[] }): JSX.Element {
  const most = mistakes[0].students.length;
  return (
    <div class="card scroll">
      <table>
        <tbody>
          {mistakes.map(({ title, task, students }, at) => (
            <tr>
              <th scope="row">
                <a href={`#mistake-${at + 1}`}>{title}</a>
              </th>
              <td class="soft">{task.problem.title}</td>
              <td class="tight">{counted(students.length, 'student')}</td>
              <td style="width: 25%">
                <Bar share={students.length / most} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function MistakeCard(
  props: Mistake & LectureFiles & { rank: number; illustrator?: Illustrator },
): JSX.Element {
  const { title, task, students, shown, rank, input, page, program, answer, illustrator } = props;
  const { counterexample: example, compileError } = shown;
  return (
    <article class="card mistake" id={`mistake-${rank}`}>
      <div class="head">
        <h3>
          {rank}. {title}
        </h3>
        <span class="soft">
          {task.problem.title} · {counted(students.length, 'student')}
        </span>
      </div>
      {example?.isWithheld && (
        <p class="soft">
          Only private tests show this. --reveal-tests shows them, here and in the feedback.
        </p>
      )}
      {example && !example.isWithheld && (
        <>
          {example.diagnosis && <DiagnosisView diagnosis={example.diagnosis} reader="tutor" />}
          <CounterexampleView problem={task.problem} reader="tutor" {...{ example, illustrator }} />
        </>
      )}
      {input && (
        <p class="play">
          {page && <FileLink file={page} text="Play it" />}{' '}
          <span class="soft">
            The input is in <FileLink file={input} />.
          </span>
        </p>
      )}
      {program && (
        <p class="soft" data-mistake={rank}>
          To tell these students in your own words, mark again with{' '}
          <code>--wrong "{rank}=Your sentence."</code>
        </p>
      )}
      {Boolean(example?.places?.length) && (
        <details>
          <summary>Where, in one of the programs, and the change that mends it</summary>
          <MarkedSource source={answer.source.bytes} places={example!.places!} showsChanges />
        </details>
      )}
      <details>
        <summary>Who</summary>
        <p>{students.map(({ name }, at) => [at > 0 && ', ', <bdi>{name}</bdi>])}</p>
        <Listing
          title="The compiler said of one"
          text={compileError && abridged(compileError.output)}
        />
      </details>
    </article>
  );
}

function PassedButWrong({
  results,
  suggested,
  suggestedFiles,
}: Outcome & Written): JSX.Element | null {
  const wrong = passedButWrongIn(results);
  if (wrong.length === 0) return null;
  return (
    <>
      <h2 id="passed-but-wrong">Passed, but wrong</h2>
      <p>
        {counted(wrong.length, 'program')} passed all your tests, and kept the marks, but failed on
        a generated input.{' '}
        {suggested.length > 0 &&
          `Adding ${counted(suggested.length, 'test')} would leave none: copy the files in suggested-tests to your own tests, and mark again.`}
      </p>
      {suggested.map(({ task, input, answer, catches }, at) => (
        <article class="card mistake">
          <div class="head">
            <h3>
              <FileLink file={suggestedFiles[at]} />
            </h3>
            <span class="soft">
              {task.name} · catches {counted(catches, 'different program')}
            </span>
          </div>
          <div class="blocks">
            <Listing title="Input" text={abridged(input)} />
            <Listing
              title="A right output"
              text={answer && abridged(Buffer.from(answer).toString())}
            />
          </div>
        </article>
      ))}
      <details>
        <summary>Who</summary>
        <div class="card scroll">
          <Table titles={['Student', 'ID', 'Task', 'How it fails']}>
            {wrong.map(({ student, task, counterexample: { diagnosis, result } }) => (
              <tr>
                <td>
                  <bdi>{student.name}</bdi>
                </td>
                <td>
                  <bdi>{student.id}</bdi>
                </td>
                <td>{task.name}</td>
                <td>{diagnosis?.title ?? result.message}</td>
              </tr>
            ))}
          </Table>
        </div>
      </details>
    </>
  );
}

function ToCheck({ pressing, routine }: Record<'pressing' | 'routine', Note[]>): JSX.Element {
  return (
    <>
      <h2 id="notes">To check</h2>
      {pressing.length > 0 ? (
        <NoteTable notes={pressing} title="What was done" />
      ) : (
        <p>Nothing needs a look.</p>
      )}
      {routine.length > 0 && (
        <details>
          <summary>{counted(routine.length, 'note')}, with nothing to do</summary>
          <NoteTable notes={routine} title="What was done" />
        </details>
      )}
    </>
  );
}

/** The steps follow each system's English menus. */
function uploadOf(
  { gradebook, roster }: Plan,
  { files, skippedRows }: Written,
): JSX.Element | null {
  const systemOf = {
    gradebook: gradebook?.gradebook.system,
    feedback: roster.students.find(({ system }) => system)?.system,
  };
  const steps = (['gradebook', 'feedback'] as const).flatMap((kind) => {
    const system = systemOf[kind];
    if (!system || !files[kind]) return [];
    return (
      <li>
        <b>{files[kind]}</b>, in {system}: {UPLOAD[system][kind]}
      </li>
    );
  });
  if (steps.length === 0) return null;
  return (
    <>
      <h2 id="upload">Upload</h2>
      <ol>{steps}</ol>
      {systemOf.gradebook === 'Moodle' && (
        <p>
          Upload the worksheet first. Moodle skips a row whose grade or feedback changed there after
          you downloaded the worksheet, even by an earlier upload. For a regrade, download it again
          and mark with that.{' '}
          {skippedRows.length > 0
            ? 'It would also skip these rows:'
            : 'No row is locked or over the maximum.'}
        </p>
      )}
      {skippedRows.length > 0 && <NoteTable notes={skippedRows} title="Why" />}
    </>
  );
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
