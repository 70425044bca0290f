// Learn for laptops: the steps of Edmonds-Karp, each with its sentence and its question.
import { counted, listed } from '../../base/text/words';
import type { Trace } from '../common/definition';
import {
  type MethodOverview,
  type MethodStep,
  predict,
  type Prediction,
  pseudocodeOf,
  right,
  wrong,
} from '../common/learn';
import type { LaptopsCase } from './case';
import {
  type Action,
  type Arc,
  arcsFrom,
  type Edge,
  edgesOf,
  edmondsKarp,
  emptyFlow,
  type FlowState,
  nodeName,
  residualCapacity,
  SINK,
  SOURCE,
} from './edmonds-karp';

const MAX_TYPES = 14;
const MAX_EDGES = 40;

const LINES = {
  nodes: 'nodes: each type, a source and a sink',
  laptops: 'source → type, capacity: its laptops',
  outlets: 'type → sink, capacity: its outlets',
  adaptors: 'type → type by an adaptor, capacity: ∞',
  start: 'repeat a new search: queue ← [source]',
  take: '  until sink is seen: u ← take the front',
  spread: '    for each unseen v with room on u → v:\nadd v to the queue, from[v] ← u',
  cut: '    if the queue is empty: stop repeating',
  path: '  follow from[] back from the sink;\namount ← that path’s least room',
  push: '  on the path: room −= amount',
  reverse: '  on its reverse: room += amount',
  answer: 'answer ← laptops − sum of the amounts',
};
export type LaptopsLine = keyof typeof LINES;

/** Made up, so that the last path has to reroute a laptop and one laptop stays without power. */
const EXAMPLE: LaptopsCase = {
  names: ['UK', 'EU', 'NZ', 'India'],
  outlets: [0, 1],
  plugs: [2, 3, 3],
  adaptors: [2, 0, 2, 1, 3, 0],
};

interface FlowStep extends MethodStep<LaptopsLine> {
  readonly state: FlowState;
}

export interface LaptopsMethodData {
  readonly overview: MethodOverview & {
    readonly laptopsCase: LaptopsCase;
    readonly edges: readonly Edge[];
  };
  readonly position: FlowState;
  readonly move: FlowStep;
}

export function methodOf(laptopsCase: LaptopsCase): Trace<LaptopsMethodData> {
  const model = new Model(laptopsCase);
  const { edges } = model;
  const types = laptopsCase.names.length;
  if (types > MAX_TYPES || edges.length > MAX_EDGES) {
    const example = methodOf(EXAMPLE);
    const tooLarge = `This case's network has ${counted(types, 'type')} and ${counted(edges.length, 'edge')}, and Learn follows up to ${MAX_TYPES} types and ${MAX_EDGES} edges.`;
    return { ...example, overview: { ...example.overview, tooLarge } };
  }

  const steps = [...modelling(model), ...searches(model)];
  return {
    steps: BigInt(steps.length),
    overview: {
      name: 'Maximum flow (Edmonds-Karp)',
      pseudocode: pseudocodeOf(LINES),
      opening:
        'An outlet powers one laptop, maybe through adaptors. To power the most, make a network in which a unit of flow is a laptop',
      laptopsCase,
      edges,
    },

    page: (step, count) => ({
      position: step === 0n ? emptyFlow(edges) : steps[Number(step) - 1].state,
      moves: steps.slice(Number(step), Number(step) + count),
    }),
  };
}

function modelling(model: Model): FlowStep[] {
  const state = emptyFlow(model.edges);
  const widestFirst = model.edges.toSorted((a, b) => (b.capacity ?? 0) - (a.capacity ?? 0));
  const rule = (
    line: LaptopsLine,
    sentence: string,
    makes?: (edge: Edge) => boolean,
  ): FlowStep => ({
    line,
    sentence,
    state,
    prediction: predictCapacity(model, makes && widestFirst.find(makes)),
  });
  return [
    rule('nodes', 'Each type is a node. Flow will run from a source, through the types, to a sink'),
    rule(
      'laptops',
      'Laptops enter by their plugs: the edge from the source to a type can carry as many laptops as have that plug',
      ({ from }) => from === SOURCE,
    ),
    rule(
      'outlets',
      'Laptops leave by outlets: the edge from a type to the sink can carry as many laptops as it has outlets',
      ({ to }) => to === SINK,
    ),
    rule(
      'adaptors',
      'An adaptor is an edge in its own direction only, with no limit. A chain of adaptors is just a path',
      ({ capacity }) => capacity === null,
    ),
  ];
}

function* searches(model: Model): Generator<FlowStep> {
  let before = emptyFlow(model.edges);
  for (const [line, state] of edmondsKarp(model.edges)) {
    const prediction = predictAction(model, line, before, state);
    yield { line, state, prediction, sentence: sentenceOf(model, line, before, state) };
    before = state;
  }
  const laptops = model.laptopsCase.plugs.length;
  const { total } = before;
  yield {
    line: 'answer',
    state: before,
    prediction: predictAnswer(laptops, total),
    sentence: `The flow powers ${total} of ${counted(laptops, 'laptop')}, and the cut shows that none can do better. The answer is ${laptops} − ${total} = ${laptops - total}`,
  };
}

/** A case with its network, and the words for their parts. */
class Model {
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

export function sentenceOf(
  model: Model,
  action: Action,
  before: FlowState,
  after: FlowState,
): string {
  const { reached, taken, path, amount, total } = after;
  const back = path.find(({ isReverse }) => isReverse);
  switch (action) {
    case 'start':
      return total === 0
        ? 'An edge’s room is its capacity less its flow. A breadth-first search looks for a path with room, from the source to the sink'
        : 'A new search starts, with only the source seen, to find a way for one more laptop';
    case 'take':
      return `The search goes on from ${model.name(reached[taken - 1].node)}, which comes off the front of the queue`;
    case 'spread':
      return spreadSentence(model, before, after);
    case 'path': {
      const nodes = [SOURCE, ...path.map(({ head }) => head)].map((node) => model.name(node));
      return `Following from[] back from the sink gives ${nodes.join(' → ')}. Its least room is ${amount}`;
    }
    case 'push':
      return back
        ? `The flow grows to ${total}. Along the reverse edge ${model.arrow(back)}, it takes back earlier flow: a laptop is rerouted to make room`
        : `${counted(amount, 'more laptop')} ${amount === 1 ? 'gets' : 'get'} power along the path, so the flow is ${total}`;
    case 'reverse':
      return `Each edge of the path gains ${amount} of room in reverse (dashed), so that a later path can undo this choice`;
    case 'cut':
      return total === 0
        ? 'The queue is empty, and the sink unseen: no edge leads out of the ringed nodes, so no laptop can get power'
        : `The queue is empty, and the sink unseen. A laptop with power must leave the ringed nodes by a ✂ edge, and those are full at ${total}`;
  }
}

function spreadSentence(model: Model, before: FlowState, after: FlowState): string {
  const { node } = after.reached[after.taken - 1];
  const from = model.name(node);
  const added = after.reached.slice(before.reached.length);
  if (added.some((visit) => visit.node === SINK)) {
    return `The edge ${from} → sink has room, for a free outlet: the search has reached the sink`;
  }
  const full = arcsFrom(model.edges, node)
    .filter((arc) => !arc.isReverse && model.room(after, arc) === 0)
    .map(({ head }) => model.name(head));
  const blocked =
    full.length === 0
      ? ''
      : `. The ${full.length === 1 ? 'edge' : 'edges'} to ${listed(full, 'and', 4)} ${full.length === 1 ? 'is' : 'are'} full`;
  if (added.length === 0) return `${from} leads to no new node${blocked}`;
  const names = added.map(
    ({ node, by }) => model.name(node) + (by?.isReverse ? ' (by a reverse edge)' : ''),
  );
  return `From ${from} there is room to ${listed(names, 'and')}, which ${added.length === 1 ? 'joins' : 'join'} the queue${blocked}`;
}

/** Before the rule that makes this edge. */
function predictCapacity(model: Model, edge: Edge | undefined): Prediction | undefined {
  if (!edge) return undefined;
  const { from, to, capacity } = edge;
  let reason = 'Adaptors are in unlimited supply, so any number of laptops can pass.';
  if (from === SOURCE) {
    reason = `One unit of flow is one laptop, and ${model.name(to)} is the plug of ${counted(capacity ?? 0, 'laptop')}.`;
  } else if (to === SINK) {
    reason = `An outlet powers one laptop, and ${model.name(from)} has ${counted(capacity ?? 0, 'outlet')}.`;
  }
  return predict(`What capacity should the edge ${model.arrow({ tail: from, head: to })} get?`, [
    right(amountText(capacity), reason),
    ...[1, 2, (capacity ?? 0) + 1, null].map((other) => wrong(amountText(other), reason)),
  ]);
}

function predictAction(
  model: Model,
  action: Action,
  before: FlowState,
  after: FlowState,
): Prediction | undefined {
  if (action === 'take') return predictTake(model, before);
  if (action === 'spread') return predictSpread(model, before, after);
  if (action === 'path') return predictAmount(model, after);
  return undefined;
}

/** The order among nodes at one distance is only the order of the edges, so any of them is right. */
function predictTake(model: Model, { reached, taken }: FlowState): Prediction | undefined {
  const queue = reached.slice(taken);
  if (queue.length < 2) return undefined;
  const front = model.name(queue[0].node);
  const waiting = queue.map(({ node, distance }) => {
    const name = model.name(node);
    if (name === front) return right(name, `${front} has waited longest.`);
    return distance === queue[0].distance
      ? right(
          name,
          `It is as near the source as ${front}, so either may go first. This queue has ${front} in front.`,
        )
      : wrong(
          name,
          `${name} is farther from the source than ${front}. Nearest first keeps the path short.`,
        );
  });
  const done = reached
    .slice(0, taken)
    .slice(-2)
    .map(({ node }) => model.name(node))
    .map((name) => wrong(name, `${name} has left the queue already. ${front} is in front.`));
  return predict('Which node comes off the queue next?', [...waiting, ...done]);
}

/** Asked only where a full edge or a reverse edge makes it worth thinking about. */
function predictSpread(model: Model, before: FlowState, after: FlowState): Prediction | undefined {
  const { node } = before.reached[before.taken - 1];
  const added = after.reached.slice(before.reached.length);
  const isReached = (head: number): boolean => after.reached.some((visit) => visit.node === head);
  const arcs = arcsFrom(model.edges, node);
  const closed = arcs.filter(({ head }) => !isReached(head));
  if (!closed.some((arc) => !arc.isReverse) && !added.some(({ by }) => by?.isReverse)) {
    return undefined;
  }

  const found = added.flatMap(({ by }) => {
    if (!by) return [];
    const reason = by.isReverse
      ? `The reverse edge ${model.arrow(by)} has room, as flow came the other way.`
      : `The edge ${model.arrow(by)} has room.`;
    return right(model.name(by.head), reason);
  });
  const others = arcs.map((arc) => {
    const name = model.name(arc.head);
    if (isReached(arc.head)) return wrong(name, `This search has reached ${name} already.`);
    return arc.isReverse
      ? wrong(name, `No flow has come from ${name}, so there is none to send back.`)
      : wrong(name, `The edge ${model.arrow(arc)} is full.`);
  });
  const none =
    found.length === 0
      ? right('(no node)', 'Every edge from here is full, or leads to a node already reached.')
      : wrong('(no node)', found[0].reason);
  return predict(`Which new node can the search reach from ${model.name(node)}?`, [
    ...found,
    none,
    ...others,
  ]);
}

function predictAmount(model: Model, state: FlowState): Prediction | undefined {
  const { path, amount } = state;
  const rooms = path.map((arc) => model.room(state, arc));
  const tightest = `${model.arrow(path[rooms.indexOf(amount)])} has room for only ${amount}`;
  const nodes = [SOURCE, ...path.map(({ head }) => head)].map((node) => model.name(node));
  return predict(`How much more can flow along ${nodes.join(' → ')}?`, [
    right(amount, `${tightest}, and no edge on the path has less.`),
    ...[...rooms, amount + 1].map((more) => wrong(amountText(more), `Too much: ${tightest}.`)),
    wrong(amount - 1, `Every edge on the path has room for ${amount}.`),
  ]);
}

function predictAnswer(laptops: number, flow: number): Prediction | undefined {
  const reason = `The flow of ${flow} counts the laptops with power, and there are ${laptops} in all.`;
  const answer = laptops - flow;
  return predict('How many laptops stay without power?', [
    right(answer, reason),
    ...[flow, answer + 1, laptops].map((other) => wrong(other, reason)),
  ]);
}
