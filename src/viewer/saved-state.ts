/** What a picture remembers while its tab is hidden, and across a reload. It is plain JSON. */
export type SavedState = Record<string, unknown>;

const VERSION = 2;
const MAX_CASES_REMEMBERED = 40;

export interface GameRecord<Move = unknown> {
  /** The start and the position at which the user took over: the hash of their JSON, or the JSON. */
  readonly opening: string;
  readonly isFromStart: boolean;
  readonly moves: readonly Move[];
}

/** Tells a case from the others, when cases before it come and go or it is itself edited. */
export interface CaseIdentity {
  readonly index: number;
  /** How many cases the text had, and a hash of this one. Without them, only the index counts. */
  readonly cases?: number;
  readonly fingerprint?: number;
}

export interface CaseMemory {
  /** In decimal, by the name of the trace. */
  readonly steps: Readonly<Record<string, string>>;
  readonly game?: GameRecord;
  /** The name of the trace and the step at which a question of Predict is open. */
  readonly heldAt?: string;
  /** Whether each first answer in Predict was right, by the name of the trace and the step. */
  readonly answers?: Readonly<Record<string, boolean>>;
}

/** Kept under the key `cases`, the most recent first. */
export type RememberedCase = CaseIdentity & CaseMemory;

/** The first version had no number, and kept one step and one game for the whole text. */
interface FirstVersion extends SavedState {
  readonly case?: number;
  /** Its name is a case's index, as in "3" or "0 replay of 12". */
  readonly place?: { readonly name: string; readonly step: string };
  readonly game?: GameRecord;
}

export function upgraded(state: SavedState = {}): SavedState {
  if (state.version !== undefined) return state;
  const { place, game, ...rest }: FirstVersion = state;
  let cases: RememberedCase[] = [];
  const [, index, replay] = /^(\d+) ?(.*)$/.exec(place?.name ?? '') ?? [];
  if (place && index)
    cases = [{ index: Number(index), steps: { [replay || 'solution']: place.step } }];
  if (game) cases = remember(cases, { index: rest.case ?? 0 }, (memory) => ({ ...memory, game }));
  return { ...rest, version: VERSION, cases };
}

export function recall(remembered: readonly RememberedCase[], identity: CaseIdentity): CaseMemory {
  const isSame = ({ index, cases, fingerprint }: CaseIdentity): boolean =>
    fingerprint !== undefined &&
    fingerprint === identity.fingerprint &&
    (index === identity.index || cases !== identity.cases);
  const same = remembered.find(isSame);
  const {
    steps = {},
    game,
    heldAt,
  } = same ?? remembered.find((each) => isInPlaceOf(each, identity)) ?? {};
  // An edited case has other questions.
  return {
    steps,
    game,
    ...(heldAt && { heldAt }),
    ...(same?.answers && { answers: same.answers }),
  };
}

export function remember(
  remembered: readonly RememberedCase[],
  identity: CaseIdentity,
  change: (memory: CaseMemory) => CaseMemory,
): RememberedCase[] {
  const others = remembered.filter((each) => !isInPlaceOf(each, identity));
  const latest = { ...change(recall(remembered, identity)), ...identity };
  return [latest, ...others].slice(0, MAX_CASES_REMEMBERED);
}

/** While the number of cases stays the same, a different case at an index is an edit of the old. */
function isInPlaceOf(old: CaseIdentity, { index, cases }: CaseIdentity): boolean {
  return old.index === index && (old.cases === undefined || old.cases === cases);
}

/** The FNV-1a hash. */
export function fingerprintOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash;
}

const SOLUTION_MODES = ['watch', 'edit', 'try'];

/** `watch`, `learn`, `edit`, `try`, or the name of a recording. A picture that lacks a mode shows `watch`. */
export type Mode = string;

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
  const mode = String(rest[modeKey(problem)] ?? 'watch');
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
  if (mode !== 'learn') return SOLUTION_MODES.includes(mode) ? 'solution' : mode;
  return part && !hasPart ? part.traceWithout : 'method';
}
