import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { inProject, projectRoot } from '../support/paths';

describe('the command line, installed outside the checkout', function () {
  // Installing from git fetches every development dependency, to build with.
  this.timeout(10 * 60_000);
  let folder;

  const run = (command, cwd = folder) =>
    execSync(command, { cwd, encoding: 'utf8', stdio: 'pipe' });

  function assertSolvesOnceInstalled(source) {
    run(`npm install --no-audit --no-fund "${source}"`);
    const stepwise = path.join(folder, 'node_modules', '.bin', 'stepwise');
    assert.equal(run(`"${stepwise}" solve examples/sample.peg`), '2\n4\n12\n2\n2\n');
  }

  beforeEach(() => {
    folder = fs.mkdtempSync(path.join(os.tmpdir(), 'stepwise-'));
    fs.writeFileSync(path.join(folder, 'package.json'), '{}');
    fs.cpSync(inProject('examples'), path.join(folder, 'examples'), { recursive: true });
  });

  afterEach(() => fs.rmSync(folder, { recursive: true }));

  it('solves the sample when installed from npm pack', () => {
    run(`npm pack --pack-destination "${folder}"`, projectRoot);
    const tarball = fs.readdirSync(folder).find((file) => file.endsWith('.tgz'));
    assertSolvesOnceInstalled(`./${tarball}`);
  });

  it('solves the sample when installed from a git URL, as last committed', () => {
    assertSolvesOnceInstalled(`git+${pathToFileURL(projectRoot)}`);
  });
});
