import assert from 'node:assert/strict';
import { times } from '../../../src/base/lists';
import { chartsOf } from '../../../src/format/charts';
import { tinyInputs } from '../../../src/format/enumerate';
import { generateInput } from '../../../src/format/generate';
import { structuresInPlain } from '../../../src/format/plain';
import { shapeOf } from '../../../src/format/shape';
import { simplerInputs } from '../../../src/format/shrink';
import { parseFormat } from '../../../src/format/syntax';
import { recordInput, validateInput } from '../../../src/format/validate';
import { isDistinct, rowsOf, shrunk } from './support';

const both = (edges) =>
  edges.flatMap(([u, v]) => [
    [u, v],
    [v, u],
  ]);
function depthsFrom(start, edges) {
  const depths = new Map([[start, 0]]);
  for (const [vertex, depth] of depths)
    for (const [u, v] of edges) if (u === vertex && !depths.has(v)) depths.set(v, depth + 1);
  return depths;
}
const isConnected = (n, edges) => depthsFrom(1, both(edges)).size === n;

const TREE =
  'INT(1, 2000, n) NEWLINE\n#: tree(n, u, v)\nREP(n-1) INT(1, n, u) SPACE INT(1, n, v) NEWLINE END';
const graph = (...words) =>
  `INT(1, 50, n) SPACE INT(0, 99, m) NEWLINE REPI(i, m) INT(1, n, u[i]) SPACE INT(1, n, v[i]) NEWLINE END\n${words.map((word) => `#: ${word}(n, u, v)\n`).join('')}`;
const list = (word, most = '60') =>
  `INT(1, 50, n) NEWLINE REP(n, SPACE) INT(1, ${most}, a) END NEWLINE\n#: ${word}(a)`;
const steps =
  (test) =>
  ([, a]) =>
    a.every((each, at) => at === 0 || test(each - a[at - 1]));

/** Each format, with a check that shares no code with the validator. */
const FORMATS = {
  tree: [TREE, ([[n], ...edges]) => isConnected(n, edges)],
  parents: [
    'INT(2, 50, n) NEWLINE REP(n-1, SPACE) INT(1, n, p) END NEWLINE\n#: tree(n, p)',
    ([[n], p]) =>
      isConnected(
        n,
        p.map((parent, at) => [parent, at + 2]),
      ),
  ],
  'connected and simple': [
    graph('connected', 'simple'),
    ([[n], ...edges]) => isConnected(n, edges) && isDistinct(both(edges)),
  ],
  acyclic: [
    graph('acyclic'),
    ([, ...edges]) => edges.every(([u, v]) => !depthsFrom(v, edges).has(u)),
  ],
  bipartite: [
    graph('bipartite'),
    ([, ...edges]) =>
      edges.every(([start]) => {
        const depths = depthsFrom(start, both(edges));
        return edges.every(([u, v]) => !depths.has(u) || depths.get(u) !== depths.get(v));
      }),
  ],
  permutation: [list('permutation', 'n'), ([, p]) => isDistinct(p)],
  distinct: [list('distinct'), ([, a]) => isDistinct(a)],
  'distinct rows': [
    'INT(1, 50, n) NEWLINE REP(n) INT(1, 9, x) SPACE INT(1, 9, y) NEWLINE END\n#: distinct(x, y)',
    ([, ...rows]) => isDistinct(rows),
  ],
  sorted: [list('sorted'), steps((step) => step >= 0)],
  decreasing: [list('decreasing'), steps((step) => step < 0)],
  once: [
    'INT(1, 9, r) SPACE INT(2, 9, c) NEWLINE REP(r) REGEX("[.#ST]+", g) ASSERT(STRLEN(g) == c) NEWLINE END\n#: once(g, "ST")',
    (_, input) => /^(ST|TS)$/.test(input.replace(/[^ST]/g, '')),
  ],
};

describe('a structure', () => {
  for (const [name, [source, isLegal]] of Object.entries(FORMATS)) {
    const format = parseFormat(source);

    it(`is kept by generating, mutating, listing and shrinking: ${name}`, () => {
      const check = (input) => assert.ok(isLegal(rowsOf(input), input), input);
      const inputs = times(30, (seed) => generateInput(format, seed, { size: (seed % 3) / 10 }));
      assert.ok(new Set(inputs).size > 15);
      for (const [seed, input] of inputs.entries()) {
        check(input);
        const like = { recording: recordInput(format, input), share: 0.3 };
        check(generateInput(format, seed, { size: 0.1, like }));
        if (seed < 3)
          [...simplerInputs(format, input)].flatMap((make) => make() ?? []).forEach(check);
      }
      const tiny = tinyInputs(format);
      const listed = times(30, () => tiny.next().value).filter(Boolean);
      assert.ok(listed.length > 5);
      listed.forEach(check);
    });

    it(`is required of exactly the inputs that have it, in an export too: ${name}`, () => {
      const plain = parseFormat(structuresInPlain(format));
      assert.deepEqual(plain.declarations, []);
      const loose = parseFormat(source.replaceAll('#:', '#'));
      const verdicts = times(200, (seed) => {
        const input = generateInput(seed % 4 ? loose : format, seed, { size: 0 });
        const isValid = !validateInput(format, input);
        assert.equal(isValid, isLegal(rowsOf(input), input), input);
        assert.equal(!validateInput(plain, input), isValid, input);
        return isValid;
      });
      assert.equal(new Set(verdicts).size, 2);
    });
  }

  it('gives paths and stars at the largest size', () => {
    const degrees = times(25, (seed) => {
      const counts = new Array(2001).fill(0);
      const [[n], ...edges] = rowsOf(generateInput(parseFormat(TREE), seed, { size: 1 }));
      assert.equal(n, 2000);
      for (const end of edges.flat()) counts[end]++;
      return Math.max(...counts);
    });
    assert.ok(degrees.includes(2) && degrees.includes(1999));
  });

  it('shrinks a tree to the least tree that fails', () => {
    const format = parseFormat(TREE);
    const hasFork = (input) => {
      const ends = rowsOf(input).slice(1).flat();
      return ends.some((vertex) => ends.filter((end) => end === vertex).length > 2);
    };
    const input = '9\n5 9\n9 2\n2 7\n7 4\n1 4\n7 8\n8 3\n6 3\n';
    assert.match(shrunk(format, input, hasFork), /^4\n/);
  });

  it('says which rule an input breaks, and where', () => {
    const error = validateInput(parseFormat(TREE), '3\n1 2\n2 1\n');
    assert.equal(
      error.message,
      'The input breaks the rule tree(n, u, v): the edge 2 1 closes a cycle.',
    );
    assert.equal(error.start, 6);
  });

  it('is what UNIQUE means for a variable with no index', () => {
    const format = parseFormat('REP(2, SPACE) INT(1, 9, a) END NEWLINE ASSERT(UNIQUE(a))');
    assert.match(validateInput(format, '4 4\n').message, /4 is repeated/);
  });

  it('is refused if it is misspelt or names the wrong things', () => {
    for (const [line, message] of [
      ['#: sortd(a)', /found .sortd.\. Use graph/],
      ['#: tree(n)', /Write this as tree\(n, u, v\)/],
      ['#: sorted(b)', /Nothing reads b/],
      ['#: sorted(n)', /one loop reads/],
      ['#: sorted a', /Expected "\("/],
    ])
      assert.throws(() => shapeOf(parseFormat(`${list('distinct')}\n${line}`)), message);
  });

  it('decides how the input is drawn', () => {
    const drawn = (source, input) => {
      const format = parseFormat(source);
      return chartsOf(format, recordInput(format, input))[0].series[0].charts[0].kind;
    };
    assert.equal(drawn(graph('acyclic'), '3 2\n1 2\n2 3\n'), 'directed');
    assert.equal(drawn(graph('graph'), '3 3\n1 2\n2 1\n2 3\n'), 'graph');
    assert.equal(drawn(FORMATS.parents[0], '4\n1 1 2\n'), 'tree');
  });
});
