import { type Arc, type Edge, type FlowState, nodeName, SINK, SOURCE } from '../edmonds-karp';
import { amountText, type LaptopsLine, type LaptopsMethodData } from '../learn';
import type { Augmentation } from '../solve';
import {
  type Diagram,
  type DiagramEdge,
  type DiagramNode,
  edgeId,
  gapEdges,
  type Route,
  routeOf,
  titled,
  typeId,
  typeNode,
} from './diagram';
import type { Focus, Network, Situation } from './network';

/** The same step as a course draws it: source, sink, flow/capacity, residual edges and the cut. */

const SOURCE_ID = 'source';
const SINK_ID = 'sink';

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
      id: SOURCE_ID,
      kind: 'terminal',
      title: 'source',
      look: bottleneck ? 'bottleneck' : move ? 'new' : 'idle',
    },
    { id: SINK_ID, kind: 'terminal', title: 'sink', look: move ? 'new' : 'idle' },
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
        edge(SOURCE_ID, typeId(type), usage.powered(laptops), laptops.length, isInside === false),
      );
    if (outlets.length > 0)
      edges.push(
        edge(typeId(type), SINK_ID, usage.taken(outlets), outlets.length, isInside === true),
      );
  }
  const isWanted = (each: DiagramEdge): boolean =>
    onPath.has(edgeId(each)) || (each.from !== SOURCE_ID && each.to !== SINK_ID);
  return { nodes, edges: focus.isCrowded ? edges.filter(isWanted) : edges };
}

export function textbookRoute(network: Network, move: Augmentation): Route {
  return routeOf(network, move, SOURCE_ID, SINK_ID);
}

/** A step of Edmonds-Karp: the network as far as it is built, its flow, and the search over it. */

type Overview = LaptopsMethodData['overview'];

const RULES: readonly (LaptopsLine | undefined)[] = [
  undefined,
  'nodes',
  'laptops',
  'outlets',
  'adaptors',
];

export function isModelling(line: LaptopsLine | undefined): boolean {
  return RULES.includes(line);
}

export function residualDiagram(
  { laptopsCase, edges }: Overview,
  state: FlowState,
  line: LaptopsLine | undefined,
): Diagram {
  const { flows, reached, taken, path, amount } = state;
  const isCut = line === 'cut' || line === 'answer';
  const orderOf = (wanted: number): number => reached.findIndex(({ node }) => node === wanted);
  const lit = path.length > 0 ? path : isCut ? [] : reached.flatMap(({ by }) => by ?? []);
  const litLook = path.length > 0 && line !== 'reverse' ? 'new' : 'moved';

  function nodeLook(node: number): string {
    const order = orderOf(node);
    if (line === undefined) return 'idle faint';
    if (order < 0) return 'idle';
    if (isCut) return 'bottleneck';
    if (path.length > 0)
      return node === SOURCE || path.some(({ head }) => head === node) ? 'new' : 'idle';
    return order >= taken ? 'moved' : order === taken - 1 ? 'new' : 'visited';
  }

  function drawn(edge: Edge, at: number): DiagramEdge {
    const ends = { from: typeId(edge.from), to: typeId(edge.to), hasArrow: true };
    const rule = edge.from === SOURCE ? 'laptops' : edge.to === SINK ? 'outlets' : 'adaptors';
    const label = `${flows[at]}/${amountText(edge.capacity)}`;
    if (isModelling(line)) {
      const isBuilt = RULES.indexOf(line) >= RULES.indexOf(rule);
      return { ...ends, label, look: rule === line ? 'new' : isBuilt ? 'idle' : 'idle unbuilt' };
    }
    const arc = lit.find((each) => each.edge === at);
    const crosses = isCut && orderOf(edge.from) >= 0 && orderOf(edge.to) < 0;
    const resting = flows[at] > 0 ? 'used' : 'idle';
    // The room in reverse is drawn one step after the push that makes it.
    const reverseRoom =
      flows[at] - (line === 'push' && arc ? (arc.isReverse ? -amount : amount) : 0);
    const isReverseLit = line === 'reverse' ? arc && !arc.isReverse : arc?.isReverse;
    const isLit = line === 'reverse' ? arc?.isReverse : arc && !arc.isReverse;
    return {
      ...ends,
      label: crosses ? `✂ ${label}` : label,
      look: crosses ? 'cut' : isLit ? litLook : resting,
      residual: reverseRoom > 0 ? (isReverseLit ? litLook : 'idle') : undefined,
    };
  }

  const nodes = [SOURCE, ...laptopsCase.names.keys(), SINK].map((node): DiagramNode => ({
    id: typeId(node),
    kind: node < 0 ? 'terminal' : 'type',
    ...titled(nodeName(laptopsCase.names, node)),
    look: nodeLook(node),
  }));
  return { nodes, edges: edges.map(drawn) };
}

export function residualRoute({ edges }: Overview, path: readonly Arc[]): Route {
  return path.map(({ edge, isReverse }) => ({
    id: edgeId({ from: typeId(edges[edge].from), to: typeId(edges[edge].to) }),
    isBackward: isReverse,
  }));
}
