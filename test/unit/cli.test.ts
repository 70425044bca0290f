import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { lines } from './support/reading';

const CLI = 'dist/cli.js';
const sorted = (disks) =>
  lines([disks, ...Array.from({ length: disks }, (_, i) => i + 1)].join('/'));

function stepwise(command, input) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...command.split(' ')], {
    input,
    encoding: 'utf8',
  });
  return { status, stdout, stderr };
}

describe('command line', () => {
  for (const [command, stdout, input] of [
    ['solve examples/sample.peg', lines('2/4/12/2/2')],
    ['solve examples/sample.laptops --eol crlf', '0\r\n2\r\n'],
    ['solve examples/sample.tanoi --eol cr', '1,3\r1,3\r'],
    ['solve - --problem tanoi --count', `${2n ** 999n - 1n}\n`, sorted(999)],
    [`solve - --problem tanoi --from ${2n ** 998n} --take 1`, '1,3\n', sorted(999)],
    ['solve - --problem tanoi --from 6 --take 9', lines('2,3/1,3'), sorted(3)],
    ['solve - --problem peg', '2\n', Buffer.from('\ufeff1\r\n--ooo--oo---\r\n', 'utf16le')],
    [
      'validate examples/sample.peg examples/sample.tanoi',
      'examples/sample.peg: valid\nexamples/sample.tanoi: valid\n',
    ],
  ]) {
    it(command.slice(0, 70), () => {
      assert.deepEqual(stepwise(command, input), { status: 0, stdout, stderr: '' });
    });
  }

  for (const [command, stderr, input] of [
    ['solve - --problem peg', /^<stdin>:3:2: error: Is "0" a peg/, lines('2/--ooo--oo---/-0-')],
    ['solve - --problem tanoi', /1,073,741,823 moves.*--count.*--take/, sorted(30)],
    ['solve examples/sample.tanoi --from 3', /past the end/],
    ['solve examples/sample.tanoi --from 0', /from 1 up/],
    ['solve examples/sample.peg --count', /Peg Removal has none/],
    ['solve package.json', /--problem peg, laptops or tanoi/],
    ['solve absent.peg', /^stepwise: .*no such file.*\n$/],
    ['solve - --problem peg', /50 MiB/, Buffer.alloc(50 * 2 ** 20 + 1, ' ')],
    ['solve', /missing required argument/],
  ]) {
    it(`${command} exits with 2 and prints ${stderr}`, () => {
      const result = stepwise(command, input);
      assert.deepEqual([result.status, result.stdout], [2, '']);
      assert.match(result.stderr, stderr);
    });
  }

  it('explains as JSON, counting from 1', () => {
    const json = (id) => JSON.parse(stepwise(`solve examples/sample.${id} --json`).stdout);
    assert.deepEqual(json('tanoi'), { problem: 'tanoi', cases: [{ answer: '2' }] });
    assert.deepEqual(json('peg').cases[3], { answer: 2, moves: [[9, 7]] });
    const { connections, bottleneck } = json('laptops').cases[1];
    assert.deepEqual(connections.at(-1), { laptop: 5, outlet: 4, adaptors: [3] });
    assert.deepEqual(bottleneck, ['B', 'X', 'D']);
  });

  it('gives the answer of a case that is too large to explain', () => {
    const chain = Array.from({ length: 10_000 }, (_, i) => `/T${i} T${i + 1}`).join('');
    const input = lines(`1/101${'/T10000'.repeat(101)}/101${'/T0'.repeat(101)}/10000${chain}`);
    const { status, stdout, stderr } = stepwise('solve - --problem laptops --json', input);
    assert.deepEqual([status, JSON.parse(stdout).cases], [2, [{ answer: 0 }]]);
    assert.match(stderr, /2:1: error: The plan uses more than 1,000,000 adaptors/);
  });

  it('solves with a warning what validate rejects', () => {
    const input = lines('1/oo-');
    const solved = stepwise('solve - --problem peg', input);
    assert.deepEqual([solved.status, solved.stdout], [0, '1\n']);
    assert.match(solved.stderr, /^<stdin>:2:1: warning: /);
    assert.equal(stepwise('validate - --problem peg', input).status, 1);
  });

  it('ends quietly on a closed pipe', async () => {
    const child = spawn(process.execPath, [CLI, 'solve', '-', '--problem', 'tanoi']);
    child.stdin.end(sorted(29));
    child.stdout.once('data', () => child.stdout.destroy());
    const [stderr, [status]] = await Promise.all([child.stderr.toArray(), once(child, 'close')]);
    assert.deepEqual({ status, stderr }, { status: 0, stderr: [] });
  });
});
