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
    const uncut = runsBackward === false ? 'new' : resting;
    return {
      from,
      to,
      look: isCut ? 'cut' : uncut,
      hasArrow: true,
      label: `${isCut ? '✂ ' : ''}${flow}/${capacity === Infinity ? '∞' : capacity}`,
      residual: runsBackward || flow > 0 ? residualLook(runsBackward, 'moved') : undefined,
    };
  }

  const endLook = move ? 'new' : 'idle';
  const nodes: DiagramNode[] = [
    { id: SOURCE_ID, kind: 'terminal', title: 'source', look: bottleneck ? 'bottleneck' : endLook },
    { id: SINK_ID, kind: 'terminal', title: 'sink', look: endLook },
  ];
  const edges = focus.links.map((link) =>
    edge(typeId(link.from), typeId(link.to), usage.of(link), Infinity),
  );
  edges.push(...gapEdges(focus));
  for (const type of focus.types) {
    const laptops = network.laptops[type];
    const outlets = network.outlets[type];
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
  return { nodes, isWhole: focus.isWhole, edges: focus.isCrowded ? edges.filter(isWanted) : edges };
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
  const nodes = [SOURCE, ...laptopsCase.names.keys(), SINK].map((node): DiagramNode => ({
    id: typeId(node),
    kind: node < 0 ? 'terminal' : 'type',
    ...titled(nodeName(laptopsCase.names, node)),
    look: nodeLook(node, state, line),
  }));
  const drawn = edges.map((edge, at) => ({
    from: typeId(edge.from),
    to: typeId(edge.to),
    hasArrow: true,
    label: `${state.flows[at]}/${amountText(edge.capacity)}`,
    ...(isModelling(line)
      ? { look: modellingLook(edge, line) }
      : searchLook(edge, at, state, line)),
  }));
  return {
    nodes,
    edges: drawn.map((edge) =>
      edge.look === 'cut' ? { ...edge, label: `✂ ${edge.label}` } : edge,
    ),
    isWhole: true,
  };
}

function showsCut(line: LaptopsLine | undefined): boolean {
  return line === 'cut' || line === 'answer';
}

/** When the search reached a node; -1 if it has not. */
function orderOf(wanted: number, { reached }: FlowState): number {
  return reached.findIndex(({ node }) => node === wanted);
}

function nodeLook(node: number, state: FlowState, line: LaptopsLine | undefined): string {
  const { taken, path } = state;
  const order = orderOf(node, state);
  if (line === undefined) return 'idle faint';
  if (order < 0) return 'idle';
  if (showsCut(line)) return 'bottleneck';
  if (path.length > 0)
    return node === SOURCE || path.some(({ head }) => head === node) ? 'new' : 'idle';
  if (order >= taken) return 'moved';
  return order === taken - 1 ? 'new' : 'visited';
}

/** While the network is built, an edge appears with the rule that makes it. */
function modellingLook({ from, to }: Edge, line: LaptopsLine | undefined): string {
  let rule: LaptopsLine = to === SINK ? 'outlets' : 'adaptors';
  if (from === SOURCE) rule = 'laptops';
  if (rule === line) return 'new';
  return RULES.indexOf(line) > RULES.indexOf(rule) ? 'idle' : 'idle unbuilt';
}

/** The path is lit once there is one, and before that the edges by which the search went. */
function searchLook(
  edge: Edge,
  at: number,
  state: FlowState,
  line: LaptopsLine | undefined,
): Pick<DiagramEdge, 'look' | 'residual'> {
  const { flows, reached, path, amount } = state;
  const searched = showsCut(line) ? [] : reached.flatMap(({ by }) => by ?? []);
  const arc = (path.length > 0 ? path : searched).find((each) => each.edge === at);
  const litLook = path.length > 0 && line !== 'reverse' ? 'new' : 'moved';
  // The step that makes room in reverse lights each arc's opposite.
  const isReverseLit = arc && arc.isReverse !== (line === 'reverse');
  // That room is drawn one step after the push that makes it.
  const pushed = line === 'push' && arc ? amount : 0;
  const reverseRoom = flows[at] + (arc?.isReverse ? pushed : -pushed);

  let look = flows[at] > 0 ? 'used' : 'idle';
  if (arc && !isReverseLit) look = litLook;
  if (showsCut(line) && orderOf(edge.from, state) >= 0 && orderOf(edge.to, state) < 0) look = 'cut';
  return { look, residual: reverseRoom > 0 ? residualLook(isReverseLit, litLook) : undefined };
}

function residualLook(isLit: boolean | undefined, litLook: string): string {
  return isLit ? litLook : 'idle';
}

export function residualRoute({ edges }: Overview, path: readonly Arc[]): Route {
  return path.map(({ edge, isReverse }) => ({
    id: edgeId({ from: typeId(edges[edge].from), to: typeId(edges[edge].to) }),
    isBackward: isReverse,
  }));
}
