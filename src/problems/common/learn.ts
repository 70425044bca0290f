import type { TraceTypes } from './definition';

/** What every trace of a textbook method has, whatever its problem. All of it travels as JSON. */

export interface MethodTypes extends TraceTypes {
  readonly overview: MethodOverview;
  readonly move: MethodStep;
}

interface PseudocodeLine {
  readonly id: string;
  readonly indent: number;
  readonly text: string;
}

export interface MethodOverview {
  readonly name: string;
  readonly pseudocode: readonly PseudocodeLine[];
  /** The sentence for step 0. */
  readonly opening: string;
  /** Why the case is too large to follow. The trace is then of a small example in its place. */
  readonly tooLarge?: string;
}

export interface MethodStep<Line extends string = string> {
  /** The line of pseudocode that the step carries out. */
  readonly line: Line;
  readonly sentence: string;
  /** What to ask before the step is shown, where it is a real decision. */
  readonly prediction?: Prediction;
}

export interface Prediction {
  readonly question: string;
  /** At least one choice is right, and at least one is wrong. */
  readonly choices: readonly Choice[];
}

export interface Choice {
  readonly label: string;
  readonly isRight: boolean;
  readonly reason: string;
}

export function right(label: string | number, reason: string): Choice {
  return { label: String(label), isRight: true, reason };
}

export function wrong(label: string | number, reason: string): Choice {
  return { label: String(label), isRight: false, reason };
}

const MAX_CHOICES = 6;

/**
 * Takes the choices most telling first, and of two with one label keeps the earlier. They are shown
 * in the order of their labels, which gives nothing away. With no wrong one there is no question.
 */
export function predict(question: string, candidates: readonly Choice[]): Prediction | undefined {
  const distinct = candidates.filter(
    ({ label }, at) => candidates.findIndex((other) => other.label === label) === at,
  );
  const wrongs = distinct.filter(({ isRight }) => !isRight);
  const rights = distinct.filter(({ isRight }) => isRight).slice(0, MAX_CHOICES / 2);
  if (wrongs.length === 0) return undefined;
  const choices = [...rights, ...wrongs].slice(0, MAX_CHOICES);
  return { question, choices: choices.sort((a, b) => byLabel(a.label, b.label)) };
}

/** Shorter labels first, which puts numbers in order too. */
function byLabel(one: string, other: string): number {
  return one.length - other.length || (one < other ? -1 : 1);
}

/** Indents by two spaces a level. */
export function pseudocodeOf(lines: Record<string, string>): PseudocodeLine[] {
  return Object.entries(lines).map(([id, line]) => ({
    id,
    indent: line.search(/\S/) / 2,
    text: line.trim(),
  }));
}
