// What is known of an input besides its text: what a program made of it, and what can be done next.
import { compact, pick } from 'es-toolkit';
import { differOnlyInSpaces, showSpaces } from '../../base/text/visible';
import type { Check, Counterexample, Diagnosis, Place, RunResult } from '../../judge/results';
import { GUESSED_FORMAT, listingsOf } from '../../judge/wording';
import type { RecordedTrace } from './recordings';

const OUTPUT_LINES = 12;

/** The buttons that findings can have. In VS Code, each is the command of that name. */
export const ACTIONS = {
  allowInput: { label: 'Yes, make it a test', icon: 'check' },
  forbidInput: { label: 'No, narrow the format', icon: 'circle-slash' },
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
  /** All this is about the program as it was before. */
  readonly isProgramEdited?: boolean;
  readonly outputs?: Outputs;
  readonly diagnosis?: Diagnosis;
  /** Where in the program the fault may be, the likeliest first. */
  readonly places?: readonly Omit<Place, 'change'>[];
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
  const { result, diagnosis, places, lines, restsOnGuess } = counterexample;
  return {
    ...findingsOf(author, result),
    diagnosis,
    // The change that was tried at a place is for the tutor alone.
    places: places?.map((place) => pick(place, ['line', 'column', 'length', 'message'])),
    // Results that 0.3.0 stored have lines, and no places.
    remarks: compact([!places && lines?.message, restsOnGuess && GUESSED_FORMAT]),
  };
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
