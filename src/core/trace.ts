/** The shapes of the data that a problem sends to its scene. All of it travels as JSON. */
export interface SceneData {
  /** What stays the same at every step. */
  readonly overview: unknown;
  readonly position: unknown;
  readonly move: unknown;
}

/** The position after some number of steps, and the moves that follow it. */
export interface Page<Data extends SceneData = SceneData> {
  readonly position: Data['position'];
  readonly moves: readonly Data['move'][];
}

/** A solution that can be entered at any step. Step 0 is the start; step k follows the k-th move. */
export interface Trace<Data extends SceneData = SceneData> {
  readonly steps: bigint;
  readonly overview: Data['overview'];
  page(step: bigint, moves: number): Page<Data>;
  /** Answers a scene's own questions, such as hints. They come from a webview, so are validated. */
  ask?(question: unknown): unknown;
}
