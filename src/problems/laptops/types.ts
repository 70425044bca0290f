import type { LaptopsCase } from './case';
import type { LaptopsChange } from './edit';
import type { LaptopsData } from './trace';
import type { LaptopsMethodData } from './method/trace';

export interface LaptopsTypes {
  readonly case: LaptopsCase;
  readonly answer: number;
  readonly change: LaptopsChange;
  readonly traces: { readonly solution: LaptopsData; readonly method: LaptopsMethodData };
}
