import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { openLayout, readLayout } from '../../../src/judge/assignment/layout';
import { PackageScoring } from '../../../src/judge/assignment/scoring';
import { useFolder } from '../../integration/judge/support';

describe("an assignment's folder", () => {
  const folder = useFolder();
  const layoutOf = (files) => {
    for (const [name, text] of Object.entries(files)) folder.write(name, text);
    return readLayout(folder.path);
  };
  const pairsOf = ({ tests, folder: root }) =>
    tests.map(({ input, answer }) =>
      [input, answer].map((file) => file && path.relative(root, file)).join(' '),
    );
  const pack = { 'problem.yaml': '', 'data/sample/1.in': '', 'data/sample/1.ans': '' };

  for (const pair of [
    '1.in 1.ans',
    'a/b.in a/b.out',
    '1.in 1.in.out',
    'input1.txt output1.txt',
    'in/1.txt out/1.txt',
    'input/input00.txt output/output00.txt',
    'T1_Input.TXT T1_expected.txt',
    'inside.in inside.ans',
    'A.INP A.OUT',
    '01 01.a',
    '1.dat 1.ans',
    '1.in 1.sol',
    'sum.in.1 sum.out.1',
    '1.in 1.cor',
    '1.in 1.in.cor',
    'case1.txt case1_expected.txt',
    'inputs/1.txt expected_output/1.txt',
    'a.small.in a.small.ans',
    'board.peg board.peg.out',
    'tests/1.in expected/1.out',
    'Inputs/case_1.txt ExpectedOutputs/case_1.txt',
    'I.1 O.1',
  ]) {
    it(`pairs ${pair}`, () => {
      const files = [
        ...pair.split(' '),
        'README.txt',
        'Makefile.in',
        'main.py',
        'notes in brief.txt',
      ];
      assert.deepEqual(pairsOf(layoutOf(Object.fromEntries(files.map((name) => [name, ''])))), [
        pair,
      ]);
    });
  }

  it('takes no output in a folder of another name for an answer, and says so', () => {
    const { tests, remarks } = layoutOf({ 'tests/1.in': '', 'mine/1.out': '' });
    assert.deepEqual(
      tests.map(({ answer }) => answer),
      [undefined],
    );
    assert.match(remarks.join(), /mine\/1\.out/);
  });

  it('takes neither the answer of a test with a like name, nor a compiled program', () => {
    const names = ['a.in', 'point_in.ans', 'point_in.in', 'point_out.ans', 'point_out.in'];
    const files = { ...Object.fromEntries(names.map((name) => [name, ''])), 'a.out': '\x7fELF' };
    assert.deepEqual(pairsOf(layoutOf(files)), [
      'a.in ',
      'point_in.in point_in.ans',
      'point_out.in point_out.ans',
    ]);
  });

  for (const answer of ['1.expected.txt', '1.exp', '1.sol', '1.ok', '1.a', '1.ans']) {
    it(`prefers ${answer} to what some program printed`, () => {
      const layout = layoutOf({
        '1.in': '',
        '1.out': 'left over',
        [answer]: '7',
        'output.txt': '',
      });
      assert.deepEqual([pairsOf(layout), layout.remarks], [[`1.in ${answer}`], []]);
    });
  }

  it('does not choose between two answers that differ', () =>
    assert.throws(() => layoutOf({ '1.in': '', '1.out': '1', '1.right': '2' }), /either could be/));

  it('names an answer that has no input', () => {
    const { remarks } = layoutOf({
      '1.in': '',
      '1.out': '',
      '2.inn': '',
      '3.out': '',
      'x.ans': '',
    });
    assert.deepEqual(
      remarks.map((remark) => remark.split(' ')[0]),
      ['3.out', 'x.ans'],
    );
  });

  it('takes a brute force for the reference, where there is no other', () => {
    const namesOf = ({ examples }) => examples.map(({ name }) => name);
    assert.deepEqual(namesOf(layoutOf({ 'brute.py': '', 'main.py': '' })), ['brute.py']);
    assert.deepEqual(namesOf(layoutOf({ 'reference.c': '' })), ['reference.c']);
  });

  it("reads DOMjudge's time limit", () => {
    const secondsOf = (files) => layoutOf({ ...pack, ...files }).settings.limits.seconds;
    assert.equal(secondsOf({ 'domjudge-problem.ini': "name = A\r\ntimelimit='2.5'\r\n" }), 2.5);
    assert.equal(secondsOf({ '.timelimit': '\ufeff3\n' }), 3);
  });

  it("takes no tests from a class's work, its marks, or another assignment", () => {
    const foreign = [
      ...['marks/.stepwise-files', 'marks/a/1.in'],
      ...['submissions/a/input.txt', 'submissions/a/output.txt'],
      ...['kattis/problem.yaml', 'kattis/data/sample/1.in'],
      ...['late/a/1.in', 'extra/b/main.py', 'extra/b/input.txt', 'extra/b/output.txt'],
      ...['next/input.ctd', 'next/sample1.in'],
    ];
    const own = ['big/input.ctd', 'big/1.in', 'tests/input.ctd', 'tests/sample1.in'];
    const files = Object.fromEntries([...own, ...foreign].map((name) => [name, '']));
    assert.deepEqual(pairsOf(layoutOf(files)), ['tests/sample1.in ', 'big/1.in ']);
  });

  it('keeps the tests in a folder that a package would not have', () => {
    const noTests = { 'data/gen.py': '', 'data/invalid_input/1.in': '' };
    assert.ok(layoutOf({ ...pack, ...noTests }).isPackage);
    fs.rmSync(path.join(folder.path, 'data/invalid_input'), { recursive: true });
    const { isPackage, tests } = layoutOf({ 'data/hidden/2.in': '' });
    assert.deepEqual([isPackage, tests.length], [false, 2]);
  });

  it('is no package for having a problem.yaml and a data folder', () => {
    const partsOf = ({ isPackage, tests, examples }) => [isPackage, tests.length, examples.length];
    assert.deepEqual(partsOf(layoutOf({ 'problem.yaml': '', 'data/1.in': '' })), [false, 1, 0]);
    assert.deepEqual(partsOf(layoutOf(pack)), [false, 2, 0]);
    fs.rmSync(path.join(folder.path, 'data/1.in'));
    assert.deepEqual(partsOf(layoutOf({})), [true, 1, 0]);
    const files = { 'reference.py': '', 'submissions/made-up/a.py': '' };
    assert.deepEqual(partsOf(layoutOf(files)), [false, 1, 1]);
  });

  it('makes only samples public, and runs them first', () => {
    const { tests } = layoutOf({
      '07-large-random-sample.in': '',
      'a.in': '',
      'big/10.in': '',
      'big/9.in': '',
      'sample/1.in': '',
      'sample2.in': '',
      'resample.in': '',
      'secret/like-sample.in': '',
    });
    assert.deepEqual(
      tests.map(({ name, group, isPrivate }) => `${name} ${group} ${isPrivate}`),
      [
        'sample/1 sample false',
        'sample2 sample false',
        '07-large-random-sample secret true',
        'a secret true',
        'big/9 big true',
        'big/10 big true',
        'resample secret true',
        'secret/like-sample secret true',
      ],
    );
  });

  it('may be a zip', async () => {
    const entries = { 'week/1.in': '1', 'week/1.ans': '1' };
    const zip = folder.write(
      'week 3.zip',
      zipSync(
        Object.fromEntries(Object.entries(entries).map(([name, text]) => [name, strToU8(text)])),
      ),
    );
    const layout = await openLayout(zip, path.join(folder.path, 'scratch'));
    assert.deepEqual([layout.id, pairsOf(layout)], ['week 3', ['1.in 1.ans']]);
    assert.deepEqual(pairsOf(readLayout(folder.path)), ['scratch/week/1.in scratch/week/1.ans']);
  });

  for (const [files, message] of [
    [
      { 'problem.yaml': 'name: A\nvalidation: custom interactive' },
      /problem\.yaml: This problem is interactive/,
    ],
    [
      { 'problem.yaml': 'problem_format_version: 2025-09\ntype: [scoring, multi-pass]' },
      /is multi-pass/,
    ],
    [
      { 'problem.yaml': 'name: A\nlimits:\n  memory: lots' },
      /problem\.yaml:3: limits\.memory must be a number/,
    ],
    [{ 'problem.yaml': 'name: A\nlimits: [1\nsource: B' }, /problem\.yaml:3: /],
    [{ 'problem.yaml': 'validation: custom' }, /asks for an output validator/],
    [{ 'problem.yaml': 'name: A\nlimit:\n  memory: 1' }, /limit is not a known key\. Write limits/],
    [{ 'problem.yaml': 'limits: {timelimit: 1}' }, /Write time_limit/],
    [{ 'problem.yaml': 'compare: line' }, /:1: compare must be words, lines/],
    [{ 'problem.yaml': 'name: *star' }, /:1: A value that starts with \* must be in quotes/],
    [
      { 'problem.yaml': '```yaml\nlimits:\n\u00a0\u00a0memory:\u00a0lots\n```' },
      /:3: limits\.memory must be a number/,
    ],
    [{ 'domjudge-problem.ini': 'special_run = run' }, /is interactive/],
    [{ 'domjudge-problem.ini': 'special_compare = float' }, /special_compare names a script/],
    [{ 'data/secret/7.in': '' }, /7\.in has no answer/],
  ]) {
    it(`is refused with ${message}`, () =>
      assert.throws(() => layoutOf({ ...pack, ...files }), message));
  }

  describe('that is a scored package', () => {
    const tests = ['secret/a/1', 'secret/a/2', 'secret/b/1', 'secret/b/2'];
    const scoresOf = (files, ...passing) => {
      const layout = layoutOf({
        ...pack,
        ...Object.fromEntries(
          tests.flatMap((name) => [
            [`data/${name}.in`, ''],
            [`data/${name}.ans`, ''],
          ]),
        ),
        ...files,
      });
      const names = layout.tests.map(({ name }) => name);
      const scoring = new PackageScoring(path.join(folder.path, 'data'), layout.settings, names);
      return passing.map((pattern) =>
        scoring.score((name) => (pattern.test(name) ? share : undefined)),
      );
    };
    let share;
    beforeEach(() => (share = 1));

    it("takes a checker's partial scores, and a score with no bound", () => {
      const files = {
        'problem.yaml': 'problem_format_version: 2025-09\ntype: scoring\nconstants: {most: 40}',
        'data/secret/a/test_group.yaml': 'max_score: {{most}}\nscore_aggregation: min',
        'data/secret/b/test_group.yaml': 'max_score: unbounded\nscore_aggregation: sum',
      };
      share = 0.5;
      assert.deepEqual(scoresOf(files, /./, /a\//), [21, 20]);
    });

    it('scores by the legacy format', () => {
      const group = (score) => `on_reject: break\naccept_score: ${score}\ngrader_flags: min`;
      const files = {
        'data/testdata.yaml': 'on_reject: continue\ngrader_flags: ignore_sample',
        'data/secret/testdata.yaml': 'grader_flags: sum',
        'data/secret/a/testdata.yaml': group(30),
        'data/secret/b/testdata.yaml': group(70),
      };
      assert.deepEqual(scoresOf(files, /./, /b\/|a\/1/, /sample/), [100, 70, 0]);
    });

    it('scores by the format of 2025-09, and gives each group its flags', () => {
      const files = {
        'problem.yaml': 'problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 2.5}',
        'data/secret/a/test_group.yaml':
          'max_score: 40\noutput_validator_args: [float_tolerance, 0.1]',
        'data/secret/b/test_group.yaml':
          'max_score: 60\nscore_aggregation: sum\nrequire_pass: secret/a',
      };
      assert.deepEqual(scoresOf(files, /./, /a\/|b\/1/, /b\//), [100, 70, 0]);
      const layout = readLayout(folder.path);
      assert.deepEqual(
        [layout.settings.limits.seconds, layout.tests[1].checkerArgs, layout.tests[3].checkerArgs],
        [2.5, ['float_tolerance', '0.1'], []],
      );
    });
  });
});
