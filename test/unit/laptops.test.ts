import assert from 'node:assert/strict';
import fc from 'fast-check';
import { Analysis } from '../../src/language/analysis';
import { finish } from '../../src/base/work';
import { problem as laptops } from '../../src/problems/laptops/problem';
import { bottleneckSentence } from '../../src/problems/laptops/shortage';
import { answersOf, forAll, lines } from './support/reading';
import { answerOf, explain, traceOf } from './support/solving';

const name = fc.constantFrom('s', 't', '0', '1', 'constructor', '__proto__', 'a', 'A', 'B');
const laptopsCases = fc.record({
  outlets: fc.array(name, { minLength: 1, maxLength: 8 }),
  plugs: fc.array(name, { minLength: 1, maxLength: 8 }),
  adaptors: fc.array(fc.tuple(name, name), { maxLength: 12 }),
});

function textOf({ outlets, plugs, adaptors }) {
  const sections = [outlets, plugs, adaptors.map((pair) => pair.join(' '))];
  return `1\n${sections.map((items) => [items.length, ...items].join('\n')).join('\n')}\n`;
}

const caseOf = (input) => new Analysis(laptops, textOf(input)).caseAt(0);

/** The most laptops powered and then the fewest adaptors, over every way to give out the outlets. */
function bruteForce({ outlets, plugs, adaptors }) {
  let states = new Map([[0, 0]]);
  for (const plug of plugs) {
    const distance = new Map([[plug, 0]]);
    for (const [type, steps] of distance) {
      for (const [from, to] of adaptors) {
        if (from === type && !distance.has(to)) distance.set(to, steps + 1);
      }
    }
    const next = new Map(states);
    for (const [taken, cost] of states) {
      outlets.forEach((outlet, i) => {
        if (taken & (1 << i) || !distance.has(outlet)) return;
        const key = taken | (1 << i);
        next.set(key, Math.min(next.get(key) ?? Infinity, cost + distance.get(outlet)));
      });
    }
    states = next;
  }
  return [...states]
    .map(([taken, uses]) => ({ powered: taken.toString(2).replaceAll('0', '').length, uses }))
    .sort((a, b) => b.powered - a.powered || a.uses - b.uses)[0];
}

/** Takes connections whose numbers count from `base`. */
function checkConnections({ outlets, plugs, adaptors }, connections, base) {
  assert.equal(new Set(connections.map(({ laptop }) => laptop)).size, connections.length);
  assert.equal(new Set(connections.map(({ outlet }) => outlet)).size, connections.length);
  for (const connection of connections) {
    let type = plugs[connection.laptop - base];
    for (const [from, to] of connection.adaptors.map((adaptor) => adaptors[adaptor - base])) {
      assert.equal(from, type);
      type = to;
    }
    assert.equal(outlets[connection.outlet - base], type);
  }
}

describe('laptops solver', () => {
  it('matches brute force, with a valid plan of the fewest adaptors and a true bottleneck', () => {
    forAll(
      laptopsCases,
      (input) => {
        const best = bruteForce(input);
        const { answer, connections, bottleneck } = explain(laptops, caseOf(input));
        assert.equal(answerOf(laptops, caseOf(input)), input.plugs.length - best.powered);
        assert.equal(answer, input.plugs.length - best.powered);
        assert.equal(connections.length, best.powered);
        assert.equal(connections.flatMap(({ adaptors }) => adaptors).length, best.uses);
        checkConnections(input, connections, 1);

        const inside = (type) => bottleneck.includes(type);
        assert.ok(input.adaptors.every(([from, to]) => !inside(from) || inside(to)));
        assert.equal(
          input.plugs.filter(inside).length - input.outlets.filter(inside).length,
          answer,
        );
      },
      3000,
    );
  });

  it('holds a valid plan after every step, also when earlier laptops are moved', () => {
    const type = fc.nat(39).map((number) => `T${number}`);
    const some = (item, length) => fc.array(item, { minLength: length, maxLength: length });
    const crowded = fc.record({
      outlets: some(type, 25),
      plugs: some(type, 25),
      adaptors: some(fc.tuple(type, type), 60),
    });
    let moved = 0;
    forAll(crowded, (input) => {
      const trace = traceOf(laptops, caseOf(input));
      assert.equal(trace.overview.answer, answerOf(laptops, caseOf(input)));
      for (let step = 0n; step < trace.steps; step++) {
        const { position, moves } = trace.page(step, 1);
        assert.equal(position.length, Number(step));
        checkConnections(input, position, 0);
        moved += (moves[0]?.changes.length ?? 1) - 1;
      }
    });
    assert.ok(moved > 100, `only ${moved} laptops were moved`);
  });

  const chain = Array.from({ length: 10_000 }, (_, i) => [`T${i}`, `T${i + 1}`]);

  it('follows a chain of 10,000 adaptors', () => {
    const { connections } = explain(
      laptops,
      caseOf({ outlets: ['T10000'], plugs: ['T0'], adaptors: chain }),
    );
    assert.equal(connections[0].adaptors.length, 10_000);
  });

  it('answers, but refuses to explain, a plan of more than a million adaptor uses', () => {
    const input = {
      outlets: Array(101).fill('T10000'),
      plugs: Array(102).fill('T0'),
      adaptors: chain,
    };
    assert.deepEqual(answersOf(laptops, textOf(input)), [1]);
    assert.throws(() => explain(laptops, caseOf(input)), /1,000,000 adaptors/);
  });

  it("puts the sample's bottleneck into words", () => {
    const { laptopsCase, bottleneck } = traceOf(
      laptops,
      new Analysis(laptops, laptops.sample).caseAt(1),
    ).overview;
    assert.equal(
      bottleneckSentence(laptopsCase, bottleneck),
      '4 laptops have plugs B or X, and these reach only 2 outlets',
    );
  });

  it('says what a line is, and what the plan does with it', () => {
    const text = lines('1/2/B/C/2/A/D/2/A B/C D');
    const hover = (line) => {
      const offset = text.split('\n', line - 1).join('\n').length + 1;
      const analysis = new Analysis(laptops, text);
      const { start } = analysis.cases.span(0);
      return finish(analysis.solutionOf(0).hover(analysis.textOfCase(0), offset - start, 1)).lines;
    };
    assert.deepEqual(hover(2), ['number of outlets, case 1']);
    assert.deepEqual(hover(3), ['outlet 1 of 2, case 1', 'Powers laptop 1: A → B']);
    assert.deepEqual(hover(4), ['outlet 2 of 2, case 1', 'Stays free.']);
    assert.deepEqual(hover(6), ['laptop 1 of 2, case 1', 'Plugs into outlet 1: A → B']);
    assert.match(hover(7)[1], /without power: 1 laptop has plug D, and this reaches no outlet/);
    assert.deepEqual(hover(9), ['adaptor 1 of 2, case 1', 'Used by 1 laptop: number 1.']);
    assert.equal(hover(10)[1], 'The plan does not use it.');
  });
});
