import assert from 'node:assert/strict';
import fc from 'fast-check';
import { Analysis } from '../../../src/language/analysis';
import { checkOutput } from '../../../src/problems/common/judging/checker';
import { judgingOf } from '../../../src/problems/judging-registry';
import { afterMove, faultOf, startOf } from '../../../src/problems/tanoi/position';
import { movesFrom, planFrom } from '../../../src/problems/tanoi/solve';

function check(problem, input, chunks) {
  const judging = judgingOf(problem);
  return checkOutput(judging.checker(new Analysis(judging.problem, input)), chunks);
}

/** Each row is an output and its verdict, which must not depend on how the stream is cut. */
function itJudges(problem, input, rows) {
  for (const [output, expected] of rows) {
    it(`${JSON.stringify(String(output))} is ${expected.source}`, async () => {
      const bytes = Buffer.from(output);
      const whole = await check(problem, input, [bytes]);
      assert.match(`${whole.verdict}: ${whole.message}`, expected);
      assert.deepEqual(
        await check(
          problem,
          input,
          [...bytes].map((byte) => Uint8Array.of(byte)),
        ),
        whole,
      );
    });
  }
}

describe('checking answers', () => {
  const boards = '3\n--ooo--oo---\nooooo-----oo\noooooooooooo\n';
  itJudges('peg', boards, [
    ['2\n4\n12\n', /^accepted/],
    ['2 \r\n4\t\r\n12\r\n\r\n \n', /^accepted/],
    ['2\r4\r12', /^accepted/],
    ['\ufeff2\n4\n12\n', /^accepted/],
    [Buffer.from('\ufeff2\r\n4\r\n12\r\n', 'utf16le'), /^accepted/],
    ['2\n5\n11\n', /^wrong answer: Case 2: expected 4, got 5/],
    [
      '3\n2\n4\n12\n',
      /^wrong answer: Case 1: expected 2, got 3\. The output has more numbers than/,
    ],
    ['2\n-4\n12\n', /^wrong answer: Case 2: expected 4, got -4/],
    ['2\nNone\n12\n', /^wrong answer: Case 2: expected 4, got "None"/],
    ['Case 1: 2\nCase 2: 3\nCase 3: 12\n', /^wrong answer: Case 2: expected 4, got 3/],
    ['2\n4\n', /^wrong answer: Case 3: expected 12, but the output ends after 2 answers/],
    ['', /^wrong answer: Case 1: expected 2, but the output is empty/],
    ['2\n4\n12\n1\n', /^wrong answer: The output goes on/],
    ['2 4 12\n', /^wrong layout: .*Line 1/],
    ['2412', /^wrong layout/],
    ['2\r\n\r\n4\r\n12\r\n', /^wrong layout: .*Line 2 is blank/],
    ['2\n 4\n12\n', /^wrong layout: .*Line 2/],
    ['2.0\n4.0\n12.0\n', /^wrong layout/],
    ['Case #1: 2\nCase #2: 4\nCase #3: 12\n', /^wrong layout/],
    ['Case 1:\n2\nCase 2:\n4\nCase 3:\n12\n', /^wrong layout/],
    ['Scenario #1\n2\nScenario #2\n4\nScenario #3\n12\n', /^wrong layout/],
    ['Answer 1: 2\nAnswer 2: 4\nAnswer 3: 12\n', /^wrong layout/],
    ['Answer 1: 2\nAnswer 2: 5\nAnswer 3: 12\n', /^wrong answer: Case 2: expected 4, got 5/],
    ['Board 1 leaves 2\nBoard 2 leaves 4\n3) 12\n', /^wrong layout/],
    ['Answer 2\nAnswer 4.\nAnswer: 12\n', /^wrong layout/],
    ['How many boards?\n2\n4\n12\n', /^wrong layout: .*Line 1/],
    ['n = 3\n2\n4\n12\n', /^wrong layout: .*Line 1 is "n = 3"/],
    ['[1, 0, 1]\n2\n[0, 0, 7]\n4\n[1, 1]\n12\n', /^wrong layout: .*Line 1 is "\[1, 0, 1\]"/],
    ['n = 3\n2\n5\n12\n', /^wrong answer: Case 2: expected 4, got 5\.$/],
    ['n = 3 2\nn = 3 4\nn = 3 12\n', /^wrong answer: .*Line 1 is "n = 3 2"/],
    [
      'Enter 12 holes: 2\nEnter 12 holes: 4\nEnter 12 holes: 12\n',
      /^wrong layout: .*Line 1 is "Enter 12 holes: 2"/,
    ],
    ['Enter 12 holes: 3\n4\n12\n', /^wrong answer: .*got 3\. Line 1 is "Enter 12 holes: 3"/],
    ['\x1b[32m2\x1b[0m\n4\n12\n', /^wrong layout: .*"<Esc>\[32m2<Esc>\[0m", with terminal colour/],
    ['2\u200b\n4\n12\n', /^wrong layout: .*"2<U\+200B>", with the invisible character U\+200B/],
    ['2\n\u00a04\n12\n', /^wrong layout: .*Line 2 is "<U\+00A0>4"/],
    ['2\n4\n12\n\0', /^wrong layout: .*Line 4 is "<U\+0000>"/],
  ]);

  it('names the case and the answer for the picture', async () => {
    const { caseIndex, message } = await check('peg', boards, [Buffer.from('2\n4\n11\n')]);
    assert.deepEqual([caseIndex, message], [2, 'Case 3: expected 12, got 11.']);
  });

  it('stops reading an endless output', async () => {
    const endless = function* (text) {
      for (;;) yield Buffer.from(text.repeat(1000));
    };
    assert.equal((await check('peg', boards, endless('2\n'))).verdict, 'wrong answer');
    assert.equal((await check('peg', boards, endless('2 '))).verdict, 'wrong answer');
  });
});

describe('checking Tanoi moves', () => {
  itJudges('tanoi', '2\n2\n1\n', [
    ['1,3\r1,3\r', /^accepted: Solved in 2 moves, the fewest/],
    [
      '1,3\n1,2\n2,3\n',
      /^accepted: Solved in 3 moves; the fewest is 2. The first wasted move is move 2/,
    ],
    ['1,3\n1,3\n3,1\n1,3\n', /^accepted: .* move 3/],
    ['2,3\n', /^wrong answer: Move 1 \(2,3\) is illegal. Peg 2 is empty/],
    ['1,2\n1,3\n2,3\n', /^wrong answer: Move 3 .* Disk 2 cannot go on the smaller disk 1/],
    ['1,1\n', /^wrong answer: Move 1 .* already on peg 1/],
    ['1,3\n1,4\n', /^wrong answer: Move 2 .* The pegs are 1, 2 and 3/],
    ['1,3\n', /^wrong answer: Unfinished: after 1 legal move, peg 3 holds 1 of 2 disks/],
    ['1,3\n1,3\n3,1\n', /^wrong answer: Unfinished/],
    ['no idea\n', /^wrong answer: The output has no moves. Line 1 is "no idea"/],
    ['1 3\n1 3\n', /^wrong layout/],
    ['1,3 1,3\n', /^wrong layout/],
    ['1,31,3', /^wrong layout/],
    ['2\n1,3\n1,3\n', /^wrong layout/],
    ['1. Move disk 2 from 1 to 3\n2. Move disk 1 from 1 to 3\n', /^wrong layout/],
    ['Enter 2 disks: 1,3\n1,3\n', /^wrong layout: .*Line 1 is "Enter 2 disks: 1,3"/],
    ['\x1b[32m1,3\x1b[0m\n1,3\n', /^wrong layout: .*colour codes/],
  ]);

  it('shows the position before the first wasted move, and the better move', async () => {
    const { detail } = await check('tanoi', '2\n2\n1\n', [Buffer.from('1,3\n1,2\n2,3\n')]);
    assert.deepEqual(detail.split('\n'), [
      'Before move 2, top first:',
      '  Peg 1: 1',
      '  Peg 2: empty',
      '  Peg 3: 2',
      'It moves disk 1 from peg 1 to peg 2.',
      'The shortest way moves disk 1 from peg 1 to peg 3.',
    ]);
  });

  it('records the moves up to and including the illegal one', async () => {
    const { moves } = await check('tanoi', '2\n2\n1\n', [Buffer.from('1,2\n1,3\n2,3\n3,1\n')]);
    assert.deepEqual([...moves], [0 * 3 + 1, 0 * 3 + 2, 1 * 3 + 2]);
  });

  it('finds the first wasted move after any detour', () => {
    const allMoves = [0, 1, 2].flatMap((from) => [0, 1, 2].map((to) => ({ from, to })));
    const shortestFrom = (pegs) => [...movesFrom(planFrom(pegs), 0n)].map(([move]) => move);
    const afterMoves = (pegs, moves) => moves.reduce(afterMove, { pegs, unmoved: 0 }).pegs;
    const stacks = fc.shuffledSubarray([1, 2, 3, 4, 5], { minLength: 5 });
    return fc.assert(
      fc.asyncProperty(stacks, fc.nat(), async (stack, place) => {
        const best = shortestFrom(startOf(stack));
        const moves = best.slice(0, place % best.length);
        const pegs = afterMoves(startOf(stack), moves);
        const { from, to } = best[moves.length];
        const detour = allMoves.find(
          (move) => !faultOf(pegs, move) && (move.from !== from || move.to !== to),
        );
        const wasted = moves.push(detour);
        moves.push(...shortestFrom(afterMoves(pegs, [detour])));

        const output = moves.map((move) => `${move.from + 1},${move.to + 1}\n`).join('');
        const result = await check('tanoi', `5\n${stack.join('\n')}\n`, [Buffer.from(output)]);
        assert.deepEqual([result.verdict, result.faultStep], ['accepted', wasted]);
      }),
    );
  });

  it('follows more moves than it records', async () => {
    const input = `22\n${Array.from({ length: 22 }, (_, at) => at + 1).join('\n')}\n`;
    const output = new Analysis(judgingOf('tanoi').problem, input).output().chunks('cr');
    const { message, moves } = await check('tanoi', input, output);
    assert.equal(message, 'Solved in 4,194,303 moves, the fewest possible.');
    assert.equal(moves, undefined);
  });
});
