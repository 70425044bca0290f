import type { Observation } from './black-box';
import type { Diagnosis } from './diagnosis';

/** Puts questions to one program. Every call rejects once the time for questions is spent. */
export interface Lab<Case> {
  run(cases: readonly Case[]): Promise<Observation>;
  /** Packs the probes into few runs. Those that the program did not answer are left out. */
  ask(probes: readonly Case[]): Promise<Reply<Case>[]>;
}

export interface Reply<Case> {
  readonly probe: Case;
  readonly answer: number;
}

/** A small case on which the program fails. */
export interface Suspect<Case> {
  readonly found: Case;
  readonly run: Observation;
  /** The wrong number that it printed, if that is how it failed. */
  readonly answer?: number;
}

/** Looks for one family of faults, and claims nothing unless its runs show it. */
export type Experiment<Case> = {
  // A method's type, like all of a `Judging`, lets a registry forget the type of the cases.
  conduct(lab: Lab<Case>, suspect: Suspect<Case>): Promise<Diagnosis | undefined>;
}['conduct'];

/** Cases of one shape, which grow in one respect. */
export interface Ladder<Case> {
  /** What a size counts, in the singular. */
  readonly noun: string;
  /** A size in words, such as "a chain of 12 adaptors". */
  phrase(size: number): string;
  readonly least: number;
  /** The largest that the task allows, or that a fair test asks for. */
  readonly most: number;
  at(size: number): Case;
  /** Whether one input can hold many copies of a case, each of them as much work as the first. */
  readonly isRepeatable?: boolean;
  /** No less than the size of any case in this respect. */
  sizeOf(found: Case): number;
}

/** Something in a case that programs are known to loop on. */
export interface Snare<Case> {
  /** Completes "It is caught where …". */
  readonly where: string;
  /** Cases without it, the first of them otherwise the same. */
  readonly controls: readonly Case[];
  readonly rule: string;
}

/** What a problem knows about the ways in which programs get it wrong. */
export interface Diagnosing<Case> {
  /** No program needs any time for this. */
  readonly trivial: Case;
  /** Small enough for the experiments, and for a person to work by hand. */
  isSmall(found: Case): boolean;
  /** Small cases that tell the misreadings apart, where the answer to a case is a number. */
  probes?(): Case[];
  /** The most specific first. */
  readonly experiments: readonly Experiment<Case>[];
  snareIn?(found: Case): Snare<Case> | undefined;
  /** For finding a limit on size. One that grows in several respects follows those that grow in one. */
  readonly sizeLadders: readonly Ladder<Case>[];
  /** For timing a slow program. */
  readonly timeLadders: readonly Ladder<Case>[];
  /** The task's bounds, in a sentence. */
  readonly bounds: string;
}

/** Whether a program did the same on each of several runs, as one that leans on chance does not. */
export async function always(runs: number, holds: () => Promise<boolean>): Promise<boolean> {
  for (let run = 0; run < runs; run++) if (!(await holds())) return false;
  return true;
}

/** The layout of an output has no bearing on what a program believes. */
export function isRight({ verdict }: Pick<Observation, 'verdict'>): boolean {
  return verdict === 'accepted' || verdict === 'wrong layout';
}

export function overflowedStack({ stderr }: Observation): boolean {
  return /RecursionError|maximum recursion depth|Stack ?Overflow|stack-overflow/i.test(stderr);
}
