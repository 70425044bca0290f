// One student's feedback, as a page, as plain text and as one line. It is made from that student's
// result alone, and only after `concealed` has taken the tutor's private tests out of it.
import { escape } from 'es-toolkit';
import type { JSX } from 'preact';
import { counted } from '../../base/text/words';
import type { Counterexample, Diagnosis, Report, Warning } from '../../judge/results';
import { accountOf, blockOf } from '../../judge/wording';
import { NOT_MARKED, type StudentResult, type TaskResult } from '../marks';
import { scaled, sumOf } from '../scheme';
import { timeLimitInWords } from '../tasks';
import {
  abridged,
  CounterexampleView,
  DiagnosisView,
  type Illustrator,
  isShownAsItIs,
} from './counterexample';
import { MarkedSource } from './marked-source';
import { Alert, Listing, pageOf, toneOf } from './page';
import { COMMON_STYLE } from './style';

const MAX = { notes: 20, tests: 100, warnings: 12, compilerLines: 30 };
const FOR_THE_TUTOR: Warning['id'][] = ['answer-file', 'assignment'];
const NAME_A_TEST: Warning['id'][] = ['memory', 'time', 'slow', 'stack'];
const PASSED_BUT_WRONG =
  'It passed the tests, so this costs no marks, but it is wrong on another input.';
const ONLY_PRIVATE = "It fails only on the tutor's private tests, so no failing input is shown.";

/** What a student may see of one task. */
export interface TaskFeedback extends Omit<TaskResult, 'report'> {
  readonly report?: Omit<Report, 'tests'>;
  readonly tests: readonly { name: string; verdict: string; message: string }[];
  /** Present if the only failing input is private. A diagnosis's other sentences may quote it. */
  readonly privateFailure?: Partial<Pick<Diagnosis, 'title' | 'rule'>> &
    Pick<Counterexample, 'places'>;
}

export interface Feedback extends Omit<StudentResult, 'tasks'> {
  readonly tasks: readonly TaskFeedback[];
  /** The gradebook's maximum, to which the total is scaled there. */
  readonly maximum?: number;
}

export function feedbackOf(result: StudentResult, revealsTests = false): Feedback {
  // Each task names its own file.
  const notes = result.notes.filter(
    ({ file, isRoutine }) =>
      !isRoutine || !result.tasks.some(({ answer }) => answer?.path === file),
  );
  return { ...result, notes, tasks: result.tasks.map((task) => concealed(task, revealsTests)) };
}

/** A private test keeps only its verdict: its name, its message and the program's output could all give it away. */
function concealed(result: TaskResult, revealsTests: boolean): TaskFeedback {
  const { report, task } = result;
  if (!report) return { ...result, tests: [] };
  const hidden = task.tests
    .filter(({ isPrivate }) => isPrivate && !revealsTests)
    .map(({ name }) => name);
  const aliases = new Map(hidden.map((name, at) => [name, `private test ${at + 1}`]));
  const tests = report.tests.map(({ name, verdict, message }) => {
    const alias = aliases.get(name);
    return { name: alias ?? name, verdict, message: alias ? '' : message };
  });
  const unnamed = (text: string): string =>
    hidden.reduce((rest, name) => rest.replace(wordOf(name), 'a private test'), text);
  const { counterexample } = report;
  const isToldAlready = ({ id, message }: Warning): boolean =>
    id === 'undefined-behaviour' &&
    counterexample?.diagnosis?.id === 'overflow' &&
    message.includes('signed integer overflow');
  const warnings = report.warnings
    .filter((warning) => !FOR_THE_TUTOR.includes(warning.id) && !isToldAlready(warning))
    .slice(0, MAX.warnings)
    .map((warning) =>
      NAME_A_TEST.includes(warning.id)
        ? { ...warning, message: unnamed(warning.message) }
        : warning,
    );
  if (!counterexample?.isWithheld) return { ...result, tests, report: { ...report, warnings } };
  const { id, message, rule, title: general } = counterexample.diagnosis ?? {};
  // The tutor's own sentence quotes no input.
  const title = id === 'known-wrong' ? message : general;
  return {
    ...result,
    tests,
    // A sanitizer's warning quotes the numbers that the program was working on.
    report: {
      ...report,
      warnings: warnings.filter(({ id }) => id !== 'undefined-behaviour'),
      counterexample: undefined,
    },
    run: undefined,
    privateFailure: { title, rule, places: counterexample.places },
  };
}

/** Finds a test's name in a sentence, but not inside a longer word or number. */
function wordOf(name: string): RegExp {
  return new RegExp(
    `(?<=\\b(?:on|On|for|test) )${name.replace(/[^\p{L}\p{N}]/gu, '.')}(?![\\w-])`,
    'gu',
  );
}

export function feedbackPage(feedback: Feedback, illustrator?: Illustrator): string {
  const { student, tasks, adjustment, notes } = feedback;
  const runs = tasks.flatMap(({ task: { name, problem }, answer, report, run }) => {
    const example = report?.counterexample;
    if (!answer || !example || !run) return [];
    return { name, problem, example, recording: { ...run, fileName: answer.source.name } };
  });
  const player = runs.length > 0 ? illustrator?.playerOf(runs) : undefined;
  const body = (
    <>
      <div class="head">
        <h1>
          Feedback for <bdi>{student.name}</bdi>
        </h1>
        <p class="lead">{totalInWords(feedback)}</p>
      </div>
      {adjustment && <p class="aside">{adjustment}</p>}
      {tasks.map((task) => (
        <TaskCard feedback={task} illustrator={illustrator} />
      ))}
      {player && (
        <details class="player">
          <summary>Step through your program on its failing input</summary>
          <iframe
            title="Your program, step by step"
            sandbox="allow-scripts allow-downloads"
            allow="fullscreen"
            srcdoc={player}
          />
        </details>
      )}
      {notes.length > 0 && <h2>Your files</h2>}
      {notes.slice(0, MAX.notes).map(({ file, message }) => (
        <p>
          <b>{file}</b>: {message}
        </p>
      ))}
      {notes.length > MAX.notes && <p>And {notes.length - MAX.notes} more.</p>}
    </>
  );
  return pageOf(`Feedback for ${student.name}`, COMMON_STYLE + (illustrator?.style ?? ''), body, {
    framed: player,
  });
}

function TaskCard(props: { feedback: TaskFeedback; illustrator?: Illustrator }): JSX.Element {
  const { feedback, illustrator } = props;
  const { task, marks, answer, report, tests, privateFailure } = feedback;
  const { verdict, compileError, warnings = [], counterexample: example } = report ?? {};
  const places = example?.places ?? privateFailure?.places ?? [];
  const shortOfFull = marks === 0 ? 'bad' : 'warn';
  return (
    <section class="card">
      <div class="head">
        <h2>
          {task.name} <small>{task.title !== task.name && task.title}</small>
        </h2>
        <b class={marks === task.marks ? 'good' : shortOfFull}>{marksInWords(feedback)}</b>
      </div>
      <p>
        {verdict && (
          <>
            <bdi>{answer?.path}</bdi>: <b class={toneOf(verdict)}>{verdict}</b>.{' '}
          </>
        )}
        {basisOf(feedback)}
      </p>
      <Listing title="The compiler said" text={compileError && abridged(compileError.output)} />
      {privateFailure?.title && <p class="lead">{privateFailure.title}</p>}
      {privateFailure?.rule && <p class="aside">The rule: {privateFailure.rule}</p>}
      {privateFailure && <p class="soft">{ONLY_PRIVATE}</p>}
      {example && (
        <>
          {verdict === 'accepted' && <p class="aside warning">{PASSED_BUT_WRONG}</p>}
          {example.diagnosis && <DiagnosisView diagnosis={example.diagnosis} reader="student" />}
          <h3>The smallest failing input found</h3>
          <CounterexampleView
            problem={task.problem}
            reader="student"
            {...{ example, illustrator }}
          />
        </>
      )}
      {answer && places.length > 0 && (
        <>
          <h3>Where to look</h3>
          <MarkedSource source={answer.source.bytes} places={places} />
        </>
      )}
      {warnings.map(({ message }) => (
        <Alert lead="Warning:">{message}</Alert>
      ))}
      {tests.length > 0 && <TestTable {...feedback} />}
    </section>
  );
}

function TestTable({ task, tests }: TaskFeedback): JSX.Element {
  const which = tests.length > MAX.tests ? `The first ${MAX.tests} tests` : 'Every test';
  return (
    <details>
      <summary>
        {which}, with {timeLimitInWords(task)}
      </summary>
      <table>
        <tbody>
          {tests.slice(0, MAX.tests).map(({ name, verdict, message }) => (
            <tr>
              <th scope="row">{name}</th>
              <td class={`tight ${toneOf(verdict)}`}>{verdict}</td>
              <td>{message}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}

/** For where a page cannot be shown, such as Canvas's preview of a source file. */
export function feedbackText(feedback: Feedback): string {
  const { student, tasks, adjustment, notes } = feedback;
  const files = notes.slice(0, MAX.notes).map(({ file, message }) => `${file}: ${message}`);
  return paragraphs(
    `Feedback for ${student.name}\n${totalInWords(feedback)}`,
    adjustment,
    ...tasks.map((task) => `== ${task.task.name}: ${marksInWords(task)} ==\n\n${taskText(task)}`),
    files.length > 0 && `== Your files ==\n\n${files.join('\n')}`,
  );
}

export function taskText(feedback: TaskFeedback): string {
  const { answer, report, tests, privateFailure } = feedback;
  if (!report) return paragraphs(basisOf(feedback));
  const { verdict, compileError, warnings, counterexample } = report;
  const rows = tests
    .slice(0, MAX.tests)
    .map((test) => `${test.name}: ${test.verdict}. ${test.message}`.trim());
  return paragraphs(
    `${answer?.path}: ${verdict}. ${basisOf(feedback)}`,
    blockOf('The compiler said', compileError?.output ?? '', MAX.compilerLines),
    privateFailure?.title,
    privateFailure?.rule && `The rule: ${privateFailure.rule}`,
    privateFailure && ONLY_PRIVATE,
    counterexample && verdict === 'accepted' && PASSED_BUT_WRONG,
    counterexample && accountOf(counterexample),
    ...warnings.map(({ message }) => `Warning: ${message}`),
    blockOf('Tests', rows.join('\n'), MAX.tests),
    counterexample &&
      !isShownAsItIs(counterexample) &&
      `The failing input, to copy and run:\n${counterexample.input}`,
  );
}

/** For a gradebook's column of comments, which Moodle shows as HTML. */
export function feedbackLine(feedback: Feedback): string {
  const tasks = feedback.tasks.map(({ task, marks, report, answer }) => {
    const verdict = report?.verdict ?? (!answer && marks === 0 && 'no file');
    return `${task.name} ${marks ?? NOT_MARKED} of ${task.marks}${verdict ? ` (${verdict})` : ''}`;
  });
  const line = `${totalInWords(feedback)}${feedback.isLate ? ' (late)' : ''}. ${tasks.join('; ')}.`;
  return escape(line);
}

function totalInWords({ total, tasks, maximum }: Feedback): string {
  if (total === undefined) return 'Not fully marked yet';
  const outOf = sumOf(tasks.map(({ task }) => task.marks));
  const scaledTotal =
    maximum && maximum !== outOf
      ? `, scaled to ${scaled(total, outOf, maximum)} of ${maximum}`
      : '';
  return `Total: ${total} of ${outOf}${scaledTotal}`;
}

function marksInWords({ marks, task }: TaskFeedback): string {
  return marks === undefined ? NOT_MARKED : `${marks} of ${counted(task.marks, 'mark')}`;
}

function basisOf({
  task,
  answer,
  marks,
  basis,
  report,
  explainedUnder,
  isOverridden,
}: TaskFeedback): string {
  if (marks === undefined) {
    return answer
      ? `${answer.path} could not be marked yet, through no fault of yours.`
      : 'One of your files may be for this task, so the tutor will look at it. See "Your files".';
  }
  if (!answer && !isOverridden) return `${basis} It should have a name such as ${task.name}.py.`;
  const hasReasons = explainedUnder && report?.verdict !== 'accepted';
  return hasReasons
    ? `${basis} The reasons are under ${explainedUnder.name}, which has the same program.`
    : basis;
}

function paragraphs(...texts: (string | false | undefined)[]): string {
  return `${texts.flatMap((text) => (text ? text.trim() : [])).join('\n\n')}\n`;
}
