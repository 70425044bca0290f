// Programs that are functions, with a time that they merely report, so nothing here waits or varies.
import { inputInWords } from '../../../src/judge/wording';
import assert from 'node:assert/strict';
import { Random } from '../../../src/base/random';
import { investigate } from '../../../src/judge/diagnosis';
import { DEFAULT_LIMITS } from '../../../src/judge/limits';
import { isLargeInput } from '../../../src/judge/wording';
import { Analysis } from '../../../src/language/analysis';
import { casesOf, suiteOf, testInput } from '../../../src/problems/common/judging/built-in';
import { checkOutput } from '../../../src/problems/common/judging/checker';
import { builtInProblem, judgingOf } from '../../../src/problems/judging-registry';
import { fewestUnpowered } from '../../../src/problems/laptops/solve';
import { pegsOn } from '../../../src/problems/peg/board';
import { fewestPegs } from '../../../src/problems/peg/solve';

const limits = DEFAULT_LIMITS;
const RIGHT = { peg: fewestPegs, laptops: fewestUnpowered };

/** Investigates the first failure on the suite of a program that takes `cost` for each case. */
async function findingsOn(
  problem,
  {
    answer = RIGHT[problem],
    cost = () => 0,
    startUp = 0.02,
    load = () => 1,
    breaks,
    findingOn,
    onRun,
    signal,
  },
) {
  const judging = judgingOf(problem);
  const judged = builtInProblem(problem);
  let runs = 0;
  let spent = 0;
  const run = async (input, { seconds: limit }) => {
    const solved = new Analysis(judging.problem, input);
    const cases = casesOf(solved);
    const seconds = load() * cases.reduce((sum, found) => sum + cost(found), startUp);
    const actualOutput = seconds > limit ? '' : cases.map((found) => answer(found)).join('\n');
    const check = await checkOutput(judging.checker(solved), [Buffer.from(actualOutput)]);
    const ending = seconds > limit && {
      verdict: 'time limit',
      message: `Stopped after ${limit} s.`,
    };
    const broken = cases.map((found) => breaks?.(found)).find(Boolean);
    return {
      ...check,
      ...broken,
      ...ending,
      actualOutput,
      stderr: '',
      seconds: Math.min(seconds, limit),
    };
  };
  const program = {
    async judge({ input }, { limits: lowered }) {
      onRun?.(++runs);
      signal?.throwIfAborted();
      const observation = await run(input, lowered);
      spent += observation.seconds;
      return observation;
    },
  };
  for (const test of suiteOf(judging)) {
    const input = testInput(judging, test);
    const failure = { input, run: await run(input, limits) };
    if (failure.run.verdict === 'accepted') continue;
    const supervisor = { signal: signal ?? new AbortController().signal };
    const findings = await investigate(
      {
        problem: judged,
        program,
        testCase: { input },
        result: failure.run,
        limits,
        findingOn,
      },
      supervisor,
    );
    assert.equal(findings.result.verdict, failure.run.verdict);
    assert.ok(spent <= 11, `It kept the program running for ${spent} s.`);
    return {
      ...findings,
      isShrunk: findings.input !== input,
      isLarge: isLargeInput(findings.input),
      inputInWords: inputInWords(judged, findings.input),
      solutionInWords: judged.solutionInWords(findings.input, 0),
    };
  }
  assert.fail('It passed the suite.');
}

describe('diagnosing a slow program', () => {
  for (const [power, words] of [
    [2, 'square'],
    [3, 'cube'],
  ]) {
    it(`finds the ${words} of the types through noise, and does not shrink`, async () => {
      const random = new Random(power);
      const cost = ({ names }) =>
        (20 * (names.length / 1000) ** power * random.between(100, 125)) / 100;
      const { diagnosis, isShrunk, isLarge, inputInWords } = await findingsOn('laptops', { cost });
      assert.equal(diagnosis.id, 'too-slow');
      assert.match(diagnosis.message, new RegExp(`Doubling the types .* ${words} `));
      const error = diagnosis.growth.estimate.seconds / (20 * 3 ** power);
      assert.ok(error > 0.6 && error < 1.7, diagnosis.message);
      assert.deepEqual([isShrunk, isLarge], [false, true]);
      assert.equal(inputInWords, '3 outlets, 4 laptops and 1,000 adaptors, of 1,001 types.');
    });
  }

  it('names no wrong power on a machine whose speed swings by 70 % from run to run', async () => {
    let named = 0;
    for (let seed = 0; seed < 20; seed++) {
      const random = new Random(seed);
      const { diagnosis } = await findingsOn('laptops', {
        cost: ({ names }) => 25 * (names.length / 1000) ** 3,
        startUp: 0.06,
        load: () => random.between(100, 170) / 100,
      });
      assert.doesNotMatch(diagnosis.message, /square|fourth|in step/);
      const error = diagnosis.growth.estimate.seconds / (25 * 3 ** 3);
      assert.ok(error > 0.4 && error < 3, diagnosis.message);
      named += Number(diagnosis.message.includes('cube'));
    }
    assert.ok(named >= 18);
  }).timeout(60_000);

  it('times a steep method well past its start-up', async () => {
    const cost = ({ names }) => 30 * (names.length / 1000) ** 4;
    const { diagnosis } = await findingsOn('laptops', { cost, startUp: 0.09 });
    assert.match(diagnosis.message, /fourth power/);
    assert.ok(diagnosis.growth.timings.at(-1).seconds > 0.5);
  });

  it('does not take an exponential method for an endless loop', async () => {
    const cost = (board) => (board.includes('-') ? 3 ** pegsOn(board) / 300 : 0);
    const { diagnosis } = await findingsOn('peg', { cost });
    assert.match(diagnosis.message, /Each further peg makes it about 3 times slower/);
  });

  it('blames the number of cases where each costs the same', async () => {
    const { diagnosis } = await findingsOn('peg', { cost: () => 0.03 });
    assert.match(
      diagnosis.message,
      /0\.0(2\d|3) s a case; it would need about (2\d|3[01]) s for this input of 1,024 cases/,
    );
  });

  it('finds the one board in a thousand that never ends', async () => {
    const cost = (board) => (board === 'o-oo-ooo--oo' ? Infinity : 0);
    const { diagnosis, input } = await findingsOn('peg', { cost });
    assert.deepEqual([diagnosis.id, input], ['never-ends', '1\no-oo-ooo--oo\n']);
  });

  it('blames a ring of adaptors only if the program ends without one', async () => {
    const hasLoop = ({ adaptors }) =>
      adaptors.some((type, at) => at % 2 && adaptors[at - 1] === type);
    const onLoops = (found) => (hasLoop(found) ? Infinity : 0);
    const { diagnosis } = await findingsOn('laptops', { cost: onLoops });
    assert.match(diagnosis.message, /endless loop.* turns a type into itself, here (\w) → \1\.$/);

    const cost = (found) => (found.names.includes('Zulu') ? Infinity : onLoops(found));
    assert.match((await findingsOn('laptops', { cost })).diagnosis.message, /slow method\.$/);
  });

  it('leaves open whether a program that ends nothing in time would ever end', async () => {
    for (const startUp of [12, Infinity]) {
      const { diagnosis } = await findingsOn('laptops', { startUp });
      assert.match(diagnosis.message, /endless loop, or does very long work whatever the input/);
    }
  });

  it('says that a program is slow to start, if it ends at all', async () => {
    for (const [cost, seconds] of [
      [0.01, '7.0'],
      [2, '9.0'],
    ]) {
      const { diagnosis } = await findingsOn('peg', { startUp: 7, cost: () => cost });
      assert.equal(diagnosis.id, 'slow-start');
      assert.ok(diagnosis.message.includes(`about ${seconds} s`), diagnosis.message);
    }
  });

  it('does not take a long start and a little work for an endless loop', async () => {
    const cost = (board) => (pegsOn(board) === 12 ? 7 : 0);
    const { diagnosis } = await findingsOn('peg', { startUp: 4, cost });
    assert.notEqual(diagnosis?.id, 'never-ends');
  });

  it('tells a sudden stop from growth', async () => {
    const cost = ({ names }) => (names.length > 300 ? Infinity : 0);
    const { diagnosis } = await findingsOn('laptops', { cost });
    assert.match(diagnosis.message, /ends at once with 300 types, and runs on with 301/);
  });
});

describe('an investigation', () => {
  const powered = (found) => found.plugs.length - fewestUnpowered(found);

  it('calls a bare crash too deep a recursion only if a sanitizer does', async () => {
    const breaks = ({ adaptors }) => adaptors.length > 1400 && { verdict: 'runtime error' };
    for (const [isRecursion, id] of [
      [true, 'recursion-depth'],
      [false, 'size-limit'],
    ]) {
      const findingOn = async () => ({ isRecursion });
      assert.equal((await findingsOn('laptops', { breaks, findingOn })).diagnosis.id, id);
    }
  });

  it('takes a full memory for a loop only if simpler inputs do not fill it', async () => {
    const full = { verdict: 'memory limit', message: 'Too much.' };
    const breaks = (board) => board === 'oooooooooooo' && full;
    assert.match((await findingsOn('peg', { breaks })).diagnosis.message, /fills the memory/);
    assert.equal((await findingsOn('peg', { breaks: () => full })).diagnosis, undefined);
  });

  it('labels the counterexample and gives its plan', async () => {
    const { inputInWords, solutionInWords } = await findingsOn('laptops', { answer: powered });
    assert.match(inputInWords, /^Outlets: {2}\w\nLaptops: {2}\w\nAdaptors: \w → \w$/);
    assert.match(solutionInWords, /^Laptop 1 \(\w\) (takes outlet 1|has no power)/);
  });

  it('gives a diagnosis that survives JSON', async () => {
    const { diagnosis } = await findingsOn('laptops', { answer: powered });
    assert.equal(diagnosis.id, 'counts-the-opposite');
    assert.deepEqual(JSON.parse(JSON.stringify(diagnosis)), diagnosis);
  });

  it('keeps the failure, and runs nothing more, once cancelled', async () => {
    const controller = new AbortController();
    let last = 0;
    const onRun = (count) => (last = count) === 3 && controller.abort();
    const { diagnosis } = await findingsOn('laptops', {
      answer: powered,
      onRun,
      signal: controller.signal,
    });
    assert.deepEqual([diagnosis, last], [undefined, 3]);
  });

  it('blames chance, or claims nothing, for seeded programs that are wrong at random', async () => {
    for (let seed = 0; seed < 8; seed++) {
      for (const problem of ['peg', 'laptops']) {
        const random = new Random(seed);
        const answer = (found) =>
          RIGHT[problem](found) + Number(random.between(0, 2 ** seed) === 0);
        const { diagnosis } = await findingsOn(problem, { answer });
        // From seed 3 on, a case is wrong so seldom that running it again must show it.
        const allowed = seed < 3 ? ['varies', undefined] : ['varies'];
        assert.ok(allowed.includes(diagnosis?.id), `${problem}, seed ${seed}: ${diagnosis?.id}`);
      }
    }
  });
});
