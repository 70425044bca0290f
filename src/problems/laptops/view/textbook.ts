/** The same step as a course draws it: source, sink, flow/capacity, residual edges and the cut. */
import type { Augmentation } from '../solve';
import {
  type Diagram,
  type DiagramEdge,
  type DiagramNode,
  edgeId,
  gapEdges,
  type Route,
  routeOf,
  typeId,
  typeNode,
} from './diagram';
import type { Focus } from './focus';
import type { Network } from './network';
import type { Situation } from './situation';

const SOURCE = 'source';
const SINK = 'sink';

export function textbookDiagram(situation: Situation, focus: Focus): Diagram {
  const { network, usage, move, bottleneck } = situation;
  const onPath = new Map(
    move && textbookRoute(network, move).map((leg) => [leg.id, leg.isBackward]),
  );
  const pathTypes = move ? network.typesOn(move) : [];

  function edge(
    from: string,
    to: string,
    flow: number,
    capacity: number,
    isCut = false,
  ): DiagramEdge {
    const runsBackward = onPath.get(edgeId({ from, to }));
    const resting = flow > 0 ? 'used' : 'idle';
    return {
      from,
      to,
      look: isCut ? 'cut' : runsBackward === false ? 'new' : resting,
      hasArrow: true,
      label: `${isCut ? '✂ ' : ''}${flow}/${capacity === Infinity ? '∞' : capacity}`,
      residual: runsBackward ? 'moved' : flow > 0 ? 'idle' : undefined,
    };
  }

  const nodes: DiagramNode[] = [
    {
      id: SOURCE,
      kind: 'terminal',
      title: 'source',
      look: bottleneck ? 'bottleneck' : move ? 'new' : 'idle',
    },
    { id: SINK, kind: 'terminal', title: 'sink', look: move ? 'new' : 'idle' },
  ];
  const edges = focus.links.map((link) =>
    edge(typeId(link.from), typeId(link.to), usage.of(link), Infinity),
  );
  edges.push(...gapEdges(focus));
  for (const type of focus.types) {
    const [laptops, outlets] = [network.laptops[type], network.outlets[type]];
    const isInside = bottleneck?.has(type);
    nodes.push(typeNode(situation, type, pathTypes.includes(type) ? 'new' : 'idle'));
    if (laptops.length > 0)
      edges.push(
        edge(SOURCE, typeId(type), usage.powered(laptops), laptops.length, isInside === false),
      );
    if (outlets.length > 0)
      edges.push(edge(typeId(type), SINK, usage.taken(outlets), outlets.length, isInside === true));
  }
  const isWanted = (each: DiagramEdge): boolean =>
    onPath.has(edgeId(each)) || (each.from !== SOURCE && each.to !== SINK);
  return { nodes, edges: focus.isCrowded ? edges.filter(isWanted) : edges };
}

export function textbookRoute(network: Network, move: Augmentation): Route {
  return routeOf(network, move, SOURCE, SINK);
}
