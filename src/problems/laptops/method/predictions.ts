import { predict, type Prediction, right, wrong } from '../../common/method';
import { counted } from '../../../base/text/words';
import type { Action, FlowState } from './edmonds-karp';
import { amountText, type Model } from './model';
import { arcsFrom, type Edge, SINK, SOURCE } from './network';

/** Before the rule that makes this edge. */
export function predictCapacity(model: Model, edge: Edge | undefined): Prediction | undefined {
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

export function predictAction(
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

export function predictAnswer(laptops: number, flow: number): Prediction | undefined {
  const reason = `The flow of ${flow} counts the laptops with power, and there are ${laptops} in all.`;
  const answer = laptops - flow;
  return predict('How many laptops stay without power?', [
    right(answer, reason),
    ...[flow, answer + 1, laptops].map((other) => wrong(other, reason)),
  ]);
}
