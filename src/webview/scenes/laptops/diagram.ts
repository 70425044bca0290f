import { grouped } from '../../../core/words';
import type { Focus, Situation } from './focus';

/** What to draw, before it is laid out. A `look` is a list of style classes. */
export interface Diagram {
  readonly nodes: readonly DiagramNode[];
  readonly edges: readonly DiagramEdge[];
}

export interface DiagramNode {
  readonly id: string;
  readonly kind: 'laptop' | 'type' | 'outlet' | 'terminal';
  readonly title: string;
  /** The title in full, where it had to be shortened. */
  readonly tooltip?: string;
  readonly detail?: string;
  readonly look: string;
}

export interface DiagramEdge {
  readonly from: string;
  readonly to: string;
  readonly look: string;
  readonly hasArrow: boolean;
  /** An edge keeps room for a label if this is a string, even an empty one. */
  readonly label?: string;
  /** The look of the residual edge that runs back beside it, if there is one. */
  readonly residual?: string;
}

/** The edges that a step's path takes, in order. */
export type Route = readonly { readonly id: string; readonly isBackward: boolean }[];

export function edgeId({ from, to }: { from: string; to: string }): string {
  return `${from}>${to}`;
}

export function typeNode(
  { network, bottleneck, found }: Situation,
  type: number,
  look: string,
): DiagramNode {
  const name = network.venue.names[type];
  const marks = `${bottleneck?.has(type) ? 'bottleneck' : look} ${type === found ? 'found' : ''}`;
  return {
    id: `T${type}`,
    kind: 'type',
    title: name.length > 19 ? `${name.slice(0, 10)}…${name.slice(-7)}` : name,
    tooltip: name,
    look: marks,
  };
}

/** The edge that stands for the middle of a long path, if that is left out. */
export function gapEdges({ gap }: Focus): DiagramEdge[] {
  if (!gap) return [];
  return [
    {
      from: `T${gap.from}`,
      to: `T${gap.to}`,
      look: 'new gap',
      hasArrow: true,
      label: `${grouped(gap.types)} more`,
    },
  ];
}
