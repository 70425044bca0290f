import { type MethodOverview, type MethodStep, pseudocodeOf } from '../../common/method';
import { counted } from '../../../base/text/words';
import type { Trace } from '../../common/trace';
import type { LaptopsCase } from '../case';
import { edmondsKarp, emptyFlow, type FlowState } from './edmonds-karp';
import { Model } from './model';
import { type Edge, SINK, SOURCE } from './network';
import { predictAction, predictAnswer, predictCapacity } from './predictions';
import { sentenceOf } from './sentences';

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
export type Line = keyof typeof LINES;

/** Made up, so that the last path has to reroute a laptop and one laptop stays without power. */
const EXAMPLE: LaptopsCase = {
  names: ['UK', 'EU', 'NZ', 'India'],
  outlets: [0, 1],
  plugs: [2, 3, 3],
  adaptors: [2, 0, 2, 1, 3, 0],
};

export interface FlowStep extends MethodStep<Line> {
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
  const rule = (line: Line, sentence: string, makes?: (edge: Edge) => boolean): FlowStep => ({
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
