import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import which from 'which';
import { DEFAULT_LIMITS } from '../../../src/judge/limits';
import { MAX_DISK_MIB } from '../../../src/judge/run/sandbox';
import { needCompilerFor, needTools } from '../../programs/compilers';
import { sourceOf } from '../../programs/source';
import { builtIn, judgeFile, runFile, useFolder, withEnvironment } from './support';

describe('the sandbox', () => {
  const folder = useFolder();
  const sandbox = {};
  const run = (source, options = {}) =>
    runFile(folder.write('peg.py', source), { sandbox, ...options });
  /** What a program prints outside the sandbox, and inside: the first shows that the probe works. */
  const outsideAndInside = async (source) => [
    (await run(source, { sandbox: undefined })).printed,
    (await run(source)).printed,
  ];
  const attempt = (action) =>
    `try:\n    ${action}\n    print("done")\nexcept OSError:\n    print("refused")`;

  beforeEach(function () {
    if (process.platform !== 'linux') this.skip();
    needTools(this, ['bwrap', 'python3']);
  });

  for (const program of ['peg.py', 'peg.cpp', 'laptops.java', 'tanoi.cs']) {
    it(`builds and accepts ${program}`, async function () {
      needCompilerFor(this, program);
      const file = folder.write(program, sourceOf(program));
      const report = await judgeFile(file, { sandbox, tests: builtIn('sample') });
      assert.equal(
        report.verdict,
        'accepted',
        report.compileError?.output ?? report.tests[0].stderr,
      );
    });
  }

  it('gives a program three descriptors, whatever Stepwise inherited', () => {
    const marks = folder.write('marks.csv', '');
    const file = folder.write(
      'peg.py',
      'import os\nprint([n for n in range(99) if os.path.lexists(f"/proc/self/fd/{n}")])',
    );
    const script = `require(${JSON.stringify(require.resolve('./support'))}).runFile(process.argv[1], { sandbox: {} }).then((run) => console.log(run.printed))`;
    const shell = 'exec 40>>"$0"; exec "$1" --require tsx/cjs -e "$2" "$3"';
    const { stdout, stderr } = spawnSync('bash', [
      '-c',
      shell,
      marks,
      process.execPath,
      script,
      file,
    ]);
    assert.equal(String(stdout).trim(), '[0, 1, 2]', String(stderr));
  });

  describe('with another bubblewrap', () => {
    const withBubblewrap = (script, work) => {
      const file = folder.write(
        'bin/bwrap',
        `#!/bin/sh\n${script}\nexec ${which.sync('bwrap')} "$@"\n`,
      );
      fs.chmodSync(file, 0o755);
      return withEnvironment({ PATH: `${path.dirname(file)}:${process.env.PATH}` }, work);
    };

    it('works with one as old as 0.6.1, and counts stored files as memory', () => {
      const old =
        'for a; do case "$a" in --help) exit;; --size|--disable-userns) echo "Unknown option $a" >&2; exit 1;; esac; done';
      const fill =
        'import time\nfor n in range(30): open(f"/tmp/{n}", "wb").write(bytes(10**7))\ntime.sleep(5)';
      return withBubblewrap(old, async () => {
        assert.equal((await run('print(7)')).printed, '7');
        const limits = { ...DEFAULT_LIMITS, memoryMiB: 150 };
        assert.equal((await run(fill, { limits })).exceeded, 'memory limit');
      });
    });

    for (const [said, remedy] of [
      ['setting up uid map: Permission denied', /AppArmor/],
      ['No permissions to create new namespace, likely because the kernel', /Docker.*WSL 2/],
      ['Something new', /\(bwrap: Something new\)\.$/],
    ]) {
      it(`names the cause of "${said}"`, () =>
        withBubblewrap(`echo "bwrap: ${said}" >&2; exit 1`, () =>
          assert.rejects(
            run('print(7)'),
            ({ message }) => remedy.test(message) && !/Install/.test(message),
          ),
        ));
    }
  });

  it("hides the tutor's files, even those beside the submission", async () => {
    const answers = JSON.stringify(folder.write('answers.out', 'secret'));
    assert.deepEqual(await outsideAndInside(attempt(`open(${answers}).read()`)), [
      'done',
      'refused',
    ]);
  });

  it('hides them from the compiler too', async function () {
    needCompilerFor(this, 'peg.cpp');
    const header = folder.write('answers.h', 'int main() {}');
    const file = folder.write('peg.cpp', `#include "${header}"\n`);
    const tests = builtIn('sample');
    assert.equal((await judgeFile(file, { tests })).verdict, 'wrong answer');
    assert.equal((await judgeFile(file, { tests, sandbox })).verdict, 'compile error');
  });

  it('hides a folder that lies inside a toolchain, if told to', async () => {
    const tool = folder.write('kit/bin/show', '#!/bin/sh\nls "$(dirname "$0")/../lib/marking"');
    fs.chmodSync(tool, 0o755);
    const marking = path.dirname(folder.write('kit/lib/marking/answers.out', ''));
    const listed = (hidden) =>
      withEnvironment({ PATH: `${path.dirname(tool)}:${process.env.PATH}` }, async () => {
        return (await run('', { commands: { run: 'show' }, sandbox: { hidden } })).printed;
      });
    assert.deepEqual([await listed([]), await listed([marking])], ['answers.out', '']);
  });

  it("lets nothing be written in the tutor's folders, or kept for the next run", async () => {
    const planted = path.join(folder.path, 'planted');
    assert.equal((await run(attempt(`open(${JSON.stringify(planted)}, "w")`))).printed, 'refused');
    assert.ok(!fs.existsSync(planted));
    const source =
      'import os\nprint(os.path.exists("/tmp/kept"), os.path.exists("kept"))\nopen("/tmp/kept", "w"); open("kept", "w").write("text")';
    const { printed, filesMade } = await run(source, { runs: 2 });
    assert.deepEqual([printed, filesMade], ['False False', [{ name: 'kept', text: 'text' }]]);
  });

  it('has no network', async () => {
    let connections = 0;
    const server = net.createServer((socket) => void (connections++, socket.destroy()));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    try {
      const connect = `__import__("socket").create_connection(("127.0.0.1", ${server.address().port}))`;
      assert.deepEqual(await outsideAndInside(attempt(connect)), ['done', 'refused']);
      assert.equal(connections, 1);
    } finally {
      server.close();
    }
  });

  it("shows neither the tutor's environment nor their processes", async () => {
    const source = `import os\nprint(os.environ.get("MADE_UP_SECRET"), os.path.exists("/proc/${process.pid}"))`;
    const printed = await withEnvironment({ MADE_UP_SECRET: 'x' }, () => outsideAndInside(source));
    assert.deepEqual(printed, ['x True', 'None False']);
  });

  it('measures memory inside, and limits it', async () => {
    const source = 'data = b"x" * (100 << 20)';
    const { memoryMiB } = await run(source);
    assert.ok(memoryMiB > 100 && memoryMiB < 150, `${memoryMiB}`);
    const limits = { ...DEFAULT_LIMITS, memoryMiB: 64 };
    assert.equal((await run(source, { limits })).exceeded, 'memory limit');
  });

  it('limits threads, output and disk', async () => {
    const threads =
      'import threading, time\nfor _ in range(300): threading.Thread(target=time.sleep, args=[60]).start()';
    assert.equal((await run(threads)).exceeded, 'process limit');
    const limits = { ...DEFAULT_LIMITS, outputMiB: 1 };
    assert.equal((await run('print("x" * (2 << 20))', { limits })).exceeded, 'output limit');
    const fill = (count) =>
      attempt(`[open(str(n), "wb").write(bytes(1 << 20)) for n in range(${count})]`);
    assert.equal((await run(fill(2))).printed, 'done');
    assert.equal((await run(fill(MAX_DISK_MIB + 2))).printed, 'refused');
  });

  it('ends a child that has left both its session and its folder', async () => {
    const mark = `made-up-child-${process.pid}`;
    const child = `[sys.executable, "-c", "import time; time.sleep(30)", "${mark}"]`;
    const source = `import subprocess, sys\nsubprocess.Popen(${child}, start_new_session=True, cwd="/")\nprint("started")`;
    assert.equal((await run(source)).printed, 'started');
    const commandOf = (pid) => fs.promises.readFile(`/proc/${pid}/cmdline`, 'utf8').catch(() => '');
    const commands = await Promise.all(fs.readdirSync('/proc').filter(Number).map(commandOf));
    assert.ok(!commands.some((command) => command.includes(mark)));
  });

  it('is refused, with what to install, where bubblewrap is missing or does not work', async () => {
    const commands = { run: '/bin/true' };
    const runWithPath = () => withEnvironment({ PATH: folder.path }, () => run('', { commands }));
    await assert.rejects(runWithPath(), /no sandbox.*apt install bubblewrap/);
    fs.chmodSync(folder.write('bwrap', '#!/bin/sh\necho not allowed >&2\nexit 1'), 0o755);
    await assert.rejects(runWithPath(), /did not start \(not allowed\)/);
  });
});
