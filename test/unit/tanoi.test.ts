import assert from 'node:assert/strict';
import fc from 'fast-check';
import { problem as tanoi } from '../../src/problems/tanoi/problem';
import { lastMoveOf, movesFrom, planFrom, positionAt } from '../../src/problems/tanoi/solve';
import { forAll } from './support/reading';
import { answerOf, movesOf, replayOf, traceOf } from './support/solving';

const upTo = (count) => Array.from({ length: count }, (_, i) => i + 1);
const startOf = (stack) => [stack.toReversed(), [], []];
const keyOf = (pegs) => pegs.map((disks) => disks.join('')).join('|');
const stacks = (disks) => fc.shuffledSubarray(upTo(disks), { minLength: disks });

function arrangements(disks) {
  if (disks === 0) return [[]];
  return arrangements(disks - 1).flatMap((rest) =>
    upTo(disks).map((at) => rest.toSpliced(at - 1, 0, disks)),
  );
}

/** The fewest moves to the goal from every position that has a way there, by searching backwards. */
function distancesToGoal(disks) {
  const goal = ['', '', upTo(disks).reverse().join('')];
  const distances = new Map([[goal.join('|'), 0]]);
  for (const [key, distance] of distances) {
    const pegs = key.split('|');
    for (const [to, here] of pegs.entries()) {
      const disk = here.at(-1);
      if (!disk || here.at(-2) < disk) continue;
      for (const from of [0, 1, 2]) {
        // Only peg 1 can hold a disk on a smaller one.
        if (from === to || (from !== 0 && pegs[from].at(-1) < disk)) continue;
        const before = pegs
          .with(to, here.slice(0, -1))
          .with(from, pegs[from] + disk)
          .join('|');
        if (!distances.has(before)) distances.set(before, distance + 1);
      }
    }
  }
  return distances;
}

function play(pegs, { from, to }) {
  const disk = pegs[from].pop();
  if (!disk || from === to || pegs[to].at(-1) < disk) assert.fail(`illegal move ${from} to ${to}`);
  pegs[to].push(disk);
  return disk;
}

function movesIn(stack, eol, range) {
  const text = Buffer.concat([...movesOf(tanoi, stack).chunks(eol, range)]).toString();
  const rows = text.split({ lf: '\n', crlf: '\r\n', cr: '\r' }[eol]);
  assert.equal(rows.pop(), '');
  return rows.map((row) => {
    if (!/^[123],[123]$/.test(row)) assert.fail(`bad line ${row}`);
    return { from: row[0] - 1, to: row[2] - 1 };
  });
}

describe('Tanoi solver', () => {
  it('matches breadth-first search on every stack of up to 7 disks, with legal moves', () => {
    for (const disks of upTo(7)) {
      const distances = distancesToGoal(disks);
      for (const stack of arrangements(disks)) {
        const pegs = startOf(stack);
        const fewest = distances.get(keyOf(pegs));
        const moves = movesIn(stack, 'lf');
        assert.equal(answerOf(tanoi, stack), BigInt(fewest), stack.join());
        assert.equal(moves.length, fewest);
        for (const move of moves) play(pegs, move);
        assert.deepEqual(pegs, [[], [], upTo(disks).reverse()]);
      }
    }
  });

  it('gives the true distance, and a best move, from every position of 7 disks', () => {
    const distances = distancesToGoal(7);
    for (const [key, distance] of distances) {
      const pegs = key.split('|').map((disks) => [...disks].map(Number));
      const plan = planFrom(pegs);
      assert.equal(plan.length, BigInt(distance), key);
      const [first] = movesFrom(plan, 0n);
      if (first) play(pegs, first[0]);
      assert.equal(distances.get(keyOf(pegs)), Math.max(0, distance - 1), key);
    }
  });

  it('knows the closed forms', () => {
    assert.equal(answerOf(tanoi, upTo(999)), 2n ** 999n - 1n);
    assert.equal(answerOf(tanoi, upTo(10_000).reverse()), 10_000n);
    assert.equal(answerOf(tanoi, [5, 9, 2, 7, 10, 1, 8, 3, 6, 4]), 92n);
  });

  it('seeks to every position, and to the last move of each disk', () => {
    forAll(
      stacks(8),
      (stack) => {
        const pegs = startOf(stack);
        const plan = planFrom(startOf(stack));
        const lastMoves = [];
        for (const [index, move] of movesIn(stack, 'lf').entries()) {
          lastMoves[play(pegs, move) - 1] = BigInt(index + 1);
          assert.deepEqual(positionAt(plan, BigInt(index + 1)), pegs);
        }
        assert.deepEqual(
          upTo(8).map((disk) => lastMoveOf(plan, disk)),
          lastMoves,
        );
      },
      60,
    );
  });

  it('at 999 disks, replays windows of moves from one sought position to another', () => {
    forAll(
      fc.tuple(stacks(999), fc.bigInt(0n, 1n << 1000n)),
      ([stack, random]) => {
        const plan = planFrom(startOf(stack));
        const seams = [1, 300, 700, plan.keyMoves.length - 1].map((i) => plan.keyMoves[i].number);
        const starts = [0n, random % plan.length, 10n ** 250n, plan.length - 200n];
        for (const skip of [...starts, ...seams.map((seam) => (seam > 100n ? seam - 100n : 0n))]) {
          const pegs = positionAt(plan, skip);
          const moves = movesIn(stack, 'lf', { skip, take: 200n });
          for (const move of moves) play(pegs, move);
          assert.deepEqual(pegs, positionAt(plan, skip + BigInt(moves.length)));
        }
        assert.deepEqual(positionAt(plan, plan.length), [[], [], upTo(999).reverse()]);
      },
      5,
    );
  });

  it('streams tall towers whole or in part, with each line end', () => {
    const stack = [...upTo(18), 19];
    const moves = movesIn(stack, 'crlf');
    const pegs = startOf(stack);
    for (const move of moves) play(pegs, move);
    assert.equal(pegs[2].length, 19);
    assert.equal(moves.length, 2 ** 19 - 1);
    const part = movesIn(stack, 'cr', { skip: 327_000n, take: 70_000n });
    assert.deepEqual(part, moves.slice(327_000, 397_000));
  });

  it('gives each move its disk and purpose', () => {
    const { moves } = traceOf(tanoi, [2, 3, 1]).page(0n, 10);
    assert.deepEqual(moves, [
      { from: 0, to: 1, disk: 2, purpose: { role: 'lift', clearsFor: 3 } },
      { from: 0, to: 2, disk: 3, purpose: { role: 'settle' } },
      { from: 1, to: 2, disk: 2, purpose: { role: 'settle' } },
      { from: 0, to: 2, disk: 1, purpose: { role: 'settle' } },
    ]);
    const [, , third] = traceOf(tanoi, [1, 2, 3]).page(0n, 3).moves;
    assert.deepEqual(third.purpose, { role: 'gather', clearsFor: 3 });
  });

  it("replays a program's own moves", () => {
    const page = replayOf(tanoi, [1, 2], Uint8Array.of(2, 1, 7)).page(1n, 5);
    assert.deepEqual(page, {
      position: { pegs: [[2], [], [1]], unmoved: 1 },
      moves: [
        { from: 0, to: 1, disk: 2 },
        { from: 2, to: 1, disk: 1 },
      ],
    });
  });
});
