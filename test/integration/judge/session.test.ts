import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { portOf } from '../../../src/base/node/threads';
import { WorkerClient } from '../../../src/base/rpc/worker-client';
import { DEFAULT_LIMITS } from '../../../src/judge/limits';
import { rerunLine } from '../../../src/judge/run/program';
import { untrackedThread } from '../../../src/judge/run/runner';
import { TestSession } from '../../../src/judge/session';
import { testsFor } from '../../../src/judge/tests';
import { totalsOf } from '../../../src/judge/wording';
import { builtInProblem } from '../../../src/problems/judging-registry';
import { taskFor, taskOfProgram, tasksOfProgram } from '../../../src/problems/tasks';
import { needCompilerFor } from '../../programs/compilers';
import { sourceOf } from '../../programs/source';
import { assertNothingLeft, spawner, whenStarted } from '../../programs/spawner';
import { inProject } from '../../support/paths';
import {
  builtIn,
  given,
  judgeFile,
  judgeRequest,
  listeningJob,
  requestFor,
  useFolder,
  withTestRunner,
} from './support';

const verdictsOf = ({ tests }) => tests.map(({ verdict }) => verdict);

describe('a test session', () => {
  const folder = useFolder();
  const emptyBoard = given('1\n------------\n');
  const notes = () => path.join(folder.path, 'notes.json');

  beforeEach(function () {
    needCompilerFor(this, 'peg.py');
  });

  it('judges two programs at once, on one runner and one suite, and explains later', async () => {
    const meet = (mine, other) =>
      `import os, time\nopen(${JSON.stringify(path.join(folder.path, mine))}, "w")\n` +
      `while not os.path.exists(${JSON.stringify(path.join(folder.path, other))}): time.sleep(0.01)\n`;
    const files = [
      folder.write('a/peg.py', meet('A', 'B') + sourceOf('peg.py')),
      folder.write(
        'b/peg.py',
        meet('B', 'A') + sourceOf('peg.py', ['return best', 'return max(best, 1)']),
      ),
    ];
    const problem = builtInProblem('peg');
    const tests = problem.tests().filter(({ name }) => ['sample', 'edges'].includes(name));
    await withTestRunner(async (runner) => {
      const jobs = files.map(() => listeningJob());
      const sessions = files.map(
        (file, at) => new TestSession(problem, { file }, runner, jobs[at]),
      );
      const [right, wrong] = await Promise.all(sessions.map((session) => session.test(tests)));
      assert.deepEqual([right, wrong].map(verdictsOf), [
        ['accepted', 'accepted'],
        ['accepted', 'wrong answer'],
      ]);
      assert.deepEqual(
        jobs[1].events.map(({ type }) => type),
        ['started', 'finished', 'started', 'finished'],
      );
      assert.equal(wrong.counterexample, undefined);
      assert.equal((await sessions[1].explain()).counterexample.input, '1\n------------\n');
    });
  });

  it("goes on after the runner's thread dies, and ends the program that it ran", async function () {
    if (process.platform !== 'linux') this.skip();
    const once = `import os\nif os.path.exists(${JSON.stringify(notes())}): print(0); raise SystemExit\n`;
    const file = folder.write(
      'peg.py',
      once + spawner(notes()).replace('sys.platform == "linux"', 'False'),
    );
    const threads = [];
    const startThread = (onCrash) => {
      const thread = new Worker(inProject('dist', 'runner-worker.js'), {
        trackUnmanagedFds: false,
      });
      threads.push(thread.on('exit', () => onCrash(new Error('It died.'))));
      return { ...portOf(thread), terminate: () => void thread.terminate() };
    };
    const judged = withTestRunner(
      (runner) => judgeRequest(requestFor(file, { tests: emptyBoard }), runner, listeningJob()),
      {},
      startThread,
    );
    await whenStarted(notes());
    await threads[0].terminate();
    assert.deepEqual([(await judged).verdict, threads.length], ['accepted', 2]);
    await assertNothingLeft(notes());
  });

  it("fails a run when the judge's own thread crashes, leaves nothing, and can run again", async () => {
    const crashOnSignal = `require(${JSON.stringify(inProject('dist', 'judge-worker.js'))});
      setInterval(() => { if (fs.existsSync(${JSON.stringify(path.join(folder.path, 'crash'))})) throw new Error('a made-up bug'); }, 10);`;
    const client = new WorkerClient(
      untrackedThread(folder.write('worker.cjs', `const fs = require('fs');\n${crashOnSignal}`)),
    );
    const call = (source) =>
      client.call('judge', requestFor(folder.write('peg.py', source), { tests: emptyBoard }));
    try {
      const judged = call(spawner(notes()).replace('sys.platform == "linux"', 'False'));
      await whenStarted(notes());
      const crash = folder.write('crash', '');
      await assert.rejects(judged, /a made-up bug/);
      fs.rmSync(crash);
      await assertNothingLeft(notes());
      assert.equal((await call('print(0)')).verdict, 'accepted');
    } finally {
      client.dispose();
    }
  });

  it('says how far it got when it is cancelled', async () => {
    const controller = new AbortController();
    const job = listeningJob(controller.signal);
    const file = folder.write(
      'peg.py',
      `if input() == "1": print(0); raise SystemExit\n${spawner(notes())}`,
    );
    const request = requestFor(file, { tests: [...emptyBoard, ...builtIn('sample')] });
    const judged = withTestRunner((runner) => judgeRequest(request, runner, job));
    await whenStarted(notes());
    controller.abort();
    await assert.rejects(judged);
    const { type, report } = job.events.at(-1);
    assert.deepEqual([type, verdictsOf(report)], ['cancelled', ['accepted']]);
  });

  it('skips the hard tests after a failure, but not when marking', async () => {
    const file = folder.write('peg.py', 'print(99)');
    const options = { tests: builtIn('sample', 'every-board-1'), explains: false };
    assert.deepEqual(verdictsOf(await judgeFile(file, options)), ['wrong answer', 'skipped']);
    const marked = await judgeFile(file, { ...options, runsEveryTest: true });
    assert.deepEqual(verdictsOf(marked), ['wrong answer', 'wrong answer']);
  });

  describe('on inputs that the automarker may not have', () => {
    const judgeWith = (whenLarge, ...names) => {
      const prefix = `import io, sys, time\ntext = sys.stdin.read(); sys.stdin = io.StringIO(text)\nif len(text) > 999: ${whenLarge}\n`;
      const file = folder.write('laptops.py', prefix + sourceOf('laptops.py'));
      return judgeFile(file, {
        tests: builtIn(...names),
        limits: { ...DEFAULT_LIMITS, seconds: 0.6 },
        explains: false,
      });
    };

    it('only warns of slowness, and gives the input', async () => {
      const report = await judgeWith('time.sleep(60)', 'densest', 'most-types', 'sample');
      assert.equal(report.verdict, 'accepted');
      assert.deepEqual(
        report.tests.map(({ name }) => name),
        ['sample', 'most-types', 'densest'],
      );
      assert.deepEqual(
        report.warnings.map(({ id }) => id),
        ['slow', 'slow'],
      );
      assert.match(report.warnings[1].message, /more than 0\.6 s on the test densest.*500 laptops/);
      assert.match(report.warnings[1].input, /^3\n500\n/);
    });

    it('fails a wrong answer', async () => {
      assert.equal(
        (await judgeWith('print(-1); sys.exit()', 'sample', 'densest')).verdict,
        'wrong answer',
      );
    });

    it('spares a program for the easy data', () => {
      const namesFor = (skippedGroups) =>
        testsFor(builtInProblem('laptops'), { skippedGroups }).map(({ name }) => name);
      assert.equal(namesFor([]).at(-1), 'densest');
      assert.ok(!namesFor(['hard']).includes('densest'));
    });
  });

  it('does not say that a program passed when every test was skipped', async () => {
    const report = await judgeFile(folder.write('peg.py', ''), { tests: given('x') });
    assert.deepEqual(
      [report.verdict, totalsOf(report)],
      ['skipped', 'was not judged, as every test was skipped'],
    );
  });
});

describe("the problem that a program's name means", () => {
  const problemsOf = (name) => tasksOfProgram(name).map(({ problem }) => problem);

  it('is none where the name fits two', () => {
    const moodle = 'Peg Smith_77_assignsubmission_file_laptopsE.py';
    assert.deepEqual(['tanoi_3peg.py', moodle].map(problemsOf), [
      ['peg', 'tanoi'],
      ['peg', 'laptops'],
    ]);
    assert.deepEqual(['tanoi_3peg.py', moodle].map(taskOfProgram), [undefined, undefined]);
    assert.deepEqual(taskFor(moodle, 'laptops'), { problem: 'laptops', skippedGroups: ['hard'] });
  });
});

describe('the command that reruns a program', () => {
  it('is quoted for Command Prompt', () => {
    const steps = [
      ['javac', 'C:\\My work\\peg.java'],
      ['java', 'peg'],
    ];
    assert.equal(
      rerunLine(steps, 'a&b.peg', true),
      'javac "C:\\My work\\peg.java" && java peg < "a&b.peg"',
    );
  });
});
