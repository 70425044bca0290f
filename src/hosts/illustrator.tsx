// Draws counterexamples for the report and the feedback, with the same figures as the editor.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { JSX } from 'preact';
import { renderToString } from 'preact-render-to-string';
import type { Illustrator, OwnRun } from '../grading/pages/counterexample';
import { Assignment } from '../judge/assignment/assignment';
import { chartedInput, shrinkingOf } from '../judge/assignment/picture';
import type { JudgeProblem } from '../judge/problem';
import type { Counterexample } from '../judge/results';
import { CHARTS } from '../language/charted-snapshot';
import { catalog } from '../problems/catalog';
import { BuiltInProblem } from '../problems/common/judging/built-in';
import { figureOf } from '../problems/figures';
import { drawInputs } from '../viewer/charts/charts';
import chartStyle from '../viewer/charts/charts.css';
import { DiagnosisFigures, Side } from '../viewer/diagnosis';
import type { Scene } from '../viewer/scene';
import { findingsOfFailure } from '../viewer/session/findings';
import { fitsAPage, type PageInput, pageWith } from '../viewer/session/web-page';
import diagnosisStyle from '../viewer/styles/diagnosis.css';
import { chartsOfRun } from './stepping';

/** What a phone has room for. A wider screen enlarges the drawing. */
const ROOM = { width: 310, height: 260 };
const ENLARGEMENT = 1.3;
/** A drawing goes into every student's page, so one that is longer than this is left out. */
const MAX_MARKUP_LENGTH = 100_000;
/** An input as short as "1\n-1\n" is read sooner than its drawing. */
const MAX_UNDRAWN_LENGTH = 6;
const AUTHOR = 'The program';

export const illustrator: Illustrator = {
  get style() {
    const sheets = [diagnosisStyle, chartStyle, ...catalog.map(({ id }) => figureOf(id).style)];
    return sheets.join('').replace(/\s+/g, ' ');
  },

  markupOf(problem, counterexample, reader) {
    const { drawingOf, Figure } = picturesOf(problem);
    const { diagnosis } = counterexample;
    const author = reader === 'student' ? 'Your program' : AUTHOR;
    const markup = renderToString(
      <>
        {drawingOf(counterexample)}
        {diagnosis && <DiagnosisFigures diagnosis={diagnosis} author={author} Figure={Figure} />}
      </>,
    );
    return markup.length > MAX_MARKUP_LENGTH ? '' : markup;
  },

  pageOf(problem, counterexample, name) {
    if (!fitsAPage(counterexample.input)) return undefined;
    return pageWith(template(), {
      name,
      text: counterexample.input,
      ...picturesOf(problem).pageInputOf(counterexample),
    });
  },

  playerOf: (runs) => pageWith(template(), ...runs.map(playedInputOf)),
};

function template(): string {
  return readFileSync(path.join(__dirname, 'page.html'), 'utf8');
}

function playedInputOf({ name, problem, example, recording }: OwnRun): PageInput {
  const { input: text, result, places } = example;
  const data = {
    recording,
    expected: result.expectedOutput || undefined,
    refusal: { faultStep: result.faultStep, message: result.message },
    charts: chartsOfRun(problem, recording),
    // The change that was tried at a place is for the tutor alone.
    places: places?.map(({ line, message }) => ({ line, message })),
  };
  const findings = { recordings: [{ name: 'run', data } as const] };
  return { ...picturesOf(problem).pageInputOf(example), name, text, findings };
}

/** How one problem's counterexamples are drawn. */
interface Pictures {
  readonly Figure?: Scene['Figure'];
  readonly drawingOf: (counterexample: Counterexample) => JSX.Element | undefined;
  pageInputOf(counterexample: Counterexample): Omit<PageInput, 'name' | 'text'>;
}

function picturesOf(problem: JudgeProblem): Pictures {
  return problem instanceof Assignment
    ? chartsFor(problem)
    : figuresFor(problem as BuiltInProblem<unknown>);
}

function figuresFor(problem: BuiltInProblem<unknown>): Pictures {
  const { Figure } = figureOf(problem.id);
  return {
    Figure,
    drawingOf({ input, result, diagnosis }) {
      // A contrast shows the truth itself.
      const truth = diagnosis?.contrast ? undefined : problem.figureOf(input, result.caseIndex);
      return (
        truth && (
          <div class="figures">
            <Side title="What is true" look="true" side={truth} Figure={Figure} />
          </div>
        )
      );
    },
    pageInputOf: (counterexample) => ({
      problem: problem.id,
      findings: findingsOfFailure(AUTHOR, counterexample),
    }),
  };
}

function chartsFor(assignment: Assignment): Pictures {
  const { layout } = assignment;
  return {
    drawingOf: (counterexample) => chartsOf(assignment, counterexample),
    pageInputOf: (counterexample) => ({
      problem: CHARTS,
      charted: chartedInput(layout, counterexample.input),
      findings: {
        ...findingsOfFailure(AUTHOR, counterexample),
        recordings: [{ name: 'shrinking', data: shrinkingOf(layout, counterexample, AUTHOR) }],
      },
    }),
  };
}

/** The input and, where there is one, the nearest on which the program is right. */
function chartsOf({ layout }: Assignment, counterexample: Counterexample): JSX.Element | undefined {
  const { input, nearestPassing } = counterexample;
  if (!nearestPassing && input.length <= MAX_UNDRAWN_LENGTH) return undefined;
  const { inputs } = shrinkingOf(layout, { input, nearestPassing }, AUTHOR).stages.at(-1)!;
  const options = { room: ROOM, caseIndex: counterexample.result.caseIndex, choices: {} };
  return (
    <div class="charted" tabIndex={0} role="group" aria-label="The input, drawn">
      {inputs.map((each, at) => {
        const { width, height, element } = drawInputs([each], { ...options, compared: inputs });
        return (
          <svg
            key={at}
            role="none"
            viewBox={`0 0 ${width} ${height}`}
            width={width * ENLARGEMENT}
            style={{ '--least': `${width}px` }}
          >
            {element}
          </svg>
        );
      })}
    </div>
  );
}
