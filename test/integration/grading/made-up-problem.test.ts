// Marking knows no problem by name: this one exists only here, as do the students.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { markClass } from '../../../src/grading/mark';
import { needTools } from '../../programs/compilers';
import { listeningJob, withTestRunner } from '../judge/support';
import { useMarking } from './support';

const numbersIn = (input) => input.trim().split(' ').map(Number);
const lineOf = (numbers) => `${numbers.join(' ')}\n`;
const largest = (input) => `${Math.max(...numbersIn(input))}\n`;

const problem = {
  id: 'largest',
  title: 'The Largest Number',
  extension: 'in',
  fingerprint: '1',
  tests: () =>
    Object.entries({ sample: '1 2 3\n', hidden: '71717 93939 82828\n' }).map(([name, input]) => ({
      name,
      group: name,
      isPrivate: name === 'hidden',
      load: async () => ({ input }),
    })),
  validate: async () => [],
  answer: async (input) => [Buffer.from(largest(input))],
  async check({ input }, output) {
    const isRight = String(Buffer.concat([...output])) === largest(input);
    return {
      verdict: isRight ? 'accepted' : 'wrong answer',
      message: `Expected ${largest(input)}`,
      caseIndex: 0,
    };
  },
  searchSeconds: 1,
  generate: async (seed) => ({
    name: `random ${seed}`,
    input: lineOf([5, 3, 4].map((each) => each - seed * 2)),
  }),
  *shrinkCandidates(input) {
    const numbers = numbersIn(input);
    if (numbers.length > 1) yield* numbers.map((_, at) => lineOf(numbers.toSpliced(at, 1)));
  },
};

describe('marking a made-up problem', () => {
  const { inFolder, read, rows, textOf, hand } = useMarking();

  function mark(changes = {}) {
    const library = {
      tasks: [{ name: 'largest', problemId: 'largest', title: problem.title }],
      defaultMarks: 'largest=4',
      open: () => ({ ...problem, ...changes }),
    };
    const request = {
      submissions: inFolder('class'),
      out: inFolder('out'),
      isSandboxed: false,
      searchSeconds: 0.2,
    };
    return markClass(request, { library, withRunner: withTestRunner }, listeningJob());
  }

  beforeEach(function () {
    needTools(this, ['python3']);
    const start = 'xs = [int(x) for x in input().split()]\n';
    hand({
      'a/largest.py': `${start}print(max(xs))`,
      'b/largest.py': `${start}print(xs[-1])`,
      'c/largest.py': `${start}print(max(xs + [0]))`,
      'd/main.py': `${start}print(max(xs, key=abs))`,
    });
  });

  it('gives marks by the tests alone, and suggests one test for the two programs that they miss', async () => {
    const { passedButWrong } = await mark();
    assert.deepEqual(rows(), ['a,a,4,4,no', 'b,b,0,0,no', 'c,c,4,4,no', 'd,d,4,4,no']);
    assert.match(textOf('feedback/b.html'), /The Largest Number.*smallest failing input/);
    assert.doesNotMatch(textOf('feedback/b.html'), /93939|hidden/);
    assert.match(textOf('feedback/c.html'), /costs no marks, but it is wrong on another input/);
    assert.deepEqual(passedButWrong, { programs: 2, tests: 1 });
    const [answer, input] = fs
      .readdirSync(inFolder('out/suggested-tests/largest'))
      .map((name) => read(`suggested-tests/largest/${name}`));
    assert.ok(new Set(numbersIn(input)).size > 1 && numbersIn(input).every((number) => number < 0));
    assert.equal(answer, largest(input));
  });

  it("tries one student's counterexample on the others", async () => {
    // The search finds nothing, so only the shrunk sample of this program can show up the next.
    hand({
      'b/largest.py': 'print(0)',
      'c/largest.py': 'xs = input().split()\nprint(max(xs[1:], key=int))',
    });
    assert.deepEqual((await mark({ generate: async () => undefined })).passedButWrong, {
      programs: 1,
      tests: 1,
    });
    assert.match(textOf('feedback/c.html'), /costs no marks.*ValueError/);
  });

  it('accuses nobody where the format is only guessed', async () => {
    assert.equal((await mark({ isGuessed: true })).passedButWrong.programs, 0);
    assert.doesNotMatch(textOf('feedback/b.html'), /smallest failing input/);
  });
});
