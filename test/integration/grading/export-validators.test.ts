import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { times } from '../../../src/base/lists';
import { Analysis } from '../../../src/language/analysis';
import { validate } from '../../../src/language/validate';
import { presetInput, suiteOf, testInput } from '../../../src/problems/common/judging/built-in';
import { checkOutput } from '../../../src/problems/common/judging/checker';
import { judgingOf } from '../../../src/problems/judging-registry';
import { needCompilerFor } from '../../programs/compilers';
import { inProject } from '../../support/paths';
import { useFolder } from '../judge/support';

const SEED = 42;
const [ACCEPTED, REJECTED] = [42, 43];

/** Runs a validator once for each trial, in one process, as starting Python is most of a run. */
const DRIVER = `
import base64, io, json, sys
script, folder = sys.argv[1:]
code = compile(open(script).read(), script, "exec")
results = []
for trial in json.load(sys.stdin):
    with open(folder + "/in", "w") as file:
        file.write(trial["input"])
    sys.argv = [script, folder + "/in", folder + "/ans", folder + "/"]
    sys.stdin = io.TextIOWrapper(io.BufferedReader(io.BytesIO(base64.b64decode(trial["stdin"]))))
    sys.stderr = io.StringIO()
    try:
        exec(code, {"__name__": "__main__"})
        results.append([0, ""])
    except SystemExit as end:
        said = sys.stderr.getvalue()
        results.append([end.code, open(folder + "/judgemessage.txt").read() if trial["input"] else said])
    finally:
        sys.stderr = sys.__stderr__
print(json.dumps(results))
`;

const STRAYS = [...' \t\n\r\0\f\v\x1a\x1c\x85\xa0\u2028\ufeff٣é01234o-O+,._#aZ', '\r\n', '', '00'];
const spliced = (text, at, length, put) => text.slice(0, at) + put + text.slice(at + length);
const withLines = (change) => (text, at) => {
  const lines = text.split(/(?<=\n)/);
  return change(lines, at % lines.length).join('');
};
/** Each takes a text, an offset in it, and a stray piece. Some leave the text valid. */
const SLIPS = [
  (text, at, stray) => spliced(text, at, 0, stray),
  (text, at, stray) => spliced(text, at, 1, stray),
  (text, at) => spliced(text, at, 1, text[(at * 7) % text.length] ?? ''),
  (text, at) => text.slice(0, at),
  (text, _, stray) => stray + text,
  (text, _, stray) => text + stray,
  (text, _, stray) => text.replaceAll('\n', `${stray}\n`),
  (text, _, stray) => text.replaceAll('\n', stray),
  withLines((lines, at) => lines.toSpliced(at, 1)),
  withLines((lines, at) => lines.toSpliced(at, 0, lines[at])),
  withLines((lines, at) => lines.toSpliced(at, 2, ...lines.slice(at, at + 2).reverse())),
];

/** Texts with up to two slips each. */
function slipped(originals, count) {
  const slip = fc.tuple(fc.constantFrom(...SLIPS), fc.nat(), fc.constantFrom(...STRAYS));
  const draws = fc.tuple(fc.nat(originals.length - 1), fc.array(slip, { maxLength: 2 }));
  return fc.sample(draws, { seed: SEED, numRuns: count }).map(([index, slips]) => ({
    index,
    text: slips.reduce(
      (text, [make, at, stray]) => make(text, at % (text.length + 1), stray),
      originals[index],
    ),
  }));
}

const list = (count, item) => `${count}\n${times(count, (at) => `${item(at)}\n`).join('')}`;
const laptops = ({ outlets = 1, plugs = 1, adaptors = 1, type = 'A' }) =>
  `1\n${list(outlets, () => type)}${list(plugs, () => type)}${list(adaptors, () => `${type} B`)}`;

const AT_THE_BOUNDS = {
  peg: [0, 1, 11, 12, 13, 24].map((holes) => list(1, () => 'o'.repeat(holes))),
  laptops: [
    ...[0, 500, 501].flatMap((count) => [laptops({ outlets: count }), laptops({ plugs: count })]),
    ...[0, 1000, 1001].map((adaptors) => laptops({ adaptors })),
    ...['x'.repeat(25), 'x'.repeat(26), '0', '007', 'a_b', 'b'].map((type) => laptops({ type })),
    '1\n1\nA\n1\nphone A\n1\nA B\n',
  ],
  tanoi: [999, 1000].map((disks) => list(disks, (at) => at + 1)),
};

describe("a package's validators", () => {
  const folder = useFolder();
  before(function () {
    needCompilerFor(this, 'validate.py');
  });

  function run(problem, validator, trials) {
    const script = inProject('src', 'problems', problem, 'package', validator);
    const { stdout, stderr } = spawnSync('python3', ['-c', DRIVER, script, folder.path], {
      input: JSON.stringify(
        trials.map(({ input = '', bytes }) => ({ input, stdin: bytes.toString('base64') })),
      ),
      encoding: 'utf8',
      maxBuffer: Infinity,
    });
    assert.equal(stderr, '');
    return JSON.parse(stdout).map(([code, message]) => ({ code, message: message.trim() }));
  }

  function assertBothAreCommon(results) {
    for (const wanted of [ACCEPTED, REJECTED]) {
      assert.ok(results.filter(({ code }) => code === wanted).length > results.length / 10);
    }
  }

  for (const problem of Object.keys(AT_THE_BOUNDS)) {
    it(`agree with validate on ${problem} inputs`, () => {
      const judging = judgingOf(problem);
      const { sample } = judging.problem;
      const originals = [sample, ...times(20, (seed) => presetInput(judging, 'easy', seed))];
      const trials = [
        ...['', '\n', '0\n', `${'9'.repeat(5000)}\n`, sample.replaceAll('\n', '\r')],
        ...AT_THE_BOUNDS[problem],
        ...suiteOf(judging).map((test) => testInput(judging, test, SEED)),
        ...slipped(originals, 400).map(({ text }) => text),
        Buffer.from(`\ufeff${sample}`, 'utf16le'),
        Buffer.from(`${sample}\xff`, 'latin1'),
      ].map((text) => ({ bytes: Buffer.from(text) }));

      const results = run(problem, 'input_validator.py', trials);
      for (const [index, { bytes }] of trials.entries()) {
        const isValid = validate(judging.problem, bytes).violations.length === 0;
        const { code, message } = results[index];
        assert.equal(code, isValid ? ACCEPTED : REJECTED, JSON.stringify(String(bytes)));
        assert.equal(message === '', isValid);
      }
      assertBothAreCommon(results);
    });
  }

  it('agree with check on Tanoi outputs', async () => {
    const judging = judgingOf('tanoi');
    const inputs = ['1\n1\n', ...times(20, (seed) => presetInput(judging, 'easy', seed))];
    const solved = inputs.map((input) => new Analysis(judging.problem, input));
    const shortest = solved.map((each) => String(Buffer.concat([...each.output().chunks('lf')])));
    const withDetour = shortest.map((moves) => `${moves}3,1\n1,2\n2,3\n`);
    const wide = Buffer.from(`\ufeff${shortest[1]}`, 'utf16le');
    const trials = [
      ...slipped(shortest, 400),
      ...slipped(withDetour, 400),
      ...['', '1,2\n', '1,1\n1,3\n', '1,4\n', '0,3\n', '1,3,\n'].map((text) => ({
        index: 0,
        text,
      })),
      ...[wide, Buffer.from(wide).swap16(), Buffer.of(0xff)].map((text) => ({ index: 1, text })),
    ].map(({ index, text }) => ({ index, input: inputs[index], bytes: Buffer.from(text) }));

    const results = run('tanoi', 'output_validator.py', trials);
    const faults = new Set();
    for (const [at, { index, bytes }] of trials.entries()) {
      const check = await checkOutput(judging.checker(solved[index]), [bytes]);
      const { code, message } = results[at];
      const expected = check.verdict === 'accepted' ? ACCEPTED : REJECTED;
      assert.equal(code, expected, JSON.stringify([inputs[index], String(bytes)]));
      if (message.includes('is illegal')) assert.equal(message, check.message);
      faults.add(check.fault ?? check.verdict);
    }
    assertBothAreCommon(results);
    assert.deepEqual([...faults].sort(), ['accepted', 'illegal', 'unfinished', 'wrong layout']);
  });

  it('tell the judge why, when called as the format calls them', () => {
    const script = inProject('src', 'problems', 'tanoi', 'package', 'output_validator.py');
    const files = [folder.write('1.in', '2\n1\n2\n'), folder.write('1.ans', '1,2\n1,3\n2,3\n')];
    const { status } = spawnSync('python3', [script, ...files, folder.path + path.sep], {
      input: '1,3\n1,3\n',
    });
    assert.equal(status, REJECTED);
    assert.equal(
      fs.readFileSync(path.join(folder.path, 'judgemessage.txt'), 'utf8'),
      'Move 2 (1,3) is illegal. Disk 2 cannot go on the smaller disk 1.\n',
    );
  });
});
