// What release af4e62b promised. released.json holds its names, and digests of what it printed.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { contributes } from '../../package.json';
import released from './support/released.json';

const stepwise = (...words) =>
  execFileSync(process.execPath, ['dist/cli.js', ...words], { maxBuffer: 1e8, stdio: 'pipe' });
const digestOf = (bytes) => createHash('sha256').update(bytes).digest('hex').slice(0, 16);
const lost = (wanted, present) => wanted.filter((name) => !present.includes(name));

describe('the released surface', () => {
  it('keeps its commands, languages, editor, settings and defaults', () => {
    assert.deepEqual(
      lost(
        released.commands,
        contributes.commands.map(({ command }) => command),
      ),
      [],
    );
    assert.deepEqual(
      lost(
        released.languages,
        contributes.languages.map(({ id }) => id),
      ),
      [],
    );
    assert.equal(contributes.customEditors[0].viewType, released.editor);
    for (const [name, value] of Object.entries(released.settings)) {
      assert.deepEqual(contributes.configuration.properties[name].default, value, name);
    }
  });

  it('keeps its flags', () => {
    for (const [call, flags] of Object.entries(released.flags)) {
      assert.deepEqual(lost(flags, String(stepwise(call, '--help')).match(/--[a-z-]+/g)), [], call);
    }
  });

  it('prints the same inputs, outputs and JSON', () => {
    for (const [call, digest] of Object.entries(released.printed)) {
      assert.equal(digestOf(stepwise(...call.split(' '))), digest, call);
    }
  });

  it('writes the same tests under the same names', () => {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'stepwise-'));
    for (const [problem, files] of Object.entries(released.suites)) {
      stepwise('generate', problem, '--suite', folder);
      for (const [name, digest] of Object.entries(files)) {
        assert.equal(digestOf(fs.readFileSync(path.join(folder, name))), digest, name);
      }
    }
    fs.rmSync(folder, { recursive: true });
  });

  it('keeps its verdicts and exit codes', () => {
    for (const [input, status, verdict] of [
      ['0\n2\n', 0, 'accepted'],
      ['0\n3\n', 1, 'wrong answer'],
      ['0 2\n', 1, 'wrong layout'],
    ]) {
      const words = ['dist/cli.js', 'check', 'examples/sample.laptops', '-'];
      const ran = spawnSync(process.execPath, words, { input, encoding: 'utf8' });
      assert.deepEqual([ran.status, ran.stdout.split(':')[0]], [status, verdict]);
    }
    assert.equal(spawnSync(process.execPath, ['dist/cli.js', 'solve', 'none.peg']).status, 2);
  });
});
