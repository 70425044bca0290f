// Draws counterexamples for the report and the feedback, with the same figures as the editor.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { JSX } from 'preact';
import { renderToString } from 'preact-render-to-string';
import type { Illustrator } from '../grading/pages/counterexample';
import { Assignment } from '../judge/assignment/assignment';
import { pictureOfInput } from '../judge/assignment/picture';
import type { JudgeProblem } from '../judge/problem';
import type { Counterexample } from '../judge/results';
import { catalog } from '../problems/catalog';
import { BuiltInProblem } from '../problems/common/judging/built-in';
import { figureOf } from '../problems/figures';
import { DiagnosisFigures, Side } from '../viewer/diagnosis';
import { drawInputs } from '../viewer/input/charts';
import chartStyle from '../viewer/input/charts.css';
import { fitsAPage, pageWith } from '../viewer/session/web-page';
import diagnosisStyle from '../viewer/styles/diagnosis.css';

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
    const markup = renderToString(
      drawingOf(problem, counterexample, reader === 'student' ? 'Your program' : AUTHOR),
    );
    return markup.length > MAX_MARKUP_LENGTH ? '' : markup;
  },

  pageOf(problem, counterexample, name) {
    const { input: text, result, diagnosis } = counterexample;
    if (!fitsAPage(text)) return undefined;
    const template = readFileSync(path.join(__dirname, 'page.html'), 'utf8');
    if (problem instanceof Assignment)
      return pageWith(template, {
        name,
        text,
        picture: pictureOfInput(problem.layout, name, text, { counterexample }),
      });
    const { message, caseIndex } = result;
    return pageWith(template, {
      name,
      text,
      problem: problem.id,
      shownOutput: { author: AUTHOR, message, caseIndex, diagnosis },
    });
  },
};

function drawingOf(
  problem: JudgeProblem,
  counterexample: Counterexample,
  author: string,
): JSX.Element {
  const { input, result, diagnosis } = counterexample;
  const Figure = problem instanceof BuiltInProblem ? figureOf(problem.id).Figure : undefined;
  const truth =
    problem instanceof BuiltInProblem &&
    !diagnosis?.contrast &&
    problem.figureOf(input, result.caseIndex);
  return (
    <>
      {problem instanceof Assignment && chartsOf(problem, counterexample)}
      {truth && (
        <div class="figures">
          <Side title="What is true" look="true" side={truth} Figure={Figure} />
        </div>
      )}
      {diagnosis && <DiagnosisFigures diagnosis={diagnosis} author={author} Figure={Figure} />}
    </>
  );
}

/** The input and, where there is one, the nearest on which the program is right. */
function chartsOf({ layout }: Assignment, counterexample: Counterexample): JSX.Element | false {
  const { input, nearestPassing } = counterexample;
  if (!nearestPassing && input.length <= MAX_UNDRAWN_LENGTH) return false;
  const findings = { counterexample: { ...counterexample, steps: [] } };
  const { inputs } = pictureOfInput(layout, '', input, findings).frames.at(-1)!;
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
