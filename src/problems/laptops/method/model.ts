import type { LaptopsCase } from '../case';
import type { FlowState } from './edmonds-karp';
import { type Arc, type Edge, edgesOf, nodeName, residualCapacity } from './network';

/** A case with its network, and the words for their parts. */
export class Model {
  readonly edges: readonly Edge[];

  constructor(readonly laptopsCase: LaptopsCase) {
    this.edges = edgesOf(laptopsCase);
  }

  name(node: number): string {
    return nodeName(this.laptopsCase.names, node);
  }

  arrow({ tail, head }: Pick<Arc, 'tail' | 'head'>): string {
    return `${this.name(tail)} → ${this.name(head)}`;
  }

  room({ flows }: FlowState, arc: Arc): number {
    return residualCapacity(this.edges, flows, arc);
  }
}

export function amountText(amount: number | null): string {
  return amount === null || amount === Infinity ? '∞' : String(amount);
}
