import { type RememberedCase, type SavedState, upgraded } from './saved-state';

export const MODES = ['watch', 'learn', 'edit', 'try'] as const;
export type Mode = (typeof MODES)[number];

/** What a link needs in order to show someone else the same picture. */
export interface Moment {
  /** From 0. */
  readonly caseIndex: number;
  readonly mode: Mode;
  /** In decimal. */
  readonly step: string;
}

interface Kept extends SavedState {
  readonly case?: number;
  readonly cases?: readonly RememberedCase[];
}

export function modeKey(problem: string): string {
  return `${problem}.mode`;
}

export function momentOf(state: SavedState | undefined, problem: string): Moment {
  const { case: caseIndex = 0, cases = [], ...rest }: Kept = upgraded(state);
  const mode = MODES.find((each) => each === rest[modeKey(problem)]) ?? 'watch';
  const step = cases.find(({ index }) => index === caseIndex)?.steps[traceOf(mode)] ?? '0';
  return { caseIndex, mode, step };
}

export function stateAt({ caseIndex, mode, step }: Moment, problem: string): SavedState {
  const cases: RememberedCase[] = [{ index: caseIndex, steps: { [traceOf(mode)]: step } }];
  return { ...upgraded(), case: caseIndex, [modeKey(problem)]: mode, cases };
}

function traceOf(mode: Mode): string {
  return mode === 'learn' ? 'method' : 'solution';
}
