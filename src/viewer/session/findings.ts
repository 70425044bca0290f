// What is known of an input besides its text: what a program made of it, and what can be done next.
import { uniq, without } from 'es-toolkit';
import { differOnlyInSpaces, showSpaces } from '../../base/text/visible';
import type { Check, Counterexample, Diagnosis, RunResult } from '../../judge/results';
import { GUESSED_FORMAT, listingsOf } from '../../judge/wording';
import type { RecordedTrace } from './recordings';

const OUTPUT_LINES = 12;

/** The buttons that findings can have. In VS Code, each is the command of that name. */
export const ACTIONS = {
  saveAsTest: { label: 'Save it as a test', icon: 'save' },
  runOnInput: { label: 'Run my program', icon: 'beaker' },
  stepThrough: { label: 'Step through my program', icon: 'debug-step-over' },
  debugOnInput: { label: 'Debug on this input', icon: 'debug-alt' },
  showLines: { label: 'Show its lines', icon: 'list-selection' },
  copyCommand: { label: 'Copy the command', icon: 'terminal' },
  showWarnings: { label: 'Show the warnings', icon: 'warning' },
};

export type Action = keyof typeof ACTIONS;

export interface Outputs {
  readonly expected: string;
  /** Absent where no program has run. */
  readonly actual?: string;
  /** The two have the same words, so their spaces and line ends are written as symbols. */
  readonly showsSpaces?: boolean;
}

export interface Findings extends Partial<
  Pick<Check, 'message' | 'caseIndex' | 'moves' | 'faultStep'>
> {
  /** The name of the program, or of the output file. */
  readonly author?: string;
  readonly isRight?: boolean;
  readonly outputs?: Outputs;
  readonly diagnosis?: Diagnosis;
  readonly remarks?: readonly string[];
  readonly actions?: readonly Action[];
  /** The picture opens on the first. */
  readonly recordings?: readonly RecordedTrace[];
}

export function findingsOf(author: string, result: Check | RunResult): Findings {
  const { verdict, message, caseIndex, moves, faultStep } = result;
  return {
    author,
    message: `${verdict[0].toUpperCase()}${verdict.slice(1)}. ${message}`,
    isRight: verdict === 'accepted',
    outputs: 'expectedOutput' in result ? outputsOf(result) : undefined,
    caseIndex,
    moves,
    faultStep,
  };
}

export function findingsOfFailure(author: string, counterexample: Counterexample): Findings {
  const { result, diagnosis, lines, restsOnGuess } = counterexample;
  const remarks = [
    ...without(uniq(lines?.message.split('\n') ?? []), diagnosis?.evidence ?? ''),
    ...(restsOnGuess ? [GUESSED_FORMAT] : []),
  ];
  return { ...findingsOf(author, result), diagnosis, remarks };
}

export function findingsOfAnswer(answer: string): Findings {
  return {
    outputs: {
      expected: listingsOf({ expectedOutput: answer, actualOutput: '' }, OUTPUT_LINES).expected,
    },
  };
}

function outputsOf({ expectedOutput, actualOutput }: RunResult): Outputs {
  const showsSpaces = differOnlyInSpaces(expectedOutput, actualOutput);
  const shown = (output: string): string => (showsSpaces ? showSpaces(output) : output);
  const listings = listingsOf(
    { expectedOutput: shown(expectedOutput), actualOutput: shown(actualOutput) },
    OUTPUT_LINES,
  );
  return { ...listings, showsSpaces };
}
