import assert from 'node:assert/strict';
import fc from 'fast-check';
import { finish } from '../../../src/base/work';
import { latestOf } from '../../../src/problems/laptops/case';
import { SINK, SOURCE } from '../../../src/problems/laptops/edmonds-karp';
import { methodOf } from '../../../src/problems/laptops/learn';
import {
  exitFrom,
  independentGroups,
  rivalsOf,
  shortageOf,
} from '../../../src/problems/laptops/shortage';
import { fewestUnpowered, Flow, planFor } from '../../../src/problems/laptops/solve';
import { outlookOf, Routes } from '../../../src/problems/laptops/trace';
import { forAll } from '../support/reading';
import { checkSteps, rightLabels, stepsOf } from './support';

const names = ['source', 'sink', 'A', 'B', 'C', 'D', 'E'];
const type = fc.nat(names.length - 1);
const cases = fc.record({
  names: fc.constant(names),
  outlets: fc.array(type, { minLength: 1, maxLength: 6 }),
  plugs: fc.array(type, { minLength: 1, maxLength: 6 }),
  adaptors: fc.array(fc.tuple(type, type), { maxLength: 10 }).map((pairs) => pairs.flat()),
});
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

function canReach({ plugs, outlets, adaptors }, laptop, outlet) {
  const reached = new Set([plugs[laptop]]);
  for (const from of reached) {
    for (let at = 0; at < adaptors.length; at += 2)
      if (adaptors[at] === from) reached.add(adaptors[at + 1]);
  }
  return reached.has(outlets[outlet]);
}

/** The fewest left without power, over every way to add to some pairings. */
function bruteForce(input, plugged, laptop = 0) {
  if (laptop === input.plugs.length) return input.plugs.length - plugged.length;
  const isFree = (outlet) =>
    plugged.every((each) => each.outlet !== outlet && each.laptop !== laptop);
  const options = [...input.outlets.keys()]
    .filter((outlet) => isFree(outlet) && canReach(input, laptop, outlet))
    .map((outlet) => [...plugged, { laptop, outlet }]);
  return Math.min(...[plugged, ...options].map((next) => bruteForce(input, next, laptop + 1)));
}

describe('the laptops method', () => {
  it("keeps a legal flow at every step, and ends on the solver's answer and bottleneck", () => {
    forAll(cases, (input) => {
      const trace = methodOf(input);
      const { edges } = trace.overview;
      const steps = stepsOf(trace);
      checkSteps(trace, steps);
      for (const { state } of steps) {
        const net = (node) =>
          sum(
            edges.map(
              ({ from, to }, at) => state.flows[at] * (Number(to === node) - Number(from === node)),
            ),
          );
        assert.ok(
          state.flows.every((flow, at) => flow >= 0 && flow <= (edges[at].capacity ?? flow)),
        );
        assert.ok(names.every((_, node) => net(node) === 0));
        assert.equal(net(SINK), state.total);
      }
      const { state, prediction } = steps.at(-1);
      assert.deepEqual(rightLabels(prediction), [String(fewestUnpowered(input))]);
      const side = state.reached.map(({ node }) => node);
      assert.deepEqual(side.toSorted(), [SOURCE, ...new Flow(input).reachable()]);
      const cut = edges.filter(({ from, to }) => side.includes(from) && !side.includes(to));
      assert.equal(sum(cut.map(({ capacity }) => capacity ?? Infinity)), state.total);
    });
  });

  it('accepts the node that it takes next, and any other as near the source', () => {
    forAll(
      cases,
      (input) => {
        for (const { line, state, prediction } of stepsOf(
          methodOf({ ...input, names: [...'0123456'] }),
        )) {
          if (line !== 'take' || !prediction) continue;
          const [front, ...rest] = state.reached.slice(state.taken - 1);
          const near = [front, ...rest.filter(({ distance }) => distance === front.distance)];
          for (const { label, isRight } of prediction.choices) {
            assert.equal(
              isRight,
              near.some(({ node }) => String(node) === label),
            );
          }
          assert.ok(rightLabels(prediction).includes(String(front.node)));
        }
      },
      100,
    );
  });

  it('says why a case is too large, and traces a small one that reroutes a laptop', () => {
    const many = Array.from({ length: 15 }, (_, at) => `T${at}`);
    const trace = methodOf({ names: many, plugs: [...many.keys()], outlets: [0], adaptors: [] });
    assert.match(trace.overview.tooLarge, /15 types and 16 edges/);
    assert.ok(stepsOf(trace).some(({ sentence }) => sentence.includes('rerouted')));
  });
});

describe('the shortage of outlets', () => {
  it('splits into closed groups that share no type and add up to the answer, largest first', () => {
    forAll(cases, (input) => {
      const { bottleneck } = planFor(input);
      const groups = independentGroups(input, bottleneck);
      const shortages = groups.map(shortageOf);
      assert.equal(sum(shortages), bruteForce(input, []));
      assert.deepEqual(
        shortages,
        shortages.toSorted((a, b) => b - a),
      );
      assert.ok(groups.every((group) => shortageOf(group) > 0 && !exitFrom(input, group.types)));
      assert.deepEqual(groups.flatMap(({ types }) => types).sort(), bottleneck.toSorted());
    });
  });

  it('has a proof for each laptop without power', () => {
    forAll(cases, (input) => {
      const { connections } = planFor(input);
      for (const laptop of input.plugs.keys()) {
        if (connections.some((each) => each.laptop === laptop)) continue;
        const { laptops, outlets } = rivalsOf(input, connections, laptop);
        assert.ok(laptops.includes(laptop) && laptops.length > outlets.length);
        for (const outlet of input.outlets.keys()) {
          if (laptops.some((rival) => canReach(input, rival, outlet)))
            assert.ok(outlets.includes(outlet));
        }
      }
    });
  });
});

describe('the laptops game', () => {
  it('knows what is within reach, and its hints lead to the best from any position', () => {
    const attempts = fc.array(fc.tuple(fc.nat(5), fc.nat(5)), { minLength: 6, maxLength: 12 });
    let rerouted = 0;
    forAll(
      fc.tuple(cases, attempts),
      ([input, tried]) => {
        const routes = new Routes(input);
        let plugged = [];
        for (const [one, other] of tried) {
          const [laptop, outlet] = [one % input.plugs.length, other % input.outlets.length];
          const connection = routes.connect({ laptop, outlet });
          assert.equal(connection !== undefined, canReach(input, laptop, outlet));
          const isFree = plugged.every((each) => each.laptop !== laptop && each.outlet !== outlet);
          if (connection && isFree) plugged.push(connection);
        }
        for (;;) {
          const { best, path } = finish(outlookOf(input, plugged));
          assert.equal(best, bruteForce(input, plugged));
          if (path.length === 0) break;
          const next = latestOf([...plugged, ...path]);
          assert.equal(new Set(next.map(({ outlet }) => outlet)).size, plugged.length + 1);
          assert.equal(next.length, plugged.length + 1);
          assert.ok(path.every(({ laptop, outlet }) => canReach(input, laptop, outlet)));
          assert.ok(bruteForce(input, next) <= best);
          rerouted += path.length - 1;
          plugged = next;
        }
        assert.equal(input.plugs.length - plugged.length, bruteForce(input, []));
      },
      1000,
    );
    assert.ok(rerouted > 10, `only ${rerouted} laptops were moved`);
  });
});
