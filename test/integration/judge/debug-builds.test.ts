import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { Program } from '../../../src/judge/run/program';
import { needCompilerFor } from '../../programs/compilers';
import { useFolder, withTestRunner } from './support';

describe('a build for a debugger', function () {
  this.timeout(120_000);
  const folder = useFolder();
  const { signal } = new AbortController();

  /** Made up: each prints 84 divided by its input. Its first statement is on line 3, and the division on line 4. */
  const sources = {
    'main.py': ['import sys\n\nx = int(sys.stdin.readline())\nprint(84 // x)', undefined],
    'main.cpp': [
      '#include <iostream>\nint x; int main() {\nstd::cin >> x;\nif (!x) *(volatile int *)0 = 1; std::cout << 84 / x; }',
      undefined,
    ],
    'Main.java': [
      'public class Main {\npublic static void main(String[] a) {\nint x = new java.util.Scanner(System.in).nextInt();\nSystem.out.println(84 / x); } }',
      4,
    ],
  };
  for (const [name, [source, stopAtCrash]] of Object.entries(sources)) {
    it(`reads its input by itself, and says where to stop, for ${name}`, async function () {
      needCompilerFor(this, name);
      await withTestRunner(async (runner) => {
        const program = await Program.compile(runner, { file: folder.write(name, source) }, signal);
        const target = await program.forDebugger('2\n', signal);
        const [command, ...words] = target.runtime
          ? [target.runtime, target.program]
          : [target.program];
        const { stdout } = spawnSync(command, words, { cwd: target.folder, input: '' });
        assert.deepEqual([String(stdout).trim(), target.stopLine], ['42', 3]);
        assert.equal((await program.forDebugger('0\n', signal)).stopLine, stopAtCrash);
      });
    });
  }
});
