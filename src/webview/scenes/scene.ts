import type { ComponentType } from 'preact';
import type { SceneData } from '../../core/trace';
import type { Frame } from '../player/player';

export interface SceneProps<Data extends SceneData> {
  readonly frame: Frame<Data>;
  readonly speed: number;
  /** Goes to a step. Over a leap of many steps, `as` is the one move to animate for them all. */
  readonly seek: (step: bigint, as?: Data['move']) => void;
}

/** All that the player needs in order to show a problem. */
export interface Scene<Data extends SceneData = SceneData> {
  advance(position: Data['position'], move: Data['move']): Data['position'];
  /** The sentence for step 0. */
  opening(overview: Data['overview']): string;
  sentence(move: Data['move'], overview: Data['overview']): string;

  /** Draws a frame on the stage. */
  readonly Watch: ComponentType<SceneProps<Data>>;
  /** These two draw the stage and their own controls under it. */
  readonly Edit: ComponentType<SceneProps<Data>>;
  readonly Try?: ComponentType<SceneProps<Data>>;
}
