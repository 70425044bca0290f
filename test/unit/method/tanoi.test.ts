import assert from 'node:assert/strict';
import fc from 'fast-check';
import { LISTED_GOALS, methodOf, Recursion, stepAfter } from '../../../src/problems/tanoi/learn';
import { afterMove, encodeMove, holds, startOf } from '../../../src/problems/tanoi/position';
import { movesFrom, planFrom, positionAt } from '../../../src/problems/tanoi/solve';
import { replayOf, timelineOf } from '../../../src/problems/tanoi/trace';
import { forAll } from '../support/reading';
import { checkSteps, rightLabels, stepsOf } from './support';

const upTo = (count) => Array.from({ length: count }, (_, i) => i + 1);
const stacks = (disks) => fc.shuffledSubarray(upTo(disks), { minLength: disks });
const planOf = (stack) => planFrom(startOf(stack));
const [large] = fc.sample(stacks(999), { seed: 320, numRuns: 1 });

function arrangements(disks) {
  if (disks === 0) return [[]];
  return arrangements(disks - 1).flatMap((rest) =>
    upTo(disks).map((at) => rest.toSpliced(at - 1, 0, disks)),
  );
}

/** The pseudocode, taken at its word by someone who has read nothing else. */
function movesOfPseudocode(stack) {
  const pegs = startOf(stack).map((peg) => [...peg]);
  const moved = new Set();
  const moves = [];
  const pegOf = (disk) => pegs.findIndex((peg) => peg.includes(disk));

  function gather(disks, to) {
    const d = Math.max(0, ...disks.filter((disk) => pegOf(disk) !== to));
    if (d === 0) return;
    const from = pegOf(d);
    const smaller = disks.filter((disk) => disk < d);
    const except = (height) => smaller.filter((disk) => !pegs[0].slice(0, height).includes(disk));
    const bearsTheRest = (top, level) => except(level + 1).every((disk) => disk < top);
    let base = 0;
    if (!moved.has(d)) base = pegs[0].indexOf(d);
    if (from + to === 3) base = pegs[0].findLastIndex(bearsTheRest) + 1;
    gather(except(base), 3 - from - to);
    pegs[to].push(pegs[from].pop());
    moved.add(d);
    moves.push({ from, to });
    gather(smaller, to);
  }

  gather(stack, 2);
  return moves;
}

describe('the Tanoi method', () => {
  it('has pseudocode that is enough to find the shortest solution', () => {
    for (const stack of upTo(6).flatMap(arrangements)) {
      const shortest = Array.from(movesFrom(planOf(stack), 0n), ([move]) => move);
      assert.deepEqual(movesOfPseudocode(stack), shortest, String(stack));
    }
  });

  it("makes the solver's moves on every stack of up to 6 disks", () => {
    for (const stack of upTo(6).flatMap(arrangements)) {
      const plan = planOf(stack);
      const trace = methodOf(plan);
      const steps = trace.page(0n, Number(trace.steps)).moves;
      assert.deepEqual(
        steps.flatMap(({ move }) => move ?? []),
        Array.from(movesFrom(plan, 0n), ([move]) => move),
      );
    }
  });

  it('seeks to what stepping reaches, and steps over and out as a debugger does', () => {
    forAll(
      stacks(7),
      (stack) => {
        const plan = planOf(stack);
        const trace = methodOf(plan);
        const steps = stepsOf(trace);
        checkSteps(trace, steps);
        let position = trace.page(0n, 0).position;
        steps.forEach(({ depth, goal, move, line, prediction }, at) => {
          const goals = goal ? [...position.goals.slice(0, depth), goal] : [];
          position = { ...(move ? afterMove(position, move) : position), goals };
          const step = BigInt(at + 1);
          assert.deepEqual(trace.page(step, 0).position, position);
          if (!goal) return;
          const next = (passes) =>
            BigInt(steps.findIndex((later, i) => i > at && (!later.goal || passes(later))) + 1);
          assert.equal(
            stepAfter(plan, step, 'over'),
            next((later) => later.depth <= depth),
          );
          assert.equal(
            stepAfter(plan, step, 'out'),
            next((later) => later.depth < depth),
          );
          if (line === 'clear' && prediction) {
            assert.deepEqual(rightLabels(prediction), [`Peg ${steps[at + 1].goal.target + 1}`]);
            const disksOf = (set) =>
              position.pegs.flatMap((disks, peg) =>
                disks.filter((disk, level) => holds(set, disk, peg, level)),
              );
            const { target, ...called } = steps[at + 1].goal;
            assert.deepEqual([disksOf(goal.blockers), goal.spare], [disksOf(called), target]);
          }
        });
      },
      15,
    );
  });

  it("is at the solver's position after stepping over calls of 999 disks", () => {
    const plan = planOf(large);
    const trace = methodOf(plan);
    const firstSettles = stepAfter(plan, 3n, 'over');
    const { number } = plan.keyMoves.find(({ disk }) => disk === 999);
    assert.deepEqual(trace.page(firstSettles, 0).position.pegs, positionAt(plan, number));
    assert.equal(stepAfter(plan, 1n, 'out'), trace.steps);

    // Each call that has begun has taken up to five steps, and made its move by the fourth.
    for (const step of [10n ** 100n, 10n ** 250n, trace.steps / 3n, trace.steps - 10n ** 9n]) {
      const { pegs } = trace.page(step, 0).position;
      const recursion = new Recursion(plan, step);
      recursion.run().next();
      const taken = recursion.callStack.map(
        ({ phase }) => ({ pick: 1, blockers: 2, clear: 3, move: 4, finish: 5 })[phase],
      );
      const moves = taken.reduce((sum, own) => sum - BigInt(own) + (own >= 4 ? 5n : 0n), step) / 5n;
      assert.deepEqual(pegs, positionAt(plan, moves));
    }
  });

  it('sends few of the goals of a deep call stack, but all that the steps of a page list', () => {
    const trace = methodOf(planOf(large));
    const listed = (goals) => [
      ...goals.slice(0, LISTED_GOALS.outer + 1),
      ...goals.slice(-LISTED_GOALS.inner - 1),
    ];
    // The second page holds the end of a whole tower, where many calls return at once.
    for (const start of [10n ** 250n, stepAfter(planOf(large), 3n, 'over') - 40n]) {
      const { position, moves } = trace.page(start, 64);
      assert.ok(position.goals.length > 100 && position.goals.filter(Boolean).length < 100);
      let { goals } = position;
      moves.forEach(({ depth, goal }, at) => {
        goals = [...goals.slice(0, depth), goal];
        const sought = trace.page(start + BigInt(at + 1), 0).position.goals;
        assert.deepEqual(listed(goals), listed(sought));
        assert.ok(listed(goals).every(Boolean));
      });
    }
  });

  it('says why a stack is too large, and traces a small one', () => {
    const { tooLarge, disks } = methodOf(planOf(upTo(1001).reverse())).overview;
    assert.deepEqual(
      [tooLarge, disks],
      ['This stack has 1,001 disks, and Learn follows up to 1,000.', 4],
    );
  });

  it('has a timeline on which step 10^250 of 999 disks is far from both ends', () => {
    const plan = planOf(large);
    const { milestones, landmarks } = timelineOf(plan);
    const before =
      milestones.filter((step) => BigInt(step) < 10n ** 250n).length / milestones.length;
    assert.ok(before > 0.3 && before < 0.6, String(before));
    for (const { step, label } of landmarks) {
      const isSettled = (at) => positionAt(plan, at)[2][999 - parseInt(label)] === parseInt(label);
      assert.deepEqual([isSettled(BigInt(step) - 1n), isSettled(BigInt(step))], [false, true]);
    }
  });
});

describe("a program's Tanoi moves", () => {
  it('end on a move to a peg that does not exist, which changes nothing', () => {
    for (const [illegal, shown] of [
      [{ from: 0, to: -1 }, [0, -1]],
      [{ from: 8, to: 2 }, [8, 2]],
      [{ from: 0, to: 41 }, [-2, -2]],
    ]) {
      const recorded = Uint8Array.from([{ from: 0, to: 2 }, illegal], encodeMove);
      const trace = replayOf([2, 1], planOf([2, 1]), recorded);
      const { from, to, fault } = trace.page(1n, 1).moves[0];
      assert.deepEqual([from, to, fault], [...shown, 'The pegs are 1, 2 and 3.']);
      assert.deepEqual(trace.page(2n, 0).position.pegs, [[1], [], [2]]);
    }
  });
});
