import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { unzipSync } from 'fflate';
import { parse } from 'yaml';
import { settingsInWords } from '../../../src/grading/export/gradescope';
import { objectionTo, readSolution } from '../../../src/grading/export/kattis';
import { writeNewFolder } from '../../../src/grading/export/new-folder';
import { Analysis } from '../../../src/language/analysis';
import { suiteOf, testInput } from '../../../src/problems/common/judging/built-in';
import { judgingOf } from '../../../src/problems/judging-registry';
import { needCompilerFor } from '../../programs/compilers';
import { sourceOf } from '../../programs/source';
import { assertNothingLeft, spawner, whenStarted } from '../../programs/spawner';
import { inProject } from '../../support/paths';
import { builtIn, judgeFile, useFolder } from '../judge/support';

const cli = inProject('dist', 'cli.js');

describe('export', () => {
  const folder = useFolder();
  const at = (...names) => path.join(folder.path, ...names);
  const read = (...names) => fs.readFileSync(at(...names), 'utf8');
  const entries = (...names) => fs.readdirSync(at(...names)).sort();
  const stepwise = (line) =>
    spawnSync(process.execPath, [cli, ...line.split(' ')], { cwd: folder.path, encoding: 'utf8' });

  function assertEnds({ status, stdout, stderr }, expectedStatus, pattern) {
    assert.match(stdout + stderr, pattern);
    assert.equal(status, expectedStatus);
  }

  for (const id of ['peg', 'laptops', 'tanoi']) {
    it(`writes ${id} with the tests that generate writes`, () => {
      assertEnds(stepwise(`export ${id} new/${id} --seed 7`), 0, /no accepted solution/);
      stepwise(`generate ${id} --suite suite --seed 7`);
      const inputs = entries('suite').filter((name) => name.endsWith(`.${id}`));
      for (const file of inputs) {
        const [, number, level, name] = /^(\d+)-(easy|hard)-(.*)\./.exec(file);
        const group = name === 'sample' ? 'sample' : `secret/${level}`;
        const stem = `new/${id}/data/${group}/${number}-${name}`;
        assert.equal(read(`${stem}.in`), read('suite', file));
        assert.equal(read(`${stem}.ans`), read('suite', `${file}.out`));
      }
      const data = fs.readdirSync(at('new', id, 'data'), { recursive: true });
      assert.equal(data.filter((name) => name.endsWith('.in')).length, inputs.length);

      const { title, sample } = judgingOf(id).problem;
      const own = (name) => fs.readFileSync(inProject('src/problems', id, 'package', name), 'utf8');
      const packaged = (name) => read('new', id, name);
      const { name, validation, limits } = parse(packaged('problem.yaml'));
      assert.deepEqual([name, limits], [title, { memory: 2048, output: 64 }]);
      assert.equal(packaged('data/sample/01-sample.in'), sample);
      assert.equal(
        packaged('problem_statement/problem.en.tex'),
        `\\problemname{${title}}\n\n${own('statement.tex')}`,
      );
      assert.equal(packaged('input_validators/validate.py'), own('input_validator.py'));
      assert.equal(validation, id === 'tanoi' ? 'custom' : 'default');
      assert.equal(entries('new', id).includes('output_validators'), id === 'tanoi');
      assert.ok(!entries('new', id).includes('submissions'));
      if (id !== 'tanoi') return;
      assert.equal(packaged('output_validators/validate/validate.py'), own('output_validator.py'));
    });
  }

  for (const [id, promise] of [
    ['peg', /more than \$(.*)\$ boards/],
    ['laptops', /more than \$(.*)\$ of them/],
    ['tanoi', /at most \$(.*)\$ moves/],
  ]) {
    it(`keeps the ${id} statement's promise about the size of the test data`, () => {
      const statement = fs.readFileSync(
        inProject('src/problems', id, 'package/statement.tex'),
        'utf8',
      );
      const most = BigInt(promise.exec(statement)[1].replace('\\,', ''));
      const judging = judgingOf(id);
      for (const seed of [1, 2, 3]) {
        for (const test of suiteOf(judging)) {
          // An answer for each case, or the fewest moves.
          const { lines } = new Analysis(judging.problem, testInput(judging, test, seed)).output();
          assert.ok(lines <= most, `${test.name}, seed ${seed}`);
        }
      }
    });
  }

  it('says what Gradescope must allow a program that uses all its limits', () => {
    const limits = { seconds: 10, memoryMiB: 2048 };
    const settingsFor = (length) => settingsInWords({ problem: {}, tests: { length }, limits });
    assert.match(settingsFor(60), /2 CPUs with 3 GB of memory, and a timeout of 20 minutes\.$/);
    assert.match(settingsFor(300), /40 minutes\. .* too short for 300 tests of 10 s/);
  });

  for (const [kind, own] of Object.entries({
    'plain folder': ['1.ans', '1.in', 'reference.py', 'wrong/a.py'],
    package: [
      'data/sample/1.ans',
      'data/sample/1.in',
      'problem.yaml',
      'submissions/accepted/a.py',
      'submissions/mixed/a.py',
      'submissions/slow/a.py',
      'submissions/submissions.yaml',
    ],
  })) {
    it(`takes along only the assignment's own files from a ${kind}`, () => {
      const others = ['grades.csv', 'class.zip', 'marks/marks.csv', 'late/made-up/a.py'];
      for (const name of [...own, ...others])
        folder.write(
          `week/${name}`,
          { '.py': 'print(1)\n', '.yaml': name === 'problem.yaml' ? '' : 'slow: {}' }[
            path.extname(name)
          ] ?? '1\n',
        );
      assertEnds(stepwise('export week week/upload'), 2, /would become part of the assignment/);
      assertEnds(stepwise('export week upload --format gradescope'), 0, /timeout of/);
      const names = Object.keys(unzipSync(fs.readFileSync(at('upload/autograder.zip'))));
      assert.deepEqual(
        names.filter((name) => name.startsWith('assignment/')).sort(),
        own.map((name) => `assignment/week/${name}`),
      );
    });
  }

  it('makes the random tests from a fresh seed each time', () => {
    for (const name of ['one', 'two'])
      assertEnds(stepwise(`export peg ${name}`), 0, /use seed \d+/);
    const random = (name) => read(name, 'data/secret/easy/06-random.in');
    assert.notEqual(random('one'), random('two'));
  });

  describe('the folder', () => {
    it('may be the empty working folder, and a name that Kattis refuses is pointed out', () => {
      assertEnds(stepwise('export peg .'), 0, /Rename "задание.* only a-z and 0-9/);
      assert.deepEqual(entries(), [
        'data',
        'input_validators',
        'problem.yaml',
        'problem_statement',
      ]);
    });

    it('is refused if it holds anything, or is a file', () => {
      folder.write('peg/.notes', 'mine');
      assertEnds(stepwise('export peg peg'), 2, /peg already holds "\.notes"/);
      assertEnds(stepwise('export peg peg/.notes'), 2, /\.notes: not a directory/);
      for (const here of ['', 'missing/..']) {
        assertEnds(stepwise(`export peg ${here}`), 2, /already holds "peg"/);
      }
      assert.deepEqual([entries('peg'), read('peg/.notes')], [['.notes'], 'mine']);
    });

    function* filesWith(midway) {
      yield { name: 'data/sample/1.in', content: 'ours' };
      midway();
      yield { name: 'problem.yaml', content: 'ours' };
    }
    const { signal } = new AbortController();

    it('is taken back, with its new parents, when a write fails halfway', async () => {
      function* failing() {
        yield Buffer.from('half');
        throw new Error('made-up failure');
      }
      const files = [...filesWith(() => {}), { name: 'data/1.ans', content: failing() }];
      await assert.rejects(writeNewFolder(at('new/peg'), files, signal), /made-up failure/);
      assert.deepEqual(entries(), []);
    });

    it('stays, empty, if it was there before a cancelled export', async () => {
      const controller = new AbortController();
      const files = filesWith(() => controller.abort());
      await assert.rejects(writeNewFolder(folder.path, files, controller.signal), /abort/);
      assert.deepEqual(entries(), []);
    });

    it('keeps what someone else puts there meanwhile', async () => {
      const files = filesWith(() => folder.write('peg/problem.yaml', 'theirs'));
      await assert.rejects(writeNewFolder(at('peg'), files, signal), { code: 'EEXIST' });
      assert.deepEqual([entries('peg'), read('peg/problem.yaml')], [['problem.yaml'], 'theirs']);
    });
  });

  describe('--solution', () => {
    before(function () {
      needCompilerFor(this, 'tanoi.py');
    });

    it('includes an accepted program, as the format wants a file', () => {
      const source = sourceOf('tanoi.py');
      folder.write('решение.PY', `\ufeff${source.trimEnd().replaceAll('\n', '\r\n')}`);
      assertEnds(stepwise('export tanoi tanoi --solution решение.PY'), 0, /passed all 14 tests/);
      assert.deepEqual(entries('tanoi/submissions/accepted'), ['tanoi.py']);
      assert.equal(read('tanoi/submissions/accepted/tanoi.py'), source);
    });

    it('names a Java file after its class', async () => {
      const file = folder.write('peg.java', sourceOf('peg.java', ['class peg', 'class Main']));
      assert.equal((await readSolution(file, 'peg')).name, 'Main.java');
    });

    it('turns down a right Java program in a package, which Kattis could not start', async function () {
      needCompilerFor(this, 'laptops.java');
      const file = folder.write('laptops.java', sourceOf('laptops.java'));
      const report = await judgeFile(file, {
        submittedAs: (await readSolution(file, 'laptops')).name,
        tests: builtIn('sample'),
        explains: false,
      });
      assert.match(objectionTo(report), /could not start it/);
    });

    it('judges a program for the easy data on the hard data too, and writes nothing', () => {
      const onlyEasy = [
        '    print(len(plugs)',
        '    assert len(plugs) < 500\n    print(len(plugs)',
      ];
      folder.write('laptopsE.py', sourceOf('laptops.py', onlyEasy));
      const result = stepwise('export laptops new/laptops --solution laptopsE.py');
      assertEnds(result, 1, /lopsided +runtime error[^]*No package was written/);
      assert.deepEqual(entries(), ['laptopsE.py']);
    });

    it('does not forgive the slowness that a test only warns of', () => {
      const tests = [
        { name: 'sample', verdict: 'accepted' },
        { name: 'most-types', verdict: 'skipped' },
      ];
      assert.match(
        objectionTo({ verdict: 'accepted', tests, warnings: [] }),
        /too slow on most-types$/,
      );
    });

    it('refuses a file that is missing, is no program, or changes while it is judged', () => {
      assertEnds(stepwise('export peg peg --solution peg.py'), 2, /peg\.py: no such file/);
      assertEnds(stepwise('export peg peg --solution peg.pdf'), 2, /must end in \.cpp/);
      const edit = `open(${JSON.stringify(at('a.py'))}, "a").write("#")\n`;
      for (const name of ['1.in', '1.ans']) folder.write(`one/${name}`, '1\n');
      folder.write('a.py', `print(1)\n${edit}`);
      assertEnds(stepwise('export one new --solution a.py'), 2, /changed while/);
      assert.deepEqual(entries(), ['a.py', 'one']);
    });

    it('leaves nothing after Ctrl-C', async function () {
      if (process.platform === 'win32') this.skip();
      const program = folder.write('peg.py', spawner(at('notes')));
      const child = spawn(process.execPath, [
        cli,
        'export',
        'peg',
        at('peg'),
        '--solution',
        program,
      ]);
      await whenStarted(at('notes'));
      child.kill('SIGINT');
      assert.deepEqual(await once(child, 'exit'), [130, null]);
      await assertNothingLeft(at('notes'));
      assert.deepEqual(entries(), ['notes', 'peg.py']);
    });
  });
});
