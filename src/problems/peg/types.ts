import type { Board } from './board';
import type { PegChange } from './edit';
import type { PegData } from './trace';

export interface PegTypes {
  readonly case: Board;
  readonly answer: number;
  readonly change: PegChange;
  readonly traces: { readonly solution: PegData };
}
