import assert from 'node:assert/strict';
import fc from 'fast-check';
import { problem as peg } from '../../src/problems/peg/problem';
import { faultOf } from '../../src/problems/peg/board';
import { bestJumps, fewestPegs } from '../../src/problems/peg/solve';
import { answersOf, forAll } from './support/reading';
import { ask, traceOf } from './support/solving';

/** Every board of a length, by its pegs as bits, with the answer from trying every jump. */
function searchAll(holes) {
  const known = new Map();
  const search = (bits) => {
    if (known.has(bits)) return known.get(bits);
    let best = bits.toString(2).replaceAll('0', '').length;
    for (let at = 0; at + 3 <= holes; at++) {
      const three = (bits >> at) & 7;
      if (three === 3 || three === 6) best = Math.min(best, search(bits ^ (7 << at)));
    }
    known.set(bits, best);
    return best;
  };
  return Array.from({ length: 1 << holes }, (_, bits) => [boardOf(bits, holes), search(bits)]);
}

function boardOf(bits, holes) {
  return bits.toString(2).padStart(holes, '0').replaceAll('1', 'o').replaceAll('0', '-');
}

function pegsAfter(board, jumps) {
  const holes = [...board];
  for (const [from, to] of jumps) {
    const over = (from + to) / 2;
    if (Math.abs(from - to) !== 2 || holes[from] + holes[over] + holes[to] !== 'oo-') {
      assert.fail(`${from} to ${to} is illegal on ${holes.join('')}, from ${board}`);
    }
    [holes[from], holes[over], holes[to]] = '--o';
  }
  return holes.filter((hole) => hole === 'o').length;
}

describe('peg solver', () => {
  it('agrees with exhaustive search on every board of up to 16 holes, and its jumps get there', () => {
    for (let holes = 1; holes <= 16; holes++) {
      for (const [board, best] of searchAll(holes)) {
        assert.equal(fewestPegs(board), best, board);
        assert.equal(pegsAfter(board, bestJumps(board)), best, board);
      }
    }
  });

  it('answers a file of every short board from their masks, with either line end', () => {
    const all = Array.from({ length: 12 }, (_, holes) => searchAll(holes + 1)).flat();
    for (const eol of ['\n', '\r\n']) {
      const text = [all.length, ...all.map(([board]) => board), ''].join(eol);
      assert.deepEqual(
        answersOf(peg, text),
        all.map(([, best]) => best),
      );
    }
  });

  it('reaches its answer on long boards, and gives their mirror images the same', () => {
    const boards = fc.array(fc.constantFrom('oo', '-o', 'o-', '-', 'o'), {
      minLength: 1,
      size: 'large',
    });
    forAll(boards, (parts) => {
      const board = parts.join('');
      assert.equal(pegsAfter(board, bestJumps(board)), fewestPegs(board));
      assert.equal(fewestPegs([...board].reverse().join('')), fewestPegs(board));
    });
  });

  it('plays a group of 10,000 holes down to one peg', () => {
    const board = `${'oo'.repeat(4999)}-o`;
    assert.equal(pegsAfter(board, bestJumps(board)), 1);
  });

  it('rates every legal jump by the best that it leads to', () => {
    const best = new Map(searchAll(8));
    for (const board of best.keys()) {
      const { choices } = ask(traceOf(peg, board), 'outlook', { board, firstHole: 0, endHole: 8 });
      assert.equal(choices.length, board.match(/(?=oo-|-oo)/g)?.length ?? 0);
      for (const { jump, best: rated } of choices) {
        const after = [...board].map((hole, i) => {
          if (i === jump[1]) return 'o';
          return i === jump[0] || 2 * i === jump[0] + jump[1] ? '-' : hole;
        });
        assert.equal(rated, best.get(after.join('')));
      }
    }
  });

  it('says why a jump is illegal', () => {
    assert.equal(faultOf('oo-o', [0, 2]), undefined);
    assert.match(faultOf('oo-o', [0, 3]), /exactly two holes/);
    assert.match(faultOf('oo-o', [3, 1]), /Hole 3 has no peg to jump over/);
    assert.match(faultOf('ooo-', [0, 2]), /Hole 3 is taken/);
    assert.match(faultOf('-oo-', [0, 2]), /Hole 1 has no peg/);
  });
});
