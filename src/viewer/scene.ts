import type { ComponentType } from 'preact';
import type { Span } from '../base/text/span';
import type { ProblemInfo, ProblemTypes, TraceTypes } from '../problems/common/definition';
import type { MethodTypes } from '../problems/common/learn';
import type { Memory } from './host';
import type { Frame, Narration } from './player/player';
import type { Part } from './saved-state';
import type { DocumentState } from './session/protocol';

export interface SceneProps<Types extends ProblemTypes = ProblemTypes> {
  readonly frame: Frame<Types['traces']['solution']>;
  readonly document: DocumentState;
  /** In the text. */
  readonly selection: Span | undefined;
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
  /** What the mode that plays the scene is called, unless that is "Watch". */
  readonly label?: string;
  /** Whether the lists of cases, moves and output stand beside it. */
  readonly hasLists?: boolean;
  /** It needs their room, and shows the outputs itself. */
  readonly hidesFindings?: boolean;
  /** These two draw the stage and their own controls under it. */
  readonly Edit?: ComponentType<SceneProps<Types>>;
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
  { id }: Pick<ProblemInfo, 'id'>,
  scene: Scene<Types>,
): RegisteredScene {
  return { problem: id, hasLists: true, ...scene } as RegisteredScene;
}

export interface LessonProps<Types extends TraceTypes = MethodTypes> {
  readonly frame: Frame<Types>;
  seek(step: bigint): void;
}

/** How a scene shows the traces whose names start with `method`. The pseudocode and the questions are Learn's own. */
export interface Lesson<Types extends TraceTypes = MethodTypes> extends Pick<
  Narration<Types>,
  'advance' | 'timeline'
> {
  readonly Picture: ComponentType<LessonProps<Types>>;
  /** The data structures, beside the pseudocode. */
  readonly Data: ComponentType<LessonProps<Types>>;
  readonly Tools?: ComponentType<LessonProps<Types>>;
  readonly part?: Part;
}

export function isOfMethod(frame: Frame): frame is Frame<MethodTypes> {
  return frame.trace.id.name.startsWith('method');
}

export function narrationOf({ advance, timeline }: Lesson): Narration<MethodTypes> {
  return {
    advance,
    timeline,
    opening: ({ opening }) => opening,
    sentence: ({ sentence }) => sentence,
    pace: 2,
  };
}
