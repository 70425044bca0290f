import type { TanoiChange } from './edit';
import type { Stack } from './position';
import type { TanoiData } from './trace';
import type { TanoiMethodData } from './method/trace';

export interface TanoiTypes {
  readonly case: Stack;
  readonly answer: bigint;
  readonly change: TanoiChange;
  readonly traces: { readonly solution: TanoiData; readonly method: TanoiMethodData };
}
