import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DEFAULT_LIMITS } from '../../../src/judge/limits';
import { Program } from '../../../src/judge/run/program';
import { ClockSampler, TreeSampler } from '../../../src/judge/run/usage';
import { needCompilerFor } from '../../programs/compilers';
import { sourceOf } from '../../programs/source';
import {
  builtIn,
  given,
  judgeFile,
  runFile,
  useFolder,
  withEnvironment,
  withTestRunner,
} from './support';

const burn = (seconds) => `import time\nwhile time.process_time() < ${seconds}: pass\n`;
const javaMain = (body) =>
  `public class peg { public static void main(String[] a) throws Exception { ${body} } }`;
const limitsOf = (changes) => ({ ...DEFAULT_LIMITS, ...changes });

describe('measuring a run on Linux', () => {
  const folder = useFolder();
  const tests = given('1\n------------\n');
  const run = (source, options) => runFile(folder.write('peg.py', source), options);

  beforeEach(function () {
    if (process.platform !== 'linux') this.skip();
    needCompilerFor(this, 'peg.py');
  });

  it('tells CPU time from time asleep, and counts both', async () => {
    const { cpuSeconds, seconds } = await run(`${burn(0.3)}time.sleep(0.5)`);
    assert.ok(cpuSeconds >= 0.3 && cpuSeconds < 0.5, `${cpuSeconds}`);
    assert.ok(seconds - cpuSeconds > 0.3, `${seconds}`);
  });

  it('sees a peak of memory that is gone before the next sample', async function () {
    needCompilerFor(this, 'peg.cpp');
    const source =
      'volatile char a[12 << 20];\nint main() { for (int i = 0; i < 12 << 20; i += 4096) a[i] = 1; }';
    const { memoryMiB } = await runFile(folder.write('peg.cpp', source));
    assert.ok(memoryMiB > 12 && memoryMiB < 20, `${memoryMiB}`);
  });

  const greedy = {
    'peg.py': 'kept = []\nfor _ in range(400): kept.append(b"x" * (1 << 20))\nprint(0)',
    'peg.cpp':
      '#include <cstdio>\n#include <vector>\nint main() { std::vector<char> v(400 << 20, 1); printf("%d", v[getchar()] - 1); }',
    'peg.java': javaMain('System.out.println((new byte[400 << 20])[0]);'),
    'peg.cs':
      'class P { static void Main() { var a = new byte[400 << 20]; for (int i = 0; i < a.Length; i += 4096) a[i] = 1; System.Console.WriteLine(a[1]); } }',
  };
  for (const [name, source] of Object.entries(greedy)) {
    it(`holds ${name} to the memory limit`, async function () {
      needCompilerFor(this, name);
      const options = { limits: limitsOf({ memoryMiB: 100 }) };
      assert.equal((await runFile(folder.write(name, source), options)).exceeded, 'memory limit');
    });
  }

  it('warns of a program that needs more than 256 MiB, or half of the time', async () => {
    const file = folder.write('peg.py', `${greedy['peg.py']}\n${burn(1.6)}`);
    const { verdict, warnings } = await judgeFile(file, {
      tests,
      limits: limitsOf({ seconds: 3 }),
    });
    assert.equal(verdict, 'accepted');
    assert.deepEqual(
      warnings.map(({ id }) => id),
      ['time', 'memory'],
    );
    assert.match(warnings[1].message, /needed 4\d\d MiB of memory on given/);
  });

  it('does not count the time for which a program waits for a core', async () => {
    const hogs = Array.from({ length: 3 * os.availableParallelism() }, () =>
      spawn('sh', ['-c', 'while :; do :; done']),
    );
    try {
      const { exceeded, seconds } = await run(burn(0.4), { limits: limitsOf({ seconds: 0.8 }) });
      assert.equal(exceeded, undefined, `${seconds}`);
    } finally {
      for (const hog of hogs) hog.kill();
    }
  });

  it('does not count the time for which a program waits for Stepwise to read its output', async () => {
    const mark = path.join(folder.path, 'started');
    const source = `import time\nopen(${JSON.stringify(mark)}, "w")\ntime.sleep(0.1)\nprint("x" * (1 << 20))`;
    const running = run(source, { limits: limitsOf({ seconds: 0.8 }) });
    while (!fs.existsSync(mark)) await sleep(5);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1200);
    assert.equal((await running).exceeded, undefined);
  });

  it('ends a program that sleeps, and says when one was still printing', async () => {
    const limits = limitsOf({ seconds: 0.5 });
    const messageOf = async (source) =>
      (await judgeFile(folder.write('peg.py', source), { tests, limits, explains: false })).tests[0]
        .message;
    assert.equal(
      await messageOf('print(0, flush=True)\n__import__("time").sleep(60)'),
      'It was still running after 0.5 s.',
    );
    const printing = 'import time\nwhile True: print(0, flush=True); time.sleep(0.005)';
    assert.match(
      await messageOf(printing),
      /after 0\.5 s, and still printing: [\d,]+ lines so far\./,
    );
  });

  it('lets a program open /dev/stdin, /dev/stdout and /dev/stderr, as a shell does', async () => {
    const source = `print("a", flush=True)
for name in ("out", "err"):
    with open("/dev/std" + name, "w") as stream: stream.write(open("/dev/stdin").read())`;
    const { printed, stderr } = await run(source, { input: 'b' });
    assert.deepEqual([printed, stderr], ['a\nb', 'b']);
  });

  it('runs Java under LC_ALL=C, in a temporary folder with other letters', async function () {
    needCompilerFor(this, 'laptops.java');
    const file = folder.write('laptops.java', sourceOf('laptops.java'));
    const judged = () => judgeFile(file, { tests: builtIn('sample') });
    assert.equal(
      (await withEnvironment({ LC_ALL: 'C', TMPDIR: folder.path }, judged)).verdict,
      'accepted',
    );
  });
});

describe('a run that follows another, on Linux', () => {
  const folder = useFolder();
  // It does what its input says.
  const source = 'import os, sys, time\nexec(sys.stdin.read())\nprint(os.getppid())';
  const limits = limitsOf({ seconds: 1, outputMiB: 1 });

  beforeEach(function () {
    if (process.platform !== 'linux') this.skip();
    needCompilerFor(this, 'peg.py');
  });

  const inTurn = (...inputs) =>
    withTestRunner(async (runner) => {
      const { signal } = new AbortController();
      const file = folder.write('peg.py', source);
      const program = await Program.compile(runner, { file }, signal);
      const runs = [];
      for (const input of inputs) runs.push(await program.run(input, limits, signal));
      return runs.map((run) => ({ ...run, printed: String(Buffer.concat(run.stdout)).trim() }));
    });

  it('has its meter, which ends with the runner, but none of its time or memory', async () => {
    const [first, second] = await inTurn(
      `kept = b"x" * (100 << 20)\n${burn(0.6)}`,
      'time.sleep(0.1)',
    );
    assert.equal(second.printed, first.printed);
    assert.ok(second.cpuSeconds < 0.5 && second.memoryMiB < 50, JSON.stringify(second));
    assert.equal(fs.existsSync(`/proc/${first.printed}`), false);
  });

  const mishaps = {
    'reached the time limit': ['time.sleep(60)', 'time limit'],
    'reached the output limit': ['while True: print("x" * 999)', 'output limit'],
    'ended its meter': ['os.kill(os.getppid(), 9); time.sleep(60)', 'SIGKILL'],
    'paused its meter': ['os.kill(os.getppid(), 19)', 'time limit'],
    'left a child printing': [
      'if os.fork() == 0:\n  os.setsid()\n  while True: print("x", flush=True); time.sleep(0.01)',
      undefined,
    ],
  };
  for (const [what, [input, ending]] of Object.entries(mishaps)) {
    it(`is clean after one that ${what}`, async () => {
      const [first, second] = await inTurn(input, 'time.sleep(0.1)');
      assert.equal(first.exceeded ?? first.failure, ending);
      assert.deepEqual([second.exceeded, second.failure], [undefined, undefined]);
      assert.match(second.printed, /^\d+$/);
    });
  }
});

describe('the folder of a run', () => {
  const folder = useFolder();
  const source = `import os
print([os.path.exists(name) for name in ("kept", os.environ["TMPDIR"] + "/kept", "given")])
open("kept", "w").write("text"); open(os.environ["TMPDIR"] + "/kept", "w")`;

  for (const commands of [{}, { run: 'python3 {source}' }]) {
    it(`is fresh each time, with ${commands.run ?? 'the built-in commands'}`, async function () {
      needCompilerFor(this, 'peg.py');
      const files = [{ name: 'given', text: '' }];
      const { printed, filesMade } = await runFile(folder.write('peg.py', source), {
        commands,
        files,
        runs: 2,
      });
      assert.deepEqual(
        [printed, filesMade],
        ['[False, False, True]', [{ name: 'kept', text: 'text' }]],
      );
    });
  }
});

describe('gauges', () => {
  it('slow the clock while no core is idle', async () => {
    const gaugeWith = (idleShare) => {
      let total = 0;
      return new ClockSampler(() => ({ total: (total += 100), idle: idleShare * total }));
    };
    const gauges = [gaugeWith(0.5), gaugeWith(0)];
    await sleep(300);
    const [idle, busy] = gauges.map((gauge) => (gauge.sample(), gauge.usage()));
    assert.ok(busy.seconds < idle.seconds / 2, `${busy.seconds}, ${idle.seconds}`);
    assert.deepEqual([idle.cpuSeconds, idle.memoryMiB], [null, null]);
  });

  it('give no figure for a program that was neither sampled nor metered', () => {
    assert.deepEqual(new TreeSampler({}).usage(), {
      seconds: 0,
      cpuSeconds: null,
      memoryMiB: null,
    });
  });
});
