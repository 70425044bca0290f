import type { Board } from './board';
import type { PegChange } from './edit';
import type { PegData } from './trace';
import type { PegMethodData } from './method/trace';

export interface PegTypes {
  readonly case: Board;
  readonly answer: number;
  readonly change: PegChange;
  readonly traces: {
    readonly solution: PegData;
    readonly method: PegMethodData;
    readonly methodWithoutMemo: PegMethodData;
  };
}
