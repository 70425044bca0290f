import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { inProject } from '../support/paths';

(process.platform === 'win32' ? describe.skip : describe)('when a file cannot grow', () => {
  let folder;
  beforeEach(() => (folder = fs.mkdtempSync(path.join(os.tmpdir(), 'stepwise-'))));
  afterEach(() => fs.rmSync(folder, { recursive: true }));

  /** bash counts the limit in KiB. */
  const limited = (call) =>
    spawnSync(
      'bash',
      ['-c', `ulimit -f 4; "$0" "$1" ${call}`, process.execPath, inProject('dist', 'cli.js')],
      {
        cwd: folder,
        encoding: 'utf8',
      },
    );

  for (const call of [
    'solve big.peg',
    'solve big.peg --json',
    'solve big.peg --explain',
    'generate peg --preset hard',
  ]) {
    it(`${call} exits 2 with the cause`, () => {
      fs.writeFileSync(path.join(folder, 'big.peg'), `4096\n${'oo----------\n'.repeat(4096)}`);
      const { status, stderr } = limited(`${call} > out`);
      assert.deepEqual([status, stderr], [2, 'stepwise: standard output: file too large\n']);
    });
  }

  it('--suite names the file, and leaves only whole inputs with their answers', () => {
    const { status, stderr } = limited('generate peg --suite tests');
    assert.deepEqual(
      [status, stderr],
      [2, 'stepwise: tests/07-hard-every-board-1.peg: file too large\n'],
    );
    const left = fs.readdirSync(path.join(folder, 'tests'));
    assert.deepEqual([left.length, left.filter((name) => !/^0[1-6]-/.test(name))], [12, []]);
  });
});
