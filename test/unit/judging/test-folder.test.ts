import assert from 'node:assert/strict';
import path from 'node:path';
import { DEFAULT_LIMITS } from '../../../src/judge/limits';
import { testsInFolder } from '../../../src/judge/tests';
import { presetInput } from '../../../src/problems/common/judging/built-in';
import { builtInProblem, judgingOf } from '../../../src/problems/judging-registry';
import { useFolder } from '../../integration/judge/support';

describe('a folder of tests', () => {
  const folder = useFolder();
  const { signal } = new AbortController();
  const laptops = builtInProblem('laptops');
  const small = '1\n1\nA\n1\nA\n1\nA B\n';
  const read = (problem = laptops) => testsInFolder(problem, folder.path, DEFAULT_LIMITS, signal);

  it("is found in the problem's subfolder, under any ending that people give an input", async () => {
    folder.write('tanoi/mine1.txt', '1\n1\n');
    folder.write('tanoi/mine1.txt.out', '1,3\n');
    folder.write('tanoi/notes.txt', 'Made up for a test.\n');
    folder.write('tanoi/handout.pdf', '');
    const { tests, ignored } = await read(builtInProblem('tanoi'));
    assert.deepEqual(
      tests.map(({ name, isPrivate }) => [name, isPrivate]),
      [['mine1.txt', true]],
    );
    assert.deepEqual(
      ignored.map(({ file }) => path.basename(file)),
      ['handout.pdf', 'notes.txt'],
    );
  });

  it('counts a full-size input as hard data, whatever its name', async () => {
    folder.write('big.in', presetInput(judgingOf('laptops'), 'hard', 1));
    folder.write('small.in', small);
    assert.deepEqual(
      (await read()).tests.map(({ group }) => group),
      ['hard', 'easy'],
    );
  });

  it("counts none of the suite's easy tests as hard data", async () => {
    for (const test of laptops.tests(7).filter(({ group }) => group === 'easy')) {
      assert.equal(
        laptops.classify((await test.load(signal)).input, 'a.in').group,
        'easy',
        test.name,
      );
    }
  });
});
