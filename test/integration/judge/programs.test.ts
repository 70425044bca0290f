import assert from 'node:assert/strict';
import { DEFAULT_LIMITS } from '../../../src/judge/limits';
import { validate } from '../../../src/language/validate';
import { judgingOf } from '../../../src/problems/judging-registry';
import { taskOfProgram } from '../../../src/problems/tasks';
import { needCompilerFor } from '../../programs/compilers';
import { faults } from '../../programs/faults';
import { sourceOf } from '../../programs/source';
import { judgeFile, useFolder } from './support';

describe('judging real programs', function () {
  this.timeout(180_000);
  const folder = useFolder();

  for (const [program, faultsOfProgram] of Object.entries(faults)) {
    describe(program, () => {
      it('is accepted', async function () {
        needCompilerFor(this, program);
        const report = await judgeFile(folder.write(program, sourceOf(program)));
        assert.deepEqual(
          report.tests.filter(({ verdict }) => verdict !== 'accepted'),
          [],
        );
        assert.ok(report.passed >= 10, report.compileError?.output);
      });

      for (const [title, fault] of Object.entries(faultsOfProgram)) {
        it(`is caught when it ${title}`, async function () {
          needCompilerFor(this, program);
          const {
            changes,
            verdict = 'wrong answer',
            limits = DEFAULT_LIMITS,
            lines,
            shows,
          } = fault;
          const file = folder.write(program, sourceOf(program, ...changes));
          const { counterexample, compileError } = await judgeFile(file, { limits });
          assert.ok(counterexample, compileError?.output ?? 'It was accepted.');

          const { input, result } = counterexample;
          const { problem } = judgingOf(taskOfProgram(program).problem);
          assert.equal(result.verdict, verdict, result.message);
          assert.deepEqual(validate(problem, Buffer.from(input)).violations, []);
          assert.ok(input.trimEnd().split('\n').length <= lines, input.slice(0, 500));
          if (shows) assert.match(input, shows);
        });
      }
    });
  }
});
