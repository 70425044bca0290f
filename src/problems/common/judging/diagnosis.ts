// Why a program is wrong. All of it is plain JSON, so it can cross to a thread, a frame or a file.
import { counted } from '../../../base/text/words';
import type { Figure } from './figure';

export interface Diagnosis {
  /** Such as `adaptors-reversed`; docs/diagnoses.md lists them. */
  readonly id: string;
  /** The id in a few words, the same for every program that has it. */
  readonly title: string;
  /** What the program believes, in a sentence. */
  readonly message: string;
  /** The experiments that show it. */
  readonly evidence: string;
  /** What the task says instead. */
  readonly rule?: string;
  /** For a misreading: the counterexample as the program sees it, and as it is. */
  readonly contrast?: Contrast;
  /** For a slow program. */
  readonly growth?: Growth;
}

export interface Contrast {
  readonly believed: Reading;
  readonly truth: Reading;
}

/** One case, solved under one reading of the task. */
export interface Reading {
  /** Its answer and what is marked, in words. */
  readonly caption: string;
  readonly figure: Figure;
}

export interface Timing {
  readonly size: number;
  readonly seconds: number;
}

export interface Growth {
  /** What a size counts, in the singular: "type". */
  readonly noun: string;
  readonly timings: readonly Timing[];
  /** At the full size, by extending the timings. Absent where they follow no law. */
  readonly estimate?: Timing;
  readonly limitSeconds: number;
}

/** A diagnosis as paragraphs of plain text, for every place that has no picture. */
export function paragraphsOf({ message, evidence, rule }: Diagnosis): string[] {
  return [message, evidence, ...(rule === undefined ? [] : [`The rule: ${rule}`])];
}

const UNITS = [
  ['year', 31_557_600],
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

/** To two figures, as an estimate deserves no more. */
export function durationOf(seconds: number): string {
  const rounded = (value: number): number => Number(value.toPrecision(2));
  if (seconds > 1000 * UNITS[0][1]) return 'more than a thousand years';
  const unit = UNITS.find(([, length]) => seconds >= 10 * length);
  return `about ${unit ? counted(rounded(seconds / unit[1]), unit[0]) : `${rounded(seconds)} s`}`;
}
