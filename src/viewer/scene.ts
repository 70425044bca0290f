import type { ComponentType } from 'preact';
import type { ProblemInfo, ProblemTypes } from '../problems/common/definition';
import type { Memory } from './hooks/persisted';
import type { Lesson } from './learn/lesson';
import type { Narration } from './player/narration';
import type { Frame } from './player/player';

export interface SceneProps<Types extends ProblemTypes = ProblemTypes> {
  readonly frame: Frame<Types['traces']['solution']>;
  readonly speed: number;
  readonly memory: Memory;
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
  /** Draws one side of a diagnosis, from the data that the problem's own experiment made. */
  readonly Figure?: ComponentType<{ figure: never }>;
  readonly lesson?: Lesson<Types['traces']['method']>;
}

export interface RegisteredScene extends Omit<Scene, 'lesson'> {
  readonly problem: string;
  readonly lesson?: Lesson;
}

/** Checks a scene against its problem's types, and forgets them: the player only carries the data. */
export function defineScene<Types extends ProblemTypes>(
  { id }: ProblemInfo,
  scene: Scene<Types>,
): RegisteredScene {
  return { problem: id, ...scene } as RegisteredScene;
}
