import assert from 'node:assert/strict';
import { Random } from '../../../src/base/random';
import { needCompilerFor } from '../../programs/compilers';
import { diagnosed } from '../../programs/diagnosed';
import { mutantsOf } from '../../programs/mutants';
import { sourceOf } from '../../programs/source';
import { withSubject } from '../../programs/trials';
import { judgeFile, useFolder } from './support';

/** These wait on real time. The benchmark runs them, and simulated.test.ts their logic. */
const waits = ({ id, title }) =>
  ['too-slow', 'slow-start', 'never-ends'].includes(id) || title === 's and t';
/** These are found by building the program again, which only a whole session does. */
const isRepaired = ({ id }) => ['string-identity', 'leftover-line'].includes(id);
/** Each diagnosis of each problem once, and every other program that should get none. The benchmark runs them all. */
const kindOf = ({ id, program }) => `${id} ${/^[a-z]+/.exec(program)}`;
const inPython = diagnosed.filter((each) => each.program.endsWith('.py') && !waits(each));
const sampled = [
  ...diagnosed.filter(isRepaired),
  ...inPython.filter((each, at) =>
    each.id ? inPython.findLast((other) => kindOf(other) === kindOf(each)) === each : at % 2 === 0,
  ),
];

function findingsOn(program, source) {
  return withSubject(program, source, async (subject) => {
    const failure = await subject.firstFailure();
    assert.ok(failure, 'It passed the suite.');
    return subject.investigate(failure);
  });
}

describe('diagnosing real programs', function () {
  this.timeout(180_000);
  const folder = useFolder();

  for (const wrong of sampled) {
    const { id, program, title, changes, says } = wrong;
    it(`says ${id ?? 'nothing'} of ${program}: ${title}`, async function () {
      needCompilerFor(this, program);
      const source = sourceOf(program, ...changes);
      const { diagnosis } = isRepaired(wrong)
        ? (await judgeFile(folder.write(program, source))).counterexample
        : await findingsOn(program, source);
      assert.equal(diagnosis?.id ?? null, id, diagnosis?.message);
      if (says) assert.match(diagnosis.message, says);
    });
  }
});

describe('mutants of a right program', function () {
  this.timeout(180_000);
  const program = 'laptops-amounts.py';

  it('do not get past the suite if they are wrong on the probes', async function () {
    needCompilerFor(this, program);
    const limits = { seconds: 2, outputMiB: 1 };
    let wrong = 0;
    for (const { source, change } of new Random(1)
      .shuffled(mutantsOf(program, sourceOf(program)))
      .slice(0, 12)) {
      const judgeIt = async (subject) => {
        const { write, hypotheses } = subject.judging;
        if (!(await subject.firstFailure([write(hypotheses.probes())]))) return;
        assert.ok(await subject.firstFailure(), change);
        wrong++;
      };
      await withSubject(program, source, judgeIt, { limits });
    }
    assert.ok(wrong >= 6);
  });
});
