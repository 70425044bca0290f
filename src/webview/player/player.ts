import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { SceneData } from '../../core/trace';
import { usePages } from '../hooks/pages';
import { usePersisted } from '../hooks/persisted';
import { clamp } from '../numbers';
import type { Scene } from '../scenes/scene';
import { PAGE_MOVES, type Solution } from '../solution';
import { type Motion, motionOf, stepMilliseconds } from './motion';

/** What is on screen: a pure function of a solution and a step, apart from how it got there. */
export interface Frame<Data extends SceneData = SceneData> {
  readonly solution: Solution<Data>;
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

/** `firstStep` is where a solution opens when the user has not been in it yet. */
export function usePlayer(solution: Solution | undefined, scene: Scene, firstStep: bigint): Player {
  const steps = solution?.steps ?? 0n;
  const name = `${solution?.subject.index}${solution?.subject.replay ? ` replay of ${steps}` : ''}`;
  const [place, setPlace] = usePersisted('place', { name: '', step: '0' });
  const [speed, setSpeed] = usePersisted('speed', 1);
  const [playingIn, setPlayingIn] = useState<Solution | undefined>(undefined);
  const leap = useRef<unknown>(undefined);

  const stepOf = (saved: typeof place): bigint =>
    clamp(saved.name === name ? BigInt(saved.step) : firstStep, 0n, steps);
  const moveTo = (target: (step: bigint) => bigint): void =>
    setPlace((saved) => ({ name, step: String(clamp(target(stepOf(saved)), 0n, steps)) }));
  const step = stepOf(place);
  const frame = useFrame(solution, scene, step, speed, leap.current);
  const isPlaying = playingIn === solution && step < steps;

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
      if (shouldPlay) setPlayingIn(solution);
    },
  };
}

function useFrame(
  solution: Solution | undefined,
  scene: Scene,
  step: bigint,
  speed: number,
  leap: unknown,
): Frame | undefined {
  const shown = useRef<Frame | undefined>(undefined);
  const index = step === 0n ? 0n : (step - 1n) / PAGE_MOVES;
  const page = solution?.pages.peek(index);
  const hasNext = (index + 1n) * PAGE_MOVES < (solution?.steps ?? 0n);
  usePages(solution?.pages, page && hasNext ? [index + 1n] : [index]);

  if (!solution) return (shown.current = undefined);
  const last = shown.current;
  if (!page || (last?.solution === solution && last.step === step)) return last;

  const moves = page.moves.slice(0, Number(step - index * PAGE_MOVES));
  const move = moves.at(-1);
  const distance = last?.solution === solution ? step - last.step : 0n;
  const position =
    distance === 1n
      ? scene.advance(last?.position, move)
      : moves.reduce(scene.advance, page.position);

  let motion: Frame['motion'];
  if (distance === 1n) motion = motionOf(move, false, speed);
  else if (distance === -1n) motion = motionOf(last?.move, true, speed);
  else if (distance !== 0n && leap !== undefined) motion = motionOf(leap, distance < 0n, speed);
  return (shown.current = { solution, step, position, move, motion });
}
