import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { TraceTypes } from '../../core/trace';
import { usePages } from '../hooks/pages';
import { usePersisted } from '../hooks/persisted';
import { clamp } from '../numbers';
import type { Narration } from '../scenes/scene';
import { PAGE_MOVES, type RemoteTrace } from './remote-trace';
import { type Motion, motionOf, stepMilliseconds } from './motion';

/** What is on screen: a pure function of a trace and a step, apart from how it got there. */
export interface Frame<Data extends TraceTypes = TraceTypes> {
  readonly trace: RemoteTrace<Data>;
  readonly step: bigint;
  readonly position: Data['position'];
  /** The move that led here; undefined at step 0. */
  readonly move: Data['move'] | undefined;
  readonly motion: Motion<Data['move']> | undefined;
}

export interface Player {
  /** Lags behind `step` while a page is on its way. */
  readonly frame: Frame | undefined;
  readonly step: bigint;
  readonly steps: bigint;
  readonly speed: number;
  readonly isPlaying: boolean;
  /** Pauses, and goes to a step. */
  readonly seek: (step: bigint, as?: unknown) => void;
  readonly stepBy: (steps: bigint) => void;
  readonly setSpeed: (speed: number) => void;
  readonly setPlaying: (isPlaying: boolean) => void;
}

/** `firstStep` is where a trace opens when the user has not been in it yet. */
export function usePlayer(
  trace: RemoteTrace | undefined,
  narration: Narration,
  firstStep: bigint,
): Player {
  const steps = trace?.steps ?? 0n;
  const name = `${trace?.id.index}${trace?.id.replay ? ` replay of ${steps}` : ''}`;
  const [place, setPlace] = usePersisted('place', { name: '', step: '0' });
  const [speed, setSpeed] = usePersisted('speed', 1);
  const [playingIn, setPlayingIn] = useState<RemoteTrace | undefined>(undefined);
  const leap = useRef<unknown>(undefined);

  const stepOf = (saved: typeof place): bigint =>
    clamp(saved.name === name ? BigInt(saved.step) : firstStep, 0n, steps);
  const moveTo = (target: (step: bigint) => bigint): void =>
    setPlace((saved) => ({ name, step: String(clamp(target(stepOf(saved)), 0n, steps)) }));
  const step = stepOf(place);
  const frame = useFrame(trace, narration, step, speed, leap.current);
  const isPlaying = playingIn === trace && step < steps;

  const startedAt = useRef(0);
  useLayoutEffect(() => {
    if (!isPlaying || frame?.step !== step) return;
    const wait = startedAt.current + stepMilliseconds(speed) - performance.now();
    const timer = setTimeout(() => {
      startedAt.current = performance.now();
      moveTo((from) => from + 1n);
    }, wait);
    return () => clearTimeout(timer);
  }, [isPlaying, frame, step, speed]);

  function pauseAnd(target: (step: bigint) => bigint, as?: unknown): void {
    leap.current = as;
    setPlayingIn(undefined);
    moveTo(target);
  }

  return {
    frame,
    step,
    steps,
    speed,
    isPlaying,
    seek: (target, as) => pauseAnd(() => target, as),
    stepBy: (distance) => pauseAnd((from) => from + distance),
    setSpeed,
    setPlaying(shouldPlay) {
      const isRestart = shouldPlay && step === steps;
      pauseAnd((from) => (isRestart ? 0n : from));
      startedAt.current = isRestart ? performance.now() : -Infinity;
      if (shouldPlay) setPlayingIn(trace);
    },
  };
}

function useFrame(
  trace: RemoteTrace | undefined,
  narration: Narration,
  step: bigint,
  speed: number,
  leap: unknown,
): Frame | undefined {
  const shown = useRef<Frame | undefined>(undefined);
  const index = step === 0n ? 0n : (step - 1n) / PAGE_MOVES;
  const page = trace?.pages.peek(index);
  const hasNext = (index + 1n) * PAGE_MOVES < (trace?.steps ?? 0n);
  usePages(trace?.pages, page && hasNext ? [index + 1n] : [index]);

  if (!trace) return (shown.current = undefined);
  const last = shown.current;
  if (!page || (last?.trace === trace && last.step === step)) return last;

  const moves = page.moves.slice(0, Number(step - index * PAGE_MOVES));
  const move = moves.at(-1);
  const distance = last?.trace === trace ? step - last.step : 0n;
  const position =
    distance === 1n
      ? narration.advance(last?.position, move)
      : moves.reduce(narration.advance, page.position);

  let motion: Frame['motion'];
  if (distance === 1n) motion = motionOf(move, false, speed);
  else if (distance === -1n) motion = motionOf(last?.move, true, speed);
  else if (distance !== 0n && leap !== undefined) motion = motionOf(leap, distance < 0n, speed);
  return (shown.current = { trace, step, position, move, motion });
}
