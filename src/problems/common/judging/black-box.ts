import type { Check } from './check';

/** What the experiments may ask of one run. A runner adds its other limits, such as memory. */
export interface RunLimits {
  readonly seconds: number;
  readonly outputMiB: number;
}

/** A file in the folder that a program runs in. */
export interface RunFile {
  readonly name: string;
  readonly text: string;
}

/** All that can be seen of one run from outside. */
export interface Observation {
  readonly verdict:
    Check['verdict'] | 'time limit' | 'output limit' | 'memory limit' | 'runtime error';
  /** Tells one kind of wrong answer, or of crash, from another. */
  readonly fault?: string;
  readonly message: string;
  /** The first case without a right answer, from 0. */
  readonly caseIndex: number;
  /** At least the first 32 KiB of standard output, whatever the verdict. */
  readonly actualOutput: string;
  /** The start and the end of standard error. */
  readonly stderr: string;
  /** The time that counts against the limit. */
  readonly seconds: number;
  /** The starts of the files that the run made. */
  readonly filesMade?: readonly RunFile[];
}

/** A compiled program, to be questioned. */
export interface BlackBox<Run extends Observation = Observation> {
  /** Runs it on a valid input, in a fresh folder that holds `files`. Rejects once cancelled. */
  run(input: string, limits: RunLimits, files?: readonly RunFile[]): Promise<Run>;
  /** Read only for the names and numbers worth trying; every claim rests on runs. */
  readonly source?: string;
}
