import type { SolvedInput } from './solved-input';
import type { ProblemOf } from '../definition';
import type { Checker } from './check';
import type { Diagnosing } from './experiment';
import type { Random } from './random';

/** Makes the cases of one input. The same random numbers give the same cases. */
export type Recipe<Case> = (random: Random) => readonly Case[];

export interface SuiteTest<Case = unknown> {
  readonly name: string;
  /** Part of the hard data, which a program for the easy data is spared. */
  readonly isHard?: boolean;
  /** The automarker may have nothing like it, so running out of time here is only a warning. */
  readonly slownessOnlyWarns?: boolean;
  readonly recipe: Recipe<Case>;
}

/** A case and its solution, for a person to read. */
export interface CaseWords<Case> {
  /** Lines that give the whole of a small case, with its parts named. */
  labelled(found: Case): string[];
  /** A case of any size, in a phrase. */
  summary(found: Case): string;
  /** Lines that give the steps of a best solution, and the reason for the answer. */
  solution(found: Case): Iterable<string>;
}

/** All that the judge knows about a problem. */
export interface Judging<Case = unknown> {
  readonly problem: ProblemOf<Case>;
  readonly presets: Readonly<Record<'easy' | 'hard' | 'edge', Recipe<Case>>>;
  /** What follows the sample. The easy tests run first, as the first failure is the one shrunk. */
  readonly suite: readonly SuiteTest<Case>[];
  /** The most work that the bounds allow, for a program that has passed the suite's hard data. */
  readonly densest?: readonly SuiteTest<Case>[];

  /** An input in the assignment's strict format. */
  write(cases: readonly Case[]): string;
  /** Starts to check one output, for an input without errors. */
  checker(input: SolvedInput<Case>): Checker;
  /** Valid cases that are simpler than this one, the boldest first. No series of them is endless. */
  simpler(found: Case): Iterable<Case>;
  /** Why a right program might not finish this case, if the format's bounds are no guarantee. */
  unfairness?(found: Case): string | undefined;

  readonly words: CaseWords<Case>;
  readonly diagnosing: Diagnosing<Case>;
}
