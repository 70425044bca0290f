import type { Timeline, TraceTypes } from '../../problems/common/definition';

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
