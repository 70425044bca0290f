import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Timeline, TraceTypes } from '../../problems/common/definition';
import { type Memory, usePersisted } from '../host';
import { usePages } from '../loading';
import { clamp } from '../numbers';
import type { CaseMemory } from '../saved-state';
import { type Motion, motionOf, stepMilliseconds } from './motion';
import { PAGE_MOVES, type RemoteTrace } from './remote-trace';

/** All that the player needs in order to play a trace. */
export interface Narration<Types extends TraceTypes = TraceTypes> {
  advance(position: Types['position'], move: Types['move']): Types['position'];
  /** The sentence for step 0. */
  opening(overview: Types['overview']): string;
  sentence(move: Types['move'], overview: Types['overview']): string;
  /** A few words for a list that has no room for the sentence. */
  brief?(move: Types['move'], overview: Types['overview']): string;
  timeline?(overview: Types['overview']): Timeline | undefined;
  /** How many times longer than usual a step is shown, where there is more to read. */
  readonly pace?: number;
  /** False at a step that shows another input than the text, of which the findings say nothing. */
  showsText?(frame: Frame<Types>): boolean;
}

/** What is on screen: a pure function of a trace and a step, apart from how it got there. */
export interface Frame<Data extends TraceTypes = TraceTypes> {
  readonly trace: RemoteTrace<Data>;
  readonly step: bigint;
  readonly position: Data['position'];
  /** The move that led here; undefined at step 0. */
  readonly move: Data['move'] | undefined;
  /** The move that follows; undefined at the end. */
  readonly next: Data['move'] | undefined;
  readonly motion: Motion<Data['move']> | undefined;
}

export interface Player {
  /** Lags behind `step` while a page is on its way. */
  readonly frame: Frame | undefined;
  readonly step: bigint;
  readonly steps: bigint;
  readonly speed: number;
  readonly isPlaying: boolean;
  /** It was to step forward, but stops before the next move. Only `seek` passes that. */
  readonly isHeld: boolean;
  /** Pauses, and goes to a step. */
  readonly seek: (step: bigint, as?: unknown) => void;
  readonly stepBack: () => void;
  readonly stepForward: () => void;
  readonly setSpeed: (speed: number) => void;
  readonly setPlaying: (isPlaying: boolean) => void;
}

interface PlayerOptions {
  readonly narration: Narration;
  readonly memory: Memory;
  /** Where a trace opens when the user has not been in it yet. */
  readonly firstStep: bigint;
  readonly stopsAt?: (frame: Frame) => boolean;
  /** The user plays, pauses, steps or seeks. */
  readonly onCommand: () => void;
}

/** The step of a trace that the case's memory holds, and the way to change it. */
function useSavedStep(
  trace: RemoteTrace | undefined,
  { memory, firstStep }: PlayerOptions,
): { name: string; step: bigint; moveTo: (target: (step: bigint) => bigint) => void } {
  const steps = trace?.steps ?? 0n;
  const name = trace?.id.replay ? `replay of ${steps}` : (trace?.id.name ?? '');
  const stepIn = (saved: CaseMemory): bigint =>
    clamp(BigInt(saved.steps[name] ?? firstStep), 0n, steps);
  const moveTo = (target: (step: bigint) => bigint): void =>
    memory.update((saved) => {
      const step = String(clamp(target(stepIn(saved)), 0n, steps));
      return { ...saved, steps: { ...saved.steps, [name]: step }, heldAt: undefined };
    });
  // A link takes its step from the memory.
  useLayoutEffect(() => void (firstStep > 0n && moveTo((step) => step)), [trace]);
  return { name, step: stepIn(memory), moveTo };
}

export function usePlayer(trace: RemoteTrace | undefined, options: PlayerOptions): Player {
  const { narration, memory, stopsAt } = options;
  const steps = trace?.steps ?? 0n;
  const { name, step, moveTo } = useSavedStep(trace, options);
  const [speed, setSpeed] = usePersisted('speed', 1);
  const [playingIn, setPlayingIn] = useState<RemoteTrace | undefined>(undefined);
  const leap = useRef<unknown>(undefined);
  const frame = useFrame(trace, narration, step, speed, leap.current);
  const isPlaying = playingIn === trace && step < steps;
  const mustStop = frame !== undefined && stopsAt?.(frame) === true;

  function pauseAnd(target: (step: bigint) => bigint, as?: unknown): void {
    options.onCommand();
    leap.current = as;
    setPlayingIn(undefined);
    moveTo(target);
  }

  function stepForward(): void {
    // With stops, a step is taken only from the frame on screen, or a quick key would pass one.
    if (!mustStop) return pauseAnd((from) => (stopsAt && from !== frame?.step ? from : from + 1n));
    setPlayingIn(undefined);
    memory.update((saved) => ({ ...saved, heldAt: `${name} ${frame.step}` }));
  }

  const startedAt = useRef(0);
  useLayoutEffect(() => {
    if (!isPlaying || frame?.step !== step) return;
    const wait =
      startedAt.current + stepMilliseconds(speed) * (narration.pace ?? 1) - performance.now();
    const timer = setTimeout(() => {
      startedAt.current = performance.now();
      if (mustStop) stepForward();
      else moveTo((from) => from + 1n);
    }, wait);
    return () => clearTimeout(timer);
  }, [isPlaying, frame, step, speed, mustStop]);

  const isHeld = mustStop && memory.heldAt === `${name} ${frame.step}`;
  return {
    frame,
    step,
    steps,
    speed,
    isPlaying,
    isHeld,
    seek: (target, as) => pauseAnd(() => target, as),
    stepBack: () => pauseAnd((from) => (isHeld ? from : from - 1n)),
    stepForward,
    setSpeed,
    setPlaying(shouldPlay) {
      // A recording opens where it matters, and what there is to play is the way there.
      const isAtOpening = step > 0n && step === trace?.firstStep;
      const isRestart = shouldPlay && (step === steps || isAtOpening);
      pauseAnd((from) => (isRestart ? 0n : from));
      startedAt.current = isRestart ? performance.now() : -Infinity;
      if (shouldPlay) setPlayingIn(trace);
    },
  };
}

function pageOf(step: bigint): bigint {
  return step === 0n ? 0n : (step - 1n) / PAGE_MOVES;
}

/**
 * Loads the wanted step, and gives the one to draw meanwhile. A dragged scrubber has moved on before
 * any page arrives, so that is the step for which the latest page was asked.
 */
function useNearestLoaded(trace: RemoteTrace | undefined, wanted: bigint): bigint {
  const asked = useRef({ trace, step: wanted, isStepping: false });
  const isLoaded = (step: bigint): boolean => trace?.pages.peek(pageOf(step)) !== undefined;
  const before = asked.current;
  const isWaiting = before.trace === trace && !isLoaded(before.step) && !isLoaded(wanted);
  if (!isWaiting && (before.trace !== trace || before.step !== wanted))
    asked.current = { trace, step: wanted, isStepping: wanted === before.step + 1n };

  const { step, isStepping } = asked.current;
  // After a seek the following page is seldom wanted, and the next seek would wait behind it.
  const following = pageOf(step) + 1n;
  const looksAhead = isStepping && isLoaded(step) && following * PAGE_MOVES < (trace?.steps ?? 0n);
  usePages(trace?.pages, [looksAhead ? following : pageOf(step)]);
  return isLoaded(wanted) || before.trace !== trace ? wanted : before.step;
}

function useFrame(
  trace: RemoteTrace | undefined,
  narration: Narration,
  wanted: bigint,
  speed: number,
  leap: unknown,
): Frame | undefined {
  const shown = useRef<Frame | undefined>(undefined);
  const step = useNearestLoaded(trace, wanted);
  const index = pageOf(step);
  const page = trace?.pages.peek(index);

  if (!trace) return (shown.current = undefined);
  const last = shown.current;
  if (!page || (last?.trace === trace && last.step === step)) return last;

  const moves = page.moves.slice(0, Number(step - index * PAGE_MOVES));
  const move = moves.at(-1);
  const distance = last?.trace === trace ? step - last.step : 0n;
  // A page's first step starts from the page's own position, which holds all that its steps need.
  const position =
    distance === 1n && moves.length > 1
      ? narration.advance(last?.position, move)
      : moves.reduce(narration.advance, page.position);

  let motion: Frame['motion'];
  if (distance === 1n) motion = motionOf(move, false, speed);
  else if (distance === -1n) motion = motionOf(last?.move, true, speed);
  else if (distance !== 0n && leap !== undefined) motion = motionOf(leap, distance < 0n, speed);
  return (shown.current = { trace, step, position, move, next: page.moves[moves.length], motion });
}

type Landing<Move> = readonly [step: bigint, as?: Move];

/** Leaps whose end the worker must find. They queue up, so that each starts where the last lands. */
export function useLeaps<Move>(
  step: bigint,
  seek: (step: bigint, as?: Move) => void,
): (find: (from: bigint) => Promise<Landing<Move>>) => void {
  const landing = useRef<Promise<bigint> | undefined>(undefined);
  return (find) => {
    const next = (landing.current ?? Promise.resolve(step)).then(async (from) => {
      const [target, as] = await find(from).catch((): Landing<Move> => [from]);
      if (landing.current === next) landing.current = undefined;
      seek(target, as);
      return target;
    });
    landing.current = next;
  };
}
