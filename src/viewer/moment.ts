import { type RememberedCase, type SavedState, upgraded } from './saved-state';

export const MODES = ['watch', 'learn', 'edit', 'try'] as const;
export type Mode = (typeof MODES)[number];

/** A part of a method that can be turned off, and the trace to play without it. */
export interface Part {
  readonly label: string;
  readonly traceWithout: string;
}

export interface LearnSettings {
  readonly predicts: boolean;
  /** Whether the lesson's optional part is on. */
  readonly hasPart: boolean;
}

export const FIRST_SETTINGS: LearnSettings = { predicts: false, hasPart: true };

/** What a link needs in order to show someone else the same picture. */
export interface Moment {
  /** From 0. */
  readonly caseIndex: number;
  readonly mode: Mode;
  /** In decimal. */
  readonly step: string;
  readonly learn: LearnSettings;
}

interface Kept extends SavedState {
  readonly case?: number;
  readonly learn?: LearnSettings;
  readonly cases?: readonly RememberedCase[];
}

export function modeKey(problem: string): string {
  return `${problem}.mode`;
}

export function momentOf(state: SavedState | undefined, problem: string, part?: Part): Moment {
  const {
    case: caseIndex = 0,
    cases = [],
    learn = FIRST_SETTINGS,
    ...rest
  }: Kept = upgraded(state);
  const mode = MODES.find((each) => each === rest[modeKey(problem)]) ?? 'watch';
  const steps = cases.find(({ index }) => index === caseIndex)?.steps;
  return { caseIndex, mode, step: steps?.[traceOf(mode, learn, part)] ?? '0', learn };
}

export function stateAt(moment: Moment, problem: string, part?: Part): SavedState {
  const { caseIndex, mode, step, learn } = moment;
  const steps = { [traceOf(mode, learn, part)]: step };
  const cases: RememberedCase[] = [{ index: caseIndex, steps }];
  return { ...upgraded(), case: caseIndex, [modeKey(problem)]: mode, learn, cases };
}

/** The name of the trace that a mode plays. */
export function traceOf(mode: Mode, { hasPart }: LearnSettings, part?: Part): string {
  if (mode !== 'learn') return 'solution';
  return part && !hasPart ? part.traceWithout : 'method';
}
