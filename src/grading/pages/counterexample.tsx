// A counterexample and its diagnosis, as the feedback and the report show them.
import type { JSX } from 'preact';
import { differOnlyInSpaces, SPACES_LEGEND } from '../../base/text/visible';
import type { JudgeProblem } from '../../judge/problem';
import type { Counterexample, Diagnosis } from '../../judge/results';
import { abridgedLines, listingsOf, showsRawInput } from '../../judge/wording';
import { Listing } from './page';
import type { RunRecording } from '../../judge/trace/recording';

const MAX_OUTPUT_LINES = 16;

/** A student reads of "your program"; a tutor, of "the program". */
export type Reader = 'student' | 'tutor';

/** How a host draws counterexamples, as marking knows no problem's pictures. */
export interface Illustrator {
  readonly style: string;
  /** HTML that needs only `style`; empty if there is nothing to draw. */
  markupOf(problem: JudgeProblem, counterexample: Counterexample, reader: Reader): string;
  /** A whole page that plays it; undefined if it is too large for one. */
  pageOf(problem: JudgeProblem, counterexample: Counterexample, name: string): string | undefined;
  /** A whole page that steps through a student's own runs. */
  playerOf(runs: readonly OwnRun[]): string;
}

export interface OwnRun {
  /** Of the task. */
  readonly name: string;
  readonly problem: JudgeProblem;
  readonly example: Counterexample;
  readonly recording: RunRecording;
}

export function DiagnosisView(props: { diagnosis: Diagnosis; reader: Reader }): JSX.Element {
  const { message, evidence, rule } = props.diagnosis;
  const isStudent = props.reader === 'student';
  const impersonal = message
    .replace(/\bYour program\b/g, 'The program')
    .replace(/\byour program\b/g, 'the program');
  return (
    <>
      <p class="lead">{isStudent ? message : impersonal}</p>
      {rule && <p class="aside">The rule: {rule}</p>}
      {isStudent && <p class="soft">{evidence}</p>}
    </>
  );
}

export function CounterexampleView(props: {
  problem: JudgeProblem;
  example: Counterexample;
  reader: Reader;
  illustrator?: Illustrator;
}): JSX.Element {
  const { problem, example, reader, illustrator } = props;
  const { input, inputInWords, solutionInWords, result } = example;
  const markup = illustrator?.markupOf(problem, example, reader);
  const { expected, actual } = listingsOf(result, MAX_OUTPUT_LINES);
  const isStudent = reader === 'student';
  return (
    <>
      {markup && <div class="drawn" dangerouslySetInnerHTML={{ __html: markup }} />}
      <div class="blocks">
        <Listing title="Input" text={inputInWords} />
        {showsRawInput(example) && <Listing title="The input, line by line" text={input} />}
        <Listing title="A right output" text={expected} />
        <Listing
          title={isStudent ? 'Your output' : "One program's output"}
          text={actual || '(nothing)'}
        />
      </div>
      {result.verdict.startsWith('wrong') &&
        !result.message.includes(SPACES_LEGEND) &&
        differOnlyInSpaces(result.expectedOutput, result.actualOutput) && (
          <p class="soft">{SPACES_LEGEND}</p>
        )}
      <p>{result.message}</p>
      <div class="blocks">
        <Listing title="Where the output ends" text={result.detail} />
        <Listing title="Why" text={solutionInWords} />
      </div>
      {isStudent && (
        <Listing title="Standard error" text={abridged(result.stderr, MAX_OUTPUT_LINES)} />
      )}
      {isStudent && <InputToRun example={example} />}
    </>
  );
}

export function isShownAsItIs(counterexample: Counterexample): boolean {
  const { input, inputInWords } = counterexample;
  return input.trimEnd() === inputInWords.trimEnd() || showsRawInput(counterexample);
}

/** The page holds a large input too, so that it stays one file wherever it is sent. */
function InputToRun({ example }: { example: Counterexample }): JSX.Element | null {
  const { input, isLarge } = example;
  if (isLarge) {
    const address = `data:text/plain;base64,${Buffer.from(input).toString('base64')}`;
    return (
      <p>
        <a href={address} download="input.txt">
          Download that input
        </a>
        , to run your program on it.
      </p>
    );
  }
  if (isShownAsItIs(example)) return null;
  return (
    <details>
      <summary>That input, to copy and run</summary>
      <Listing title="Standard input" text={input} />
    </details>
  );
}

export function abridged(text: string, mostLines = 30): string {
  return abridgedLines(text, mostLines).join('\n');
}
