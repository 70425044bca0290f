import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { compareOutput } from '../../../src/judge/assignment/compare';
import { readLayout } from '../../../src/judge/assignment/layout';
import { scoreOf } from '../../../src/judge/assignment/settings';
import { ProblemFault } from '../../../src/judge/problem';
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

  it('takes neither the answer of a test with a like name, nor a compiled program', () => {
    const names = ['a.in', 'point_in.ans', 'point_in.in', 'point_out.ans', 'point_out.in'];
    const files = { ...Object.fromEntries(names.map((name) => [name, ''])), 'a.out': '\x7fELF' };
    assert.deepEqual(pairsOf(layoutOf(files)), [
      'a.in ',
      'point_in.in point_in.ans',
      'point_out.in point_out.ans',
    ]);
  });

  it('prefers an expected answer to what some program printed', () => {
    const files = { '1.in': '', '1.out': '', '1.expected.txt': '' };
    assert.deepEqual(pairsOf(layoutOf(files)), ['1.in 1.expected.txt']);
  });

  it("takes no tests from a class's work, its marks, or another assignment", () => {
    const foreign = [
      ...['marks/.stepwise-files', 'marks/a/1.in'],
      ...['submissions/a/input.txt', 'submissions/a/output.txt'],
      ...['kattis/problem.yaml', 'kattis/data/sample/1.in'],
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
    const partsOf = ({ isPackage, tests, submissions }) => [
      isPackage,
      tests.length,
      submissions.length,
    ];
    assert.deepEqual(partsOf(layoutOf({ 'problem.yaml': '', 'data/1.in': '' })), [false, 1, 0]);
    assert.deepEqual(partsOf(layoutOf(pack)), [false, 2, 0]);
    fs.rmSync(path.join(folder.path, 'data/1.in'));
    assert.deepEqual(partsOf(layoutOf({})), [true, 1, 0]);
    const files = { 'reference.py': '', 'submissions/made-up/a.py': '' };
    assert.deepEqual(partsOf(layoutOf(files)), [false, 1, 1]);
  });

  it('makes only samples public, and runs them first', () => {
    const { tests } = layoutOf({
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
        'a secret true',
        'big/9 big true',
        'big/10 big true',
        'resample secret true',
        'secret/like-sample secret true',
      ],
    );
  });

  it('may be a zip, which cannot write outside its folder', () => {
    const entries = { 'week/1.in': '1', 'week/1.ans': '1', '../escaped.in': '' };
    const zip = folder.write(
      'week 3.zip',
      zipSync(
        Object.fromEntries(Object.entries(entries).map(([name, text]) => [name, strToU8(text)])),
      ),
    );
    const layout = readLayout(zip, {}, path.join(folder.path, 'scratch'));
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
      return passing.map((pattern) =>
        scoreOf(
          path.join(folder.path, 'data'),
          layout.settings,
          layout.tests.map(({ name }) => name),
          (name) => pattern.test(name),
        ),
      );
    };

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

describe('the default comparison', () => {
  for (const [output, answer, flags, expected] of [
    ['yes  1\r\n2', 'YES 1 2\n', '', 'accepted: The output is right.'],
    [
      'yes',
      'YES',
      'case_sensitive',
      'wrong answer: Line 1: expected "YES", got "yes". Capital letters matter.',
    ],
    ['1\n3\n', '1\n2\n', '', 'wrong answer: Line 2: expected 2, got 3.'],
    ['1.0', '1', '', 'wrong answer: Line 1: expected 1, got 1.0.'],
    ['', '1', '', 'wrong answer: Expected 1, but the output is empty.'],
    ['1 2', '1', '', 'wrong answer: Line 1: the output goes on after the answer, with 2.'],
    ['1  2\n', '1 2\n', 'space_change_sensitive', 'wrong layout'],
    ['Enter n: The sum is 7', '7', '', 'wrong layout'],
    ['1.0005e3', '1000', 'float_relative_tolerance 1e-3', 'accepted'],
    ['1000.5', '1000', 'float_absolute_tolerance 1e-3', 'wrong answer'],
    ['0.0005', '0', 'float_tolerance 1e-3', 'accepted'],
    ['0.0005', '0', 'float_relative_tolerance 1e-3', 'wrong answer'],
    ['nan', '0', 'float_tolerance 1', 'wrong answer'],
  ]) {
    it(`of ${JSON.stringify(output)} with ${JSON.stringify(answer)} ${flags}`, () => {
      const { verdict, message } = compareOutput(output, answer, flags.split(' ').filter(Boolean));
      assert.equal(expected.includes(':') ? `${verdict}: ${message}` : verdict, expected);
    });
  }

  it("takes a flag that it does not know for the assignment's fault", () =>
    assert.throws(() => compareOutput('', '', ['float_tolerance', 'tiny']), ProblemFault));
});
