import { counted, listed } from '../../../base/text/words';
import type { Action, FlowState } from './edmonds-karp';
import type { Model } from './model';
import { arcsFrom, SINK, SOURCE } from './network';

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
