// What a built-in problem tells the judge, in terms of its own parsed cases.
import { Random } from '../../../base/random';
import type { Hypotheses } from '../../../judge/problem';
import type { Interpretation } from '../../../judge/results';
import type { CaseAnswer, ProblemOf } from '../definition';
import type { Checker } from './checker';

/** Makes the cases of one input. The same random numbers give the same cases. */
export type CaseGenerator<Case> = (random: Random) => readonly Case[];

export interface SuiteTest<Case = unknown> {
  readonly name: string;
  /** Part of the hard data, which a program for the easy data is spared. */
  readonly isHard?: boolean;
  /** The automarker may have nothing like it, so running out of time here is only a warning. */
  readonly slownessOnlyWarns?: boolean;
  readonly generate: CaseGenerator<Case>;
}

/** A case and its solution, for a person to read. */
export interface CaseWords<Case> {
  /** Lines that give the whole of a small case, with its parts named. */
  labelled(oneCase: Case): string[];
  /** A case of any size, in a phrase. */
  summary(oneCase: Case): string;
  /** Lines that give the steps of a best solution, and the reason for the answer. */
  solution(oneCase: Case): Iterable<string>;
}

/** An input without errors, and the right answer to each of its cases. Cases count from 0. */
export interface SolvedInput<Case = unknown> {
  readonly cases: { readonly length: number; answer(index: number): CaseAnswer | undefined };
  caseAt(index: number): Case;
}

export interface Judging<Case = unknown> {
  readonly problem: ProblemOf<Case>;
  readonly presets: Readonly<Record<'easy' | 'hard' | 'edge', CaseGenerator<Case>>>;
  /** What follows the sample. The easy tests run first, as the first failure is the one shrunk. */
  readonly suite: readonly SuiteTest<Case>[];
  /** The most work that the bounds allow, for a program that has passed the suite's hard data. */
  readonly densest?: readonly SuiteTest<Case>[];

  /** An input in the assignment's strict format. */
  write(cases: readonly Case[]): string;
  /** Starts to check one output, for an input without errors. */
  checker(input: SolvedInput<Case>): Checker;
  /** Valid cases that are simpler than this one, the boldest first. No series of them is endless. */
  simpler(oneCase: Case): Iterable<Case>;
  /** Why a right program might not finish this case, if the format's bounds are no guarantee. */
  unfairness?(oneCase: Case): string | undefined;
  /** Whether a case is larger than any of the easy data. */
  isHard?(oneCase: Case): boolean;

  readonly words: CaseWords<Case>;
  /** A best solution, for the problem's `Figure` to draw. Undefined for a case that is too large for that. */
  figure?(oneCase: Case): Interpretation | undefined;
  readonly hypotheses: Hypotheses<Case>;
}
