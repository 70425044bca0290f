// A class's programs share precompiled headers and javac's class archive. No result may change by that.
import assert from 'node:assert/strict';
import { DEFAULT_LIMITS } from '../../../src/judge/limits';
import { Program } from '../../../src/judge/run/program';
import { needCompilerFor, needTools } from '../../programs/compilers';
import { useFolder, withTestRunner } from '../judge/support';

describe('builds that share a cache', () => {
  const folder = useFolder();
  const { signal } = new AbortController();

  for (const [name, sourceOf, option] of [
    [
      'one.cpp',
      (value) => `// Made up.\n#include <cstdio>\nint main() { printf("%d", ${value}); }`,
      '-include',
    ],
    [
      'one.java',
      (value) =>
        `class one {\n\npublic static void main(String[] a) { System.out.print(${value}); } }`,
      'SharedArchiveFile',
    ],
  ]) {
    it(`give ${name} its own output, and its own errors`, async function () {
      needTools(this, ['bwrap']);
      needCompilerFor(this, name);
      const work = async (runner) => {
        const compile = (value) =>
          Program.compile(runner, { file: folder.write(name, sourceOf(value)) }, signal);
        const plain = (await compile('missing')).compileError;
        for (const value of [2, 3]) await compile(value);
        const commands = [];
        const execute = runner.execute.bind(runner);
        runner.execute = (request, ...rest) => (
          commands.push(request.command('')),
          execute(request, ...rest)
        );
        const { stdout } = await (await compile(4)).run('', DEFAULT_LIMITS, signal);
        assert.equal(String(Buffer.concat(stdout)), '4');
        // The cache was made, one build used it, and that build was run.
        assert.deepEqual(
          commands.map((words) => String(words).includes(option)),
          [false, true, false],
        );
        assert.equal((await compile('missing')).compileError.output, plain.output);
      };
      await withTestRunner(work, { sandbox: {} });
    });
  }
});
