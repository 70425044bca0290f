// What the releases promised. released.json holds their names, and digests of what they printed.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { contributes } from '../../package.json';
import { useFolder } from '../integration/judge/support';
import released from './support/released.json';

const stepwise = (...words) =>
  execFileSync(process.execPath, ['dist/cli.js', ...words], { maxBuffer: 1e8, stdio: 'pipe' });
const digestOf = (bytes) => createHash('sha256').update(bytes).digest('hex').slice(0, 16);
const lost = (wanted, present) => wanted.filter((name) => !present.includes(name));

describe('the released surface', () => {
  const scratch = useFolder();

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
    const folder = scratch.path;
    for (const [problem, files] of Object.entries(released.suites)) {
      stepwise('generate', problem, '--suite', folder);
      for (const [name, digest] of Object.entries(files)) {
        assert.equal(digestOf(fs.readFileSync(path.join(folder, name))), digest, name);
      }
    }
  });

  it('exports the same package', () => {
    stepwise('export', 'tanoi', scratch.path, '--seed', '7');
    // problem.yaml has a fresh UUID each time.
    const names = globSync('**', { cwd: scratch.path, ignore: 'problem.yaml' }).sort();
    const parts = names.flatMap((name) => [
      Buffer.from(name),
      fs.readFileSync(path.join(scratch.path, name)),
    ]);
    assert.equal(digestOf(Buffer.concat(parts)), released.tanoiPackage);
  });

  it('writes the same marks, among the same files', () => {
    const at = (name) => path.join(scratch.path, name);
    scratch.write('class/madeup_LATE_7_1_peg.py', 'print(2)');
    scratch.write('tests/1.peg', '1\n-o---------o\n');
    const options = ['--marks', 'peg=2', '--tests', at('tests'), '--search', '0', '--no-sandbox'];
    stepwise('mark', at('class'), '--out', at('out'), ...options);
    assert.equal(
      fs.readFileSync(at('out/marks.csv'), 'utf8'),
      '\ufeffid,student,peg,total,late\r\n7,madeup,2,2,yes\r\n',
    );
    assert.deepEqual(globSync('**', { cwd: at('out') }).sort(), [
      'feedback.zip',
      'feedback/madeup_7.html',
      'marks.csv',
      'report.html',
      'sources/madeup_7/peg/peg.py',
    ]);
  });

  it('writes a page that holds the input, and needs no other file', () => {
    const file = path.join(scratch.path, 'a.html');
    assert.equal(
      String(stepwise('page', 'examples/sample.laptops', '--out', file)),
      `Wrote ${file}\n`,
    );
    const page = fs.readFileSync(file, 'utf8');
    assert.ok(page.includes('NZ American'));
    assert.doesNotMatch(page, /<script[^>]* src=|<link[^>]* href="(?!data:)/);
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
