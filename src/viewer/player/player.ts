import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { host } from '../host';
import type { TraceId } from '../../language/document-analysis';
import type { AskOf, Page, ReplyOf, Timeline, TraceTypes } from '../../problems/common/definition';
import { type Memory, usePersisted } from '../host';
import { Pages, usePages } from '../loading';
import { clamp } from '../numbers';
import type { CaseMemory } from '../saved-state';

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
}

export function usePlayer(trace: RemoteTrace | undefined, options: PlayerOptions): Player {
  const { narration, memory, firstStep, stopsAt } = options;
  const steps = trace?.steps ?? 0n;
  const name = trace?.id.replay ? `replay of ${steps}` : (trace?.id.name ?? '');
  const [speed, setSpeed] = usePersisted('speed', 1);
  const [playingIn, setPlayingIn] = useState<RemoteTrace | undefined>(undefined);
  const leap = useRef<unknown>(undefined);

  const stepIn = (saved: CaseMemory): bigint =>
    clamp(BigInt(saved.steps[name] ?? firstStep), 0n, steps);
  const moveTo = (target: (step: bigint) => bigint): void =>
    memory.update((saved) => {
      const step = String(clamp(target(stepIn(saved)), 0n, steps));
      return { ...saved, steps: { ...saved.steps, [name]: step }, heldAt: undefined };
    });
  const step = stepIn(memory);
  const frame = useFrame(trace, narration, step, speed, leap.current);
  const isPlaying = playingIn === trace && step < steps;
  const mustStop = frame !== undefined && stopsAt?.(frame) === true;

  function pauseAnd(target: (step: bigint) => bigint, as?: unknown): void {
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
      const isRestart = shouldPlay && step === steps;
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

/*
 * The page always holds the finished position. A motion only decorates the way there, so stepping
 * faster than it plays can never leave a wrong picture behind.
 */

export interface Motion<Move> {
  readonly move: Move;
  /** The move is being taken back. */
  readonly isBackward: boolean;
  readonly milliseconds: number;
}

export const SPEEDS = [0.5, 1, 2, 4, 16, 64];
const STEP_MS = 1000;
const MOTION_MS = 620;
const SHORTEST_MOTION_MS = 60;

export function stepMilliseconds(speed: number): number {
  return STEP_MS / speed;
}

export function motionOf<Move>(
  move: Move,
  isBackward: boolean,
  speed: number,
): Motion<Move> | undefined {
  const milliseconds = MOTION_MS / speed;
  const isReduced =
    document.body.classList.contains('vscode-reduce-motion') ||
    matchMedia('(prefers-reduced-motion: reduce)').matches;
  return isReduced || milliseconds < SHORTEST_MOTION_MS
    ? undefined
    : { move, isBackward, milliseconds };
}

/** Plays keyframes, once for each motion, on the element that gets the returned ref. */
export function useMotion<E extends Element, Move>(
  motion: Motion<Move> | undefined,
  keyframes: (motion: Motion<Move>) => Keyframe[],
): RefObject<E | null> {
  const ref = useRef<E>(null);
  useLayoutEffect(() => {
    const timing = { duration: motion?.milliseconds, easing: 'ease-in-out' };
    const animation = motion && ref.current?.animate(keyframes(motion), timing);
    return () => animation?.cancel();
  }, [motion]);
  return ref;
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

export const PAGE_MOVES = 64n;

/**
 * One trace of one case in one version of the text. Its steps stay in the worker until needed. The
 * layers between a problem and its scene only carry its data, so here its types are put back.
 */
export class RemoteTrace<Types extends TraceTypes = TraceTypes> {
  readonly pages = new Pages(
    async (page) =>
      (await host.call('page', {
        ...this.id,
        snapshot: this.snapshot,
        step: String(page * PAGE_MOVES),
        // One more, so that a page's last step knows the move that follows it.
        count: Number(PAGE_MOVES) + 1,
      })) as Page<Types>,
  );

  private constructor(
    readonly snapshot: number,
    readonly id: TraceId,
    readonly steps: bigint,
    readonly overview: Types['overview'],
    /** The case's answer in words. */
    readonly answer: string | undefined,
  ) {}

  static async open(snapshot: number, id: TraceId, signal?: AbortSignal): Promise<RemoteTrace> {
    const { steps, overview, answer } = await host.call(
      'overview',
      { ...id, snapshot },
      { signal },
    );
    return new RemoteTrace(snapshot, id, BigInt(steps), overview, answer);
  }

  async ask<Name extends keyof Types['questions'] & string>(
    question: Name,
    ask: AskOf<Types['questions'][Name]>,
  ): Promise<ReplyOf<Types['questions'][Name]>> {
    const reply = await host.call('ask', { ...this.id, snapshot: this.snapshot, question, ask });
    return reply as ReplyOf<Types['questions'][Name]>;
  }
}
