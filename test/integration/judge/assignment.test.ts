// The assignments here are made up for these tests.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { omitBy } from 'es-toolkit';
import { needCompilerFor } from '../../programs/compilers';
import { inProject } from '../../support/paths';
import { useFolder } from './support';

const READ = 'a, b, c = map(int, input().split())\n';
const LARGEST = {
  'input.ctd': 'REP(3, SPACE) INT(-10^12, 10^12, x) END NEWLINE\n',
  'reference.c':
    '#include <stdio.h>\nint main() { long long a, b, c; scanf("%lld %lld %lld", &a, &b, &c); if (b > a) a = b; printf("%lld\\n", c > a ? c : a); }',
  'sample1.in': '\ufeff1 3 2\r\n',
  'sample1.ans': '3',
};
const inC = (type, body) =>
  `#include <stdio.h>\nint main() { long long x, y, z; scanf("%lld %lld %lld", &x, &y, &z); ${type} a = x, b = y, c = z; printf("%lld\\n", (long long) (${body})); }`;
const RIGHT = 'a > b ? (a > c ? a : c) : b > c ? b : c';

const ending = ({ status, stdout, stderr }) => `${status} ${stderr}${stdout}`.trim();

describe('an assignment on disk', function () {
  this.timeout(120_000);
  const folder = useFolder();
  const write = (files) =>
    Object.entries(files).forEach(
      ([name, text]) => text !== undefined && folder.write(`week/${name}`, text),
    );
  const stepwise = (line, input) =>
    spawnSync(process.execPath, [inProject('dist', 'cli.js'), ...line.split(' ')], {
      ...{ cwd: folder.path, encoding: 'utf8', input },
      env: { ...process.env, XDG_CACHE_HOME: path.join(folder.path, 'cache') },
    });
  const judged = (name, source, options = '--search 60') => {
    folder.write(name, source);
    const { stdout, stderr, status } = stepwise(`test ${name} --problem week --json ${options}`);
    assert.ok(stdout, stderr);
    return { ...JSON.parse(stdout), status };
  };

  beforeEach(function () {
    for (const name of ['a.py', 'a.cpp']) needCompilerFor(this, name);
  });

  for (const [id, source, input] of [
    ['tie', inC('long long', 'a > b && a > c ? a : b > a && b > c ? b : c'), /^(\S+) \1 /],
    ['overflow', inC('int', RIGHT), /\d{10}/],
    ['precision', inC('float', RIGHT), /\d{8}/],
    ['zero', inC('long long', `b ? ${RIGHT} : -5`), /^0 0 0/],
  ]) {
    it(`finds, shrinks and names a fault that the tests miss: ${id}`, () => {
      write(LARGEST);
      const { problem, verdict, tests, counterexample, diagnosis, status } = judged(
        'main.c',
        source,
      );
      assert.deepEqual(
        [problem, verdict, status, tests[0].verdict, diagnosis?.id],
        ['week', 'wrong answer', 1, 'accepted', id],
      );
      assert.match(counterexample.input, input);
      assert.ok(counterexample.input.length < 20, counterexample.input);
    });
  }

  it('passes a right program, and searches only if it may', () => {
    write(LARGEST);
    folder.write('main.c', inC('long long', RIGHT));
    assert.match(
      stepwise('test main.c --problem week --search 1').stdout,
      /passed 1 test, and [\d,]+ generated inputs\./,
    );
    assert.equal(judged('main.c', inC('int', RIGHT), '--search 0').verdict, 'accepted');
  });

  it('gives the first comment of a known-wrong program that answers alike', () => {
    write({
      ...LARGEST,
      'wrong/second.c': `// Your program forgets the third number.\n${inC('long long', 'a > b ? a : b')}`,
    });
    const { diagnosis } = judged('main.c', inC('long long', 'b > a ? b : a'));
    assert.deepEqual(
      [diagnosis.id, diagnosis.message],
      ['known-wrong', 'Your program forgets the third number.'],
    );
    assert.match(diagnosis.evidence, /like second\.c on all \d+ inputs/);
  });

  it('finds a crash with no reference', () => {
    write({ ...LARGEST, 'reference.c': undefined });
    const { verdict, counterexample } = judged(
      'main.c',
      inC('volatile long long', `a ? (${RIGHT}) : 7 / a`),
    );
    assert.deepEqual([verdict, counterexample.input], ['runtime error', '0 0 0\n']);
  });

  it('says how many inputs it could not check, and goes on past a brute force that fails on large ones', () => {
    const reference = 'a = input().split()\nassert len(a) < 200\nprint(len(a))';
    const files = { 'sample.in': '5 6\n', 'sample.ans': '2\n', 'reference.py': reference };
    write({ ...files, 'generator.py': 'print(*[12345] * 300)' });
    const { verdict, warnings, searched, unchecked } = judged('main.py', 'print(2)', '--search 1');
    assert.deepEqual([verdict, warnings, unchecked], ['accepted', [], searched]);
    assert.ok(searched > 0);
  });

  it('stops looking where it has nothing to make inputs from, whatever the name of the program', () => {
    write({ 'sample.in': '1\n', 'sample.ans': '2\n', 'problem.yaml': '', 'peg.py': 'print(2)' });
    const { status, stdout } = stepwise('test week/peg.py --keep-looking');
    assert.match(stdout, /passed 1 test[^]*no format or generator/);
    assert.equal(status, 0);
  });

  it('compares a new input as it does the secret tests, where the samples are stricter', () => {
    write({
      'problem.yaml': '',
      'input_validators/n.ctd': 'INT(1, 9) NEWLINE',
      'data/secret/testdata.yaml': 'output_validator_flags: float_tolerance 0.01',
      ...{ 'data/sample/1.in': '3\n', 'data/sample/1.ans': '1.0\n' },
      ...{ 'data/secret/1.in': '1\n', 'data/secret/1.ans': '0.3333\n' },
      'submissions/accepted/a.py': 'print(int(input()) / 3)',
    });
    const { verdict, searched } = judged(
      'main.py',
      'print(round(int(input()) / 3, 3))',
      '--search 1',
    );
    assert.deepEqual([verdict, searched > 0], ['accepted', true]);
  });

  it('shows the smallest failing test as it is, where no input can be validated', () => {
    write({
      ...LARGEST,
      'input.ctd': undefined,
      'a.in': '100 200 300\n',
      'a.out': '300\n',
      'b.in': '10 20 30\n',
    });
    assert.equal(judged('main.c', inC('long long', 'b')).counterexample.input, '10 20 30\n');
  });

  for (const [title, files, message] of [
    [
      'references that disagree',
      { 'reference.py': `${READ}print(max(a, b, c, 0))`, 'reference.c': inC('long long', RIGHT) },
      /reference\.py disagrees with reference\.c/,
    ],
    [
      'a reference that crashes',
      {
        'reference.c': undefined,
        'reference.py': `${READ}assert min(a, b, c) >= 0\nprint(max(a, b, c))`,
      },
      /reference\.py ended with exit code 1\. AssertionError/,
    ],
    [
      'a generator that breaks the format',
      { 'generator.py': 'print(1, 2)' },
      /generator\.py prints an input that is not valid/,
    ],
    [
      'a format that cannot be met',
      {
        'input.ctd':
          'INT(1, 9, a) SPACE INT(1, 9, b) SPACE INT(1, 9, c) SET(d = a)\nASSERT(d > 9) NEWLINE',
      },
      /input\.ctd:2: No input was found/,
    ],
  ]) {
    it(`does not blame the student for ${title}`, () => {
      write({ ...LARGEST, ...files });
      const { verdict, warnings } = judged(
        'main.c',
        inC('long long', title.includes('disagree') ? `(a = ${RIGHT}) > 0 ? a : 0` : RIGHT),
      );
      const ids = [...new Set(warnings.map(({ id }) => id))];
      assert.deepEqual([verdict, ids], ['accepted', ['assignment']]);
      assert.match(warnings.at(-1).message, message);
    });
  }

  const NARROW = {
    'reference.c':
      '#include <stdio.h>\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a * b % 1000); }',
    'reference.cs':
      'class R { static void Main() { var w = System.Console.ReadLine().Split(); System.Console.WriteLine(int.Parse(w[0]) * int.Parse(w[1]) % 1000); } }',
    'reference.java':
      'class R { public static void main(String[] x) { var in = new java.util.Scanner(System.in); int a = in.nextInt(); a *= in.nextInt(); System.out.println(a % 1000); } }',
  };
  for (const [name, reference] of Object.entries(NARROW)) {
    it(`does not blame the student for an overflow in ${name}, and has it verified`, function () {
      needCompilerFor(this, name);
      write({
        'input.ctd': 'INT(1, 10^9) SPACE INT(1, 10^9) NEWLINE',
        'sample.in': '2 3\n',
        'sample.ans': '6\n',
        [name]: reference,
      });
      const { verdict, warnings } = judged(
        'main.py',
        'a, b = map(int, input().split())\nprint(a * b % 1000)',
        '--search 2',
      );
      assert.equal(verdict, 'accepted');
      assert.match(warnings[0].message, /reference\.\w+ cannot be trusted.*line [12] .*overflow/);
      assert.match(stepwise('verify week').stdout, /fault .*cannot be trusted/);
    });
  }

  it("takes no difference in a float reference's last digits for evidence", () => {
    const cube = (type, format) =>
      `#include <stdio.h>\nint main() { ${type} x; scanf("${format}", &x); printf("x = %.2f,\\n", x * x / 7); }`;
    write({
      'input.ctd': 'INT(1, 9999) NEWLINE',
      'sample.in': '7\n',
      'sample.ans': 'x = 7.00,\n',
      'reference.c': cube('float', '%f'),
    });
    assert.equal(judged('main.c', cube('double', '%lf'), '--search 1').verdict, 'accepted');
  });

  it('holds a program to a drawing, says so, and shows the spaces', () => {
    write({ 'sample.in': '3\n', 'sample.ans': '  *\n ***\n*****\n' });
    folder.write('main.py', 'print("*\\n***\\n*****")');
    assert.match(
      stepwise('test main.py --problem week').stdout,
      /wrong layout[^]*A right output:\n {4}··\*↵/,
    );
    assert.match(stepwise('init week').stdout, /line by line.*layout is part of the task/);
    write({ 'problem.yaml': 'compare: words' });
    assert.equal(judged('main.py', 'print("* *** *****")', '--search 0').verdict, 'accepted');
  });

  it('gives a test as it was written, and warns of other line breaks', () => {
    const reference = 'import sys\nprint(len(sys.stdin.read()), 0, sep="\\n")';
    write({
      'sample1.in': 'ab',
      'sample1.ans': '2\n0',
      '2.in': 'abc',
      '2.ans': '3\n0',
      'reference.py': reference,
      'input.ctd': 'REGEX("[a-z]{1,9}") NEWLINE',
    });
    const { verdict, warnings } = judged('main.py', 'print(len(input()), 0)', '--search 0.5');
    assert.deepEqual([verdict, warnings.map(({ id }) => id)], ['accepted', ['line-breaks']]);
    assert.equal(stepwise('verify week').status, 0);
  });

  it('says that a crash after the right answer is the fault', () => {
    write(LARGEST);
    folder.write('main.py', `${READ}print(max(a, b, c))\ninput()`);
    assert.match(
      stepwise('test main.py --problem week').stdout,
      /then crashed\. The crash is the fault.*EOFError/,
    );
  });

  it('gives no verdict with a test that it cannot read', () => {
    write({ ...LARGEST, '2.in': '1 2 3\n', '2.ans': Buffer.from('café', 'latin1') });
    folder.write('main.py', `${READ}print(max(a, b, c))`);
    const endings = () =>
      ['test main.py --problem week', 'verify week']
        .map((line) => stepwise(line))
        .map(({ status, stdout, stderr }) => `${status} ${stderr}${stdout}`)
        .join();
    assert.match(endings(), /^2 .*2\.ans is not UTF-8.*Windows-1252[^]*,1 fault/);
    fs.truncateSync(path.join(folder.path, 'week/2.ans'), 51 << 20);
    assert.match(endings(), /^2 .*2\.ans: .*50 MiB[^]*,1 fault/);
  });

  it('accuses nobody with a format that fits no test, and names a test that does not fit', () => {
    write({ ...LARGEST, 'reference.c': undefined, 'input.ctd': 'INT(1, 9) NEWLINE' });
    const { verdict, warnings } = judged('main.py', `${READ}print(max(a, b, c))`);
    assert.equal(verdict, 'accepted');
    assert.match(warnings[0].message, /The test sample1 does not fit input\.ctd\. Expected/);
  });

  it('does not say that a program never ends, when every sample has a large number', () => {
    write({ 'sample.in': '900000000000\n', 'sample.ans': '1\n' });
    const source = 'for _ in range(int(input())): pass\nprint(1)';
    const { verdict, diagnosis } = judged('main.py', source, '--time-limit 0.5');
    assert.deepEqual([verdict, diagnosis], ['time limit', null]);
  });

  it('is solved, validated, checked, generated and drafted', () => {
    write(LARGEST);
    assert.equal(ending(stepwise('solve - --problem week', '4  9 2')), '0 9');
    assert.match(
      ending(stepwise('validate - --problem week', '4 9\n')),
      /^1 .*:1:4: error: Expected a space, but the line ends/,
    );
    assert.equal(
      ending(stepwise('check week/sample1.in - --problem week', '2')),
      '1 wrong answer: Line 1: expected 3, got 2.',
    );
    assert.match(
      ending(stepwise('validate - --problem week', stepwise('generate week --preset hard').stdout)),
      /^0 .*: valid/,
    );
    assert.match(ending(stepwise('init week')), /^2 .*is there already/);
    fs.rmSync(path.join(folder.path, 'week/input.ctd'));
    assert.match(ending(stepwise('init week')), /^0 Wrote[^]*INT\(1, 10, x\) SPACE/);
    folder.write('main.c', inC('long long', 'a > b ? a : b'));
    assert.match(ending(stepwise('test main.c --problem week')), /^0 [^]*is this input allowed\?/);
  });

  it('is made from a handout, asks about a promise, and calls no other answer wrong', () => {
    const handout = (output) =>
      `A made-up handout.\nInput\nA line holds n (1 <= n <= 30). It is guaranteed that n is nice.\nOutput\n${output}\nExample\nInput\n4\nOutput\n4\n`;
    folder.write('one.txt', handout('Print n.'));
    folder.write('any.txt', handout('Print any multiple of n.'));
    folder.write('zero.py', 'n = int(input())\nprint(0 if n == 2 else n)');
    folder.write('double.py', 'print(2 * int(input()))');
    assert.match(ending(stepwise('init one --samples one.txt')), /^0 [^]*INT\(1, 30, n\)/);
    folder.write('one/reference.py', 'print(input())');
    const asked = stepwise('test zero.py --problem one --json --search 1');
    const { verdict, question } = JSON.parse(asked.stdout);
    assert.deepEqual([asked.status, verdict, question.input], [0, 'accepted', '2\n']);
    assert.match(question.guess, /n is nice/);

    assert.match(stepwise('init any --samples any.txt').stdout, /a checker is needed/);
    assert.match(
      ending(stepwise('test double.py --problem any --search 0')),
      /^0 [^]*has not been filled in/,
    );
    assert.match(ending(stepwise('export any pack')), /^2 [^]*cannot be marked or exported yet/);
  });

  describe('that is a problem package', () => {
    const pack = {
      'problem.yaml': 'validation: custom\nlimits: {time_multiplier: 1}\n',
      'data/sample/1.in': '2\n4 7\n',
      'data/sample/1.ans': '7\n',
      'data/secret/1.in': '6\n12 40 33 90 18 75\n',
      'data/secret/1.ans': '33\n',
      'input_validators/check.py':
        'n = int(input()); a = list(map(int, input().split()))\nassert len(a) == n and all(0 < x < 100 for x in a) and any(x % 2 for x in a)\nexit(42)',
      'input_validators/notes.md': '',
      'output_validators/odd/main.c':
        '#include "verdicts.h"\n#include <stdio.h>\nint main(int n, char** v) { int x, a; FILE* in = fopen(v[1], "r"); scanf("%d", &x); fscanf(in, "%d", &a);\nwhile (fscanf(in, "%d", &a) > 0) if (a == x && x % 2) return YES;\nfputs("That is no odd number of the list.", fopen("judgemessage.txt", "w")); return NO; }',
      'output_validators/odd/verdicts.h': 'enum { YES = 42, NO };',
      'submissions/accepted/a_old.py': 'print "Python 2"',
      'submissions/accepted/first.py':
        'input(); print([x for x in map(int, input().split()) if x % 2][0])',
      'submissions/accepted/last.py':
        'input(); print([x for x in map(int, input().split()) if x % 2][-1])',
      'submissions/wrong_answer/largest.py': 'input(); print(max(map(int, input().split())))',
      'submissions/time_limit_exceeded/loop.c': 'int main() { for (;;); }',
    };

    it('is shrunk under its own validator, and checked by its own checker', () => {
      write(pack);
      const { counterexample } = judged('main.py', pack['submissions/wrong_answer/largest.py']);
      assert.match(counterexample.input, /^2\n(1 2|2 1)\n$/);
    });

    it('is searched on past inputs that have no right answer, though its validator lets them by', () => {
      const reference = 'input(); print(max(input().split(), key=lambda x: int(x) % 2))';
      const checker = 'output_validators/odd/main.c';
      for (const own of ['', 'fscanf(fopen(v[2], "r"), "%d", &a); if (a % 2 == 0) return 1;']) {
        write({
          ...omitBy(pack, (_, name) => /^(submissions|input_validators)/.test(name)),
          'input_validators/a.ctd': 'INT(1, 9, n) NEWLINE REP(n, SPACE) INT(2, 99) END NEWLINE',
          'submissions/accepted/odd.py': reference,
          [checker]: pack[checker].replace('scanf("%d", &x);', `${own} $&`),
        });
        const { counterexample } = judged(
          'main.py',
          `${reference.slice(0, -1)}.replace("97", "1"))`,
        );
        assert.equal(counterexample.input, '1\n97\n');
      }
    });

    it('is verified, with the time limit that its accepted submissions give', () => {
      write({
        ...pack,
        'data/secret/2.in': '1\n2\n',
        'data/secret/2.ans': '',
        'submissions/wrong_answer/right.py': '',
      });
      fs.rmSync(path.join(folder.path, 'week/data/secret/2.ans'));
      assert.match(stepwise('verify week').stderr, /2\.in has no answer/);
      write({
        'data/secret/2.in': '1\n101\n',
        'data/secret/2.ans': '101\n',
        'submissions/wrong_answer/right.py': pack['submissions/accepted/last.py'],
      });
      const { status, stdout } = stepwise('verify week');
      for (const line of [
        /fault .*2\.in:1:1: error: input_validators\/check\.py rejects it/,
        /note .*a_old\.py does not run as Python 3/,
        /ok .*last\.py: accepted/,
        /ok .*loop\.c: time limit on sample\/1/,
        /fault .*right\.py passes every test/,
        /has 2 faults/,
      ])
        assert.match(stdout, line);
      assert.equal(status, 1);
    });

    it('stops, with no verdict, if its checker fails', () => {
      write({ ...pack, 'output_validators/odd/verdicts.h': 'enum { YES = 1, NO };' });
      folder.write('main.py', pack['submissions/accepted/last.py']);
      const { status, stderr } = stepwise('test main.py --problem week');
      assert.equal(status, 2);
      assert.match(stderr, /odd ended with exit code 1\. .*must exit with 42 to accept/);
    });

    it('has its checker built by its script, its files included, and its partial scores read', () => {
      write({
        'problem.yaml': 'type: scoring\nvalidation: custom score\nlimits: {time_limit: 5}',
        'data/secret/testdata.yaml': 'range: 0 8',
        'data/secret/1.in': '',
        'data/secret/1.ans': '8',
        'include/c/two.h': 'enum { TWO = 2 };',
        'output_validators/a/build': '#!/bin/sh\ncp script run',
        'output_validators/a/script': '#!/bin/sh\ncat > "$3/score.txt"; exit 42',
      });
      folder.write(
        'main.c',
        '#include <stdio.h>\n#include "two.h"\nint main() { printf("%d", TWO); }',
      );
      assert.match(stepwise('test main.c --problem week').stdout, /accepted.*earns 25%/);
    });
  });
});
