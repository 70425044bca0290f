// Marking and exporting an assignment on disk. The assignment and its students are made up.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { parse } from 'yaml';
import { needTools } from '../../programs/compilers';
import { inProject } from '../../support/paths';
import { LARGEST, largestWith, useMarking } from './support';

describe('an assignment on disk', function () {
  this.timeout(180_000);
  const { folder, inFolder, read, rows, textOf, hand, mark } = useMarking();
  const stepwise = (line) =>
    execFileSync(process.execPath, [inProject('dist', 'cli.js'), ...line.split(' ')], {
      cwd: folder.path,
      encoding: 'utf8',
    });

  beforeEach(function () {
    needTools(this, ['bwrap', 'python3']);
    hand(LARGEST, 'largest');
  });

  it('is marked by its tests alone, and a suggested test then catches what they missed', async () => {
    hand({
      'a/main.py': largestWith('max(xs)'),
      'b/main.py': 'print(',
      'c/main.py': largestWith('max(xs + [0])'),
    });
    assert.match(
      await mark('class --problem largest --search 4'),
      /1 program, which 1 test in out.suggested-tests would catch/,
    );
    assert.deepEqual(rows(), ['a,a,1,1,no', 'b,b,0,0,no', 'c,c,1,1,no']);
    assert.match(textOf('feedback/c.html'), /smallest failing input/);
    assert.doesNotMatch(textOf('feedback/c.html'), /987|tricky/);
    assert.match(textOf('report.html'), /Passed, but wrong 1 program/);

    fs.cpSync(inFolder('out/suggested-tests/largest'), inFolder('largest/secret'), {
      recursive: true,
    });
    assert.match(
      await mark('class --search 4'),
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
    hand(work, 'largest/submissions');
    await mark('largest/submissions --problem largest --search 0');
    assert.deepEqual(rows(), ['a,a,1,1,no', 'b,b,0,0,no']);
    hand(work, 'largest/class');
    assert.match(
      await mark('largest/class --problem largest', { status: 2 }),
      /inside the assignment, where .*input\.txt would count as a test/,
    );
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
    stepwise('export one two');
    assert.deepEqual(filesIn('two'), filesIn('one'));
  });
});
