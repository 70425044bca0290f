import { grouped } from '../../../base/text/words';
import { type Augmentation, isBackward } from '../solve';
import type { Focus, Network, Situation } from './network';

/** What to draw, before it is laid out. A `look` is a list of style classes. */
export interface Diagram {
  readonly nodes: readonly DiagramNode[];
  readonly edges: readonly DiagramEdge[];
  /** It holds all of its case. */
  readonly isWhole: boolean;
}

/** A laptop, an outlet or a type, by its number from 0. */
export interface Item {
  readonly kind: 'laptop' | 'type' | 'outlet';
  readonly index: number;
}

export interface DiagramNode {
  readonly id: string;
  readonly kind: 'laptop' | 'type' | 'outlet' | 'terminal';
  readonly title: string;
  /** The title in full, where it had to be shortened. */
  readonly tooltip?: string;
  readonly detail?: string;
  /** What stands beside its symbol where there is no room for words, such as "2" or "×5". */
  readonly tag?: string;
  /** How many letters its longest detail may have, at any step. */
  readonly detailLength?: number;
  /** What picking it picks. */
  readonly item?: Item;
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

export function typeId(type: number): string {
  return `T${type}`;
}

/** A step's path: from the node `start`, through its types, to the node `end`. */
export function routeOf(network: Network, move: Augmentation, start: string, end: string): Route {
  const nodes = [start, ...network.typesOn(move).map(typeId), end];
  const backward = [false, ...move.arcs.map(isBackward), false];
  return backward.map((isBackward, at) => {
    const [from, to] = isBackward ? [nodes[at + 1], nodes[at]] : [nodes[at], nodes[at + 1]];
    return { id: edgeId({ from, to }), isBackward };
  });
}

export function titled(name: string): Pick<DiagramNode, 'title' | 'tooltip'> {
  return {
    title: name.length > 19 ? `${name.slice(0, 10)}…${name.slice(-7)}` : name,
    tooltip: name,
  };
}

export function typeNode(
  { network, bottleneck, searched }: Situation,
  type: number,
  look: string,
): DiagramNode {
  const name = network.laptopsCase.names[type];
  const marks = `${bottleneck?.has(type) ? 'bottleneck' : look} ${type === searched ? 'searched' : ''}`;
  return {
    id: typeId(type),
    kind: 'type',
    ...titled(name),
    item: { kind: 'type', index: type },
    look: marks,
  };
}

/** The edge that stands for the middle of a long path, if that is left out. */
export function gapEdges({ gap }: Focus): DiagramEdge[] {
  if (!gap) return [];
  return [
    {
      from: typeId(gap.from),
      to: typeId(gap.to),
      look: 'new gap',
      hasArrow: true,
      label: `${grouped(gap.types)} more`,
    },
  ];
}

/** Equal for diagrams that lay out alike, so that a picture holds still from step to step. */
export function shapeOf({ nodes, edges }: Diagram): string {
  return [...nodes.map(({ id, title }) => `${id} ${title}`), ...edges.map(edgeId)].join('\n');
}
