import type { ComponentType } from 'preact';
import type { MethodTypes } from '../../problems/common/learn';
import type { TraceTypes } from '../../problems/common/definition';
import type { Part } from '../moment';
import type { Frame } from '../player/player';
import type { Narration } from '../player/narration';

export interface LessonProps<Types extends TraceTypes = MethodTypes> {
  readonly frame: Frame<Types>;
  seek(step: bigint): void;
}

/** How a scene shows the trace named `method`. The pseudocode and the questions are Learn's own. */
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

/** Every trace but the solution is of a method. */
export function isOfMethod(frame: Frame): frame is Frame<MethodTypes> {
  return frame.trace.id.name !== 'solution';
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
