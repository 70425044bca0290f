import { type GameRecord, type RememberedCase, type SavedState, upgraded } from './saved-state';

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
  /** Whether a question of Predict is open. */
  readonly isAsking?: boolean;
  /** The scene's own settings, such as its view. Their keys start with the problem's id. */
  readonly settings?: Readonly<Record<string, unknown>>;
  /** The moves made in Try it. */
  readonly game?: GameRecord;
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
  const { steps, game, heldAt } = cases.find(({ index }) => index === caseIndex) ?? {};
  const trace = traceOf(mode, learn, part);
  const step = steps?.[trace] ?? '0';
  const settings = settingsOf(rest, problem);
  return {
    caseIndex,
    mode,
    step,
    learn,
    ...(learn.predicts && heldAt === `${trace} ${step}` && { isAsking: true }),
    ...(Object.values(settings).some(Boolean) && { settings }),
    ...(mode === 'try' && game && { game }),
  };
}

export function stateAt(moment: Moment, problem: string, part?: Part): SavedState {
  const { caseIndex, mode, step, learn, isAsking, settings = {}, game } = moment;
  const trace = traceOf(mode, learn, part);
  const heldAt = isAsking ? `${trace} ${step}` : undefined;
  const cases: RememberedCase[] = [{ index: caseIndex, steps: { [trace]: step }, game, heldAt }];
  return {
    ...upgraded(),
    ...settingsOf(settings, problem),
    case: caseIndex,
    [modeKey(problem)]: mode,
    learn,
    cases,
  };
}

function settingsOf(state: Readonly<SavedState>, problem: string): SavedState {
  const isSetting = (key: string): boolean =>
    key.startsWith(`${problem}.`) && key !== modeKey(problem);
  return Object.fromEntries(Object.entries(state).filter(([key]) => isSetting(key)));
}

/** The name of the trace that a mode plays. */
export function traceOf(mode: Mode, { hasPart }: LearnSettings, part?: Part): string {
  if (mode !== 'learn') return 'solution';
  return part && !hasPart ? part.traceWithout : 'method';
}
