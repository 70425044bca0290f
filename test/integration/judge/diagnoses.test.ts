import assert from 'node:assert/strict';
import { Random } from '../../../src/base/random';
import { openAssignment } from '../../../src/judge/assignment/assignment';
import { judge, TestSession } from '../../../src/judge/session';
import { validate } from '../../../src/language/validate';
import { judgingOf } from '../../../src/problems/judging-registry';
import { needCompilerFor } from '../../programs/compilers';
import { diagnosed } from '../../programs/diagnosed';
import { mutantsOf } from '../../programs/mutants';
import { sourceOf } from '../../programs/source';
import { withSubject } from '../../programs/trials';
import { judgeFile, listeningJob, useFolder, withTestRunner } from './support';

/** These wait out the default limit. The benchmark runs them, and simulated.test.ts their logic. */
const waits = ({ id, title }) =>
  ['too-slow', 'slow-start', 'never-ends'].includes(id) || title === 's and t';
/** These are found by building the program again, which only a whole session does. */
const isRepaired = ({ id }) => ['string-identity', 'leftover-line'].includes(id);
/** Each diagnosis of each problem once, and every other program that should get none. The benchmark runs them all. */
const kindOf = ({ id, program }) => `${id} ${/^[a-z]+/.exec(program)}`;
const inPython = diagnosed.filter((each) => each.program.endsWith('.py') && !waits(each));
const sampled = [
  ...diagnosed.filter((each) => isRepaired(each) || each.title === 'room for 30 types'),
  ...inPython.filter((each, at) =>
    each.id ? inPython.findLast((other) => kindOf(other) === kindOf(each)) === each : at % 2 === 0,
  ),
];

/** These fail for an input's size, whatever the input, or by chance. */
const STAYS_LONG = /size-limit|recursion-depth|-a-file|order of a set/;
const SHRUNK_LINES = { peg: 3, laptops: 15, tanoi: 3 };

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
      const { diagnosis, input } = isRepaired(wrong)
        ? (await judgeFile(folder.write(program, source), { placeSeconds: 1 })).counterexample
        : await findingsOn(program, source);
      assert.equal(diagnosis?.id ?? null, id, diagnosis?.message);
      if (says) assert.match(diagnosis.message, says);

      const name = /^[a-z]+/.exec(program)[0];
      assert.deepEqual(validate(judgingOf(name).problem, Buffer.from(input)).violations, []);
      if (id && !STAYS_LONG.test(`${id} ${title}`))
        assert.ok(input.trimEnd().split('\n').length <= SHRUNK_LINES[name], input);
    });
  }
});

describe('diagnosing by time and size', function () {
  this.timeout(180_000);
  const folder = useFolder();
  const READ = 'n = int(input()); a = list(map(int, input().split()))\n';

  // Made up: print the largest of some numbers.
  for (const [id, source] of Object.entries({
    'too-slow': 'print([x for x in a if sum(y > x for y in a) == 0][0])',
    'slow-start': 'import time\ntime.sleep(0.7 + n / 20000)\nprint(max(a))',
    'least-size': 'print(max(a) if n > 1 else 0)',
  })) {
    it(`says ${id} of a program for an assignment`, async function () {
      needCompilerFor(this, 'a.py');
      folder.write('input.ctd', 'INT(1, 20000, n) NEWLINE REP(n, SPACE) INT(1, 99) END NEWLINE');
      folder.write('reference.py', `${READ}print(max(a))`);
      folder.write('1.in', `20000\n${'7 '.repeat(19_999)}8\n`);
      folder.write('2.in', '1\n5\n');
      const options = {
        file: folder.write('a.py', READ + source),
        limits: { seconds: 1 },
        placeSeconds: 0,
      };
      const { counterexample } = await withTestRunner(async (runner) => {
        const problem = await openAssignment(folder.path, runner);
        return judge(new TestSession(problem, options, runner, listeningJob()), problem.tests());
      });
      assert.equal(counterexample.diagnosis?.id, id);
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
