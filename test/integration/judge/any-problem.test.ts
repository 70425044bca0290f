import assert from 'node:assert/strict';
import * as v from 'valibot';
import { withPartsRemoved } from '../../../src/base/lists';
import { ReportSchema } from '../../../src/judge/results';
import { judge, TestSession } from '../../../src/judge/session';
import { needCompilerFor } from '../../programs/compilers';
import { listeningJob, useFolder, withTestRunner } from './support';

/** Made up for this test: print the sum of one line of numbers. */
function sums(tests) {
  const numbersOf = (input) => input.trim().split(' ').map(Number);
  const sumOf = (input) => String(numbersOf(input).reduce((a, b) => a + b));
  return {
    ...{ id: 'sums', title: 'Sums', extension: 'sums', fingerprint: 'sums 1' },
    tests: () =>
      tests.map(({ input, ...test }) => ({ group: 'all', ...test, load: async () => ({ input }) })),
    validate: async () => [],
    answer: async (input) => [Buffer.from(sumOf(input))],
    async check({ input }, output) {
      const isRight = String(Buffer.concat([...output])).trim() === sumOf(input);
      return {
        verdict: isRight ? 'accepted' : 'wrong answer',
        message: `Expected ${sumOf(input)}.`,
        caseIndex: 0,
      };
    },
    *shrinkCandidates(input) {
      const numbers = numbersOf(input);
      for (const fewer of withPartsRemoved(numbers)) yield `${fewer.join(' ')}\n`;
      for (const [at, number] of numbers.entries())
        if (Math.abs(number) > 1) yield `${numbers.with(at, Math.trunc(number / 2)).join(' ')}\n`;
    },
  };
}

describe('a problem that the source knows nothing of', () => {
  const folder = useFolder();
  const dropsSigns =
    'import sys\nline = input(); print(line, file=sys.stderr)\nprint(sum(abs(int(n)) for n in line.split()))';
  const judged = (problem, options = {}) =>
    withTestRunner((runner) => {
      const file = folder.write('sums.py', dropsSigns);
      return judge(
        new TestSession(problem, { file, ...options }, runner, listeningJob()),
        problem.tests(),
      );
    });
  const sample = { name: 'sample', input: '1 2\n' };
  const secret = { name: 'secret', input: '4711 9 -4242 17 3\n', isPrivate: true };

  beforeEach(function () {
    needCompilerFor(this, 'sums.py');
  });

  it('is judged and shrunk, and its report can be stored', async () => {
    const report = await judged(sums([sample, secret]));
    assert.deepEqual(
      report.tests.map(({ verdict }) => verdict),
      ['accepted', 'wrong answer'],
    );
    assert.deepEqual(
      [report.counterexample.input, report.counterexample.steps[0]],
      ['-1\n', secret.input],
    );
    const stored = JSON.stringify(v.parse(ReportSchema, report));
    assert.equal(JSON.stringify(v.parse(ReportSchema, JSON.parse(stored))), stored);
  });

  it('gives away no part of a private test when marking', async () => {
    const report = await judged(sums([sample, secret]), { hidesPrivateTests: true });
    assert.deepEqual([report.verdict, report.counterexample.isWithheld], ['wrong answer', true]);
    const texts = [];
    JSON.stringify(
      report,
      (key, value) => (
        typeof value === 'string' && texts.push(value),
        key === 'byHand' ? [] : value
      ),
    );
    assert.doesNotMatch(texts.join(), /4711|4242|17|498/);
  });

  it('shows a generated failure in the place of a private one', async () => {
    const generate = async (seed) => ({ name: `seed ${seed}`, input: `5 ${3 - seed}\n` });
    const problem = { ...sums([sample, secret]), searchSeconds: 1, generate };
    const { counterexample } = await judged(problem, { hidesPrivateTests: true });
    assert.deepEqual([counterexample.test, counterexample.input], ['seed 4', '-1\n']);
  });
});
