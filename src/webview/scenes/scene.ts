import type { ComponentType } from 'preact';
import type { ProblemTypes } from '../../core/problem';
import type { ProblemInfo } from '../../core/problem-info';
import type { TraceTypes } from '../../core/trace';
import type { Frame } from '../player/player';

/** All that the player needs in order to play a trace. */
export interface Narration<Types extends TraceTypes = TraceTypes> {
  advance(position: Types['position'], move: Types['move']): Types['position'];
  /** The sentence for step 0. */
  opening(overview: Types['overview']): string;
  sentence(move: Types['move'], overview: Types['overview']): string;
}

export interface SceneProps<Types extends ProblemTypes = ProblemTypes> {
  readonly frame: Frame<Types['traces']['solution']>;
  readonly speed: number;
  /** Goes to a step. Over a leap of many steps, `as` is the one move to animate for them all. */
  seek(step: bigint, as?: Types['traces']['solution']['move']): void;
  /**
   * Changes the case. `keepsPlaces`: no hole or item changes its number, so edits that follow at
   * once still hold. Resolves to the snapshot that has the change, or to null if it was not made.
   */
  edit(change: Types['change'], keepsPlaces: boolean): Promise<number | null>;
}

export interface Scene<Types extends ProblemTypes = ProblemTypes> extends Narration<
  Types['traces']['solution']
> {
  /** Draws a frame on the stage. */
  readonly Watch: ComponentType<SceneProps<Types>>;
  /** These two draw the stage and their own controls under it. */
  readonly Edit: ComponentType<SceneProps<Types>>;
  readonly Try?: ComponentType<SceneProps<Types>>;
}

export interface RegisteredScene extends Scene {
  readonly problem: string;
}

/** Checks a scene against its problem's types, and forgets them: the player only carries the data. */
export function defineScene<Types extends ProblemTypes>(
  { id }: ProblemInfo,
  scene: Scene<Types>,
): RegisteredScene {
  return { problem: id, ...scene } as RegisteredScene;
}
