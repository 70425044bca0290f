import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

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
