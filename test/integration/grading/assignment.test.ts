// Marking and exporting an assignment on disk. The assignment and its students are made up.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { parse } from 'yaml';
import { needTools } from '../../programs/compilers';
import { LARGEST, largestWith, NEGATIVE, useMarking } from './support';

describe('an assignment on disk', function () {
  this.timeout(180_000);
  const { folder, inFolder, read, rows, textOf, hand, mark, stepwise } = useMarking();

  beforeEach(function () {
    needTools(this, ['bwrap', 'python3']);
    hand(LARGEST, 'largest');
  });

  it('is marked by its tests alone, and a suggested test then catches what they missed', async () => {
    hand(NEGATIVE, 'largest');
    hand({
      'a/main.py': largestWith('max(xs)'),
      'b/main.py': 'print(',
      'c/main.py': largestWith('max(xs + [0])'),
    });
    assert.match(
      await mark('class --problem largest --search 0.2'),
      /1 program, which 1 test in out.suggested-tests would catch/,
    );
    assert.deepEqual(rows(), ['a,a,1,1,no', 'b,b,0,0,no', 'c,c,1,1,no']);
    assert.match(textOf('feedback/c.html'), /smallest failing input/);
    assert.match(read('feedback/c.html'), /<iframe[^]*max\(xs \+ \[0\]\)[^]*<\/iframe>/);
    assert.doesNotMatch(read('feedback/a.html'), /<iframe/);
    assert.doesNotMatch(textOf('feedback/c.html'), /987|tricky/);
    assert.match(textOf('report.html'), /Passed, but wrong 1 program/);

    fs.cpSync(inFolder('out/suggested-tests/largest'), inFolder('largest/secret'), {
      recursive: true,
    });
    assert.match(
      await mark('class --search 0.2'),
      /This took 2 test runs[^]*c: 1 → 0.*It fails secret\/found-/,
    );
    assert.ok(!fs.existsSync(inFolder('out/suggested-tests')));
  });

  it("never takes a student's files for a test", async () => {
    const work = {
      'a/main.py': largestWith('max(xs)'),
      'b/input.txt': '1\n1\n',
      'b/output.txt': '9',
    };
    hand(work, 'largest/late');
    hand(work, 'largest/tests-done');
    assert.match(await mark('largest/tests-done --problem largest --search 0'), /: 2 tests, /);
    assert.deepEqual(rows(), ['a,a,1,1,no', 'b,b,0,0,no']);
    assert.match(await mark('largest/late'), /: 2 tests, /);
  });

  it('takes one --problem for each task, and runs its programs in the sandbox', async () => {
    const planted = inFolder('planted');
    hand(
      {
        '1.in': '2 3\n',
        'reference.py': `try: open(${JSON.stringify(planted)}, "w")\nexcept OSError: print(5)`,
      },
      'sum-2',
    );
    hand({ 'a/q1.py': largestWith('max(xs)'), 'a/Sum2.py': 'print(5)' });
    await mark('class --problem largest --problem sum-2 --marks sum-2=3 --search 0');
    assert.equal(
      read('marks.csv'),
      '\ufeffid,student,sum-2,largest,total,late\r\na,a,3,1,4,no\r\n',
    );
    assert.ok(!fs.existsSync(planted));
    await mark('class --marks sum-2=1,largest=5 --search 0');
    assert.deepEqual(rows(), ['a,a,1,5,6,no']);
  });

  it('says when its only tests are those that the students have', async () => {
    fs.rmSync(inFolder('largest/secret'), { recursive: true });
    hand({ 'a/main.py': 'print(3)' });
    assert.match(await mark('class --problem largest --search 0'), /largest has only samples/);
  });

  it("leaves a task unmarked where the assignment's checker fails", async () => {
    hand({ 'checker.py': 'exit(1)' }, 'largest');
    hand({ 'a/main.py': largestWith('max(xs)') });
    assert.match(await mark('class --problem largest', { status: 1 }), /1 task: .*checker\.py/);
  });

  it('accuses nobody under a format that is only drafted', async () => {
    fs.rmSync(inFolder('largest/input.ctd'));
    stepwise('init largest');
    hand({ 'a/main.py': largestWith('max(xs[1:3])'), 'b/main.py': 'print(0)' });
    const said = await mark('class --problem largest');
    assert.match(said, /still has guesses/);
    assert.doesNotMatch(said, /Passed, but wrong/);
    assert.match(textOf('feedback/b.html'), /Input 3 1 2 3 /);
  });

  it('is exported as a package that verifies, and that package as it is', () => {
    hand(
      { 'wrong/last.py': largestWith('xs[-1]'), 'problem.yaml': 'limits: {time_limit: 2}' },
      'largest',
    );
    assert.match(stepwise('export largest one'), /with 1 sample and 1 secret test/);
    const filesIn = (name) =>
      fs
        .readdirSync(inFolder(name), { recursive: true })
        .filter((file) => file.includes('.'))
        .sort();
    assert.deepEqual(filesIn('one'), [
      '.timelimit',
      'data/sample/1-1.ans',
      'data/sample/1-1.in',
      'data/secret/2-tricky.ans',
      'data/secret/2-tricky.in',
      'input_validators/input.ctd',
      'problem.yaml',
      'problem_statement/problem.en.tex',
      'submissions/accepted/reference.py',
      'submissions/wrong_answer/last.py',
    ]);
    assert.equal(
      parse(fs.readFileSync(inFolder('one/problem.yaml'), 'utf8')).validator_flags,
      'case_sensitive',
    );
    stepwise('verify one');
    folder.write('one/submissions/too_slow/a.py', 'print(1)');
    stepwise('export one two');
    assert.deepEqual(filesIn('two'), filesIn('one'));
  });

  for (const [compare, right, wrong] of [
    ['lines', ' B 1  \na 2\n\n', 'B 1\na 2\n'],
    ['exact', ' B 1\na 2\n', ' B 1\na 2'],
    ['numbers', 'x=1.0, y=2', '2 1'],
    ['[any-order, ignore-case]', 'A 2\nb 1', 'a 1\nb 2'],
  ])
    it(`is exported with "compare: ${compare}" in force`, () => {
      hand({ '1.in': '1\n', '1.ans': ' B 1\na 2\n', 'problem.yaml': `compare: ${compare}` }, 'own');
      stepwise('export own one');
      const { validation, validator_flags } = parse(
        fs.readFileSync(inFolder('one/problem.yaml'), 'utf8'),
      );
      const words = [
        'one/output_validators/compare/compare.py',
        'own/1.in',
        'own/1.ans',
        '.',
        ...validator_flags.split(' '),
      ];
      const statusFor = (input) => spawnSync('python3', words, { cwd: folder.path, input }).status;
      assert.deepEqual([validation, statusFor(right), statusFor(wrong)], ['custom', 42, 43]);
    });
});
