// Tying a run's variables to its input. The runs are made up.
import assert from 'node:assert/strict';
import { chartedAlone } from '../../../src/judge/assignment/picture';
import { subscriptsIn } from '../../../src/judge/trace/subscripts';
import { boardOf } from '../../../src/judge/trace/ties';

const GRAPH = '5 5\n1 2\n2 3\n1 4\n4 3\n3 5\n';
const list = (...items) => ['list', 0, ...items];

/** Each variable takes its values in turn. */
function boardFor(input, source, histories) {
  const steps = Object.entries(histories).flatMap(([name, values]) =>
    values.map((value) => ({ line: 1, depth: 1, patches: [{ name, path: [], value }] })),
  );
  const [charts] = chartedAlone('', input).cases;
  return boardOf({ source, steps }, charts, subscriptsIn(source), true);
}

describe('ties between a run and its input', () => {
  it('tell how a program numbers its nodes from an array with room to spare', () => {
    const u = [0, 1, 2, 3, 4, 5];
    const shiftOf = (dist) => boardFor(GRAPH, 'dist[u]', { u, dist: [dist] }).shift;
    assert.equal(shiftOf(list(0, 1, 2, 3, 2, 4, 0, 0)), 0);
    assert.equal(shiftOf(list(1, 2, 3, 2, 4, 0, 0, 0)), -1);
  });

  it('take the ends of a queue in an array for no nodes', () => {
    const nodes = [1, 2, 3, 4, 5];
    const five = [list(0, 1, 2, 3, 4, 5)];
    const histories = { u: nodes, tail: nodes, dist: five, queue: five };
    const { roles } = boardFor(GRAPH, 'queue[tail++] = dist[u]', histories);
    assert.deepEqual(roles, { u: 'lights', dist: 'labels' });
  });

  it('colour a grid by a table of its size, and outline the cells in a queue', () => {
    const { roles, columns } = boardFor('2 3\n..#\n#..\n', 'seen[r][c]', {
      r: [0, 1],
      c: [1, 2],
      seen: [list(list(1, 1, 0), list(0, 1, 0))],
      next: [['queue', 0, ['tuple', 0, 1, 2]]],
    });
    assert.deepEqual(roles, { next: 'outlines', r: 'lights', seen: 'labels' });
    assert.deepEqual(columns, { r: 'c' });
  });

  it('are not made where the values do not fit', () => {
    assert.equal(boardFor(GRAPH, 'a[i]', { i: [0, 1], a: [list(7, 8)] }), undefined);
  });
});
