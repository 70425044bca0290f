import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { needTools } from '../programs/compilers';
import { inProject, projectRoot } from '../support/paths';

const gitUrl = `git+${pathToFileURL(projectRoot)}`;

describe('installing, outside the checkout', function () {
  // Installing from git fetches every development dependency, to build with.
  this.timeout(10 * 60_000);
  let folder;

  /** As from a user's own shell, whose global packages go to the temporary folder. */
  function run(command, cwd = folder) {
    const own = Object.entries(process.env).filter(
      ([name]) => !/^npm_(package|lifecycle|config_(local_|global_)?prefix)/i.test(name),
    );
    const env = { ...Object.fromEntries(own), npm_config_prefix: path.join(folder, 'global') };
    return execSync(command, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
  }

  function assertInstalled() {
    const stepwise = path.join(
      folder,
      'global',
      process.platform === 'win32' ? '' : 'bin',
      'stepwise',
    );
    assert.equal(run(`"${stepwise}" solve examples/sample.peg`), '2\n4\n12\n2\n2\n');
    assert.equal(run(`"${stepwise}" page --out samples.html`), 'Wrote samples.html\n');
    assert.match(
      run(`"${stepwise}" test "${inProject('test', 'programs', 'tanoi.py')}"`),
      /passed all/,
    );
  }

  beforeEach(() => {
    folder = fs.mkdtempSync(path.join(os.tmpdir(), 'stepwise-'));
    fs.cpSync(inProject('examples'), path.join(folder, 'examples'), { recursive: true });
  });

  afterEach(() => fs.rmSync(folder, { recursive: true }));

  it('gives the command line from npm pack, which runs under another Node than the one that built it', function () {
    run(`npm pack --pack-destination "${folder}"`, projectRoot);
    const tarball = fs.readdirSync(folder).find((file) => file.endsWith('.tgz'));
    run(`npm install --global ./${tarball}`);
    assertInstalled();

    needTools(this, ['micromamba']);
    const other = process.version.startsWith('v20.19.') ? '20.20' : '20.19';
    run(`micromamba create --yes --quiet --prefix ./node --channel conda-forge nodejs=${other}`);
    run('tar -xf stepwise-*.tgz');
    const stepwise = 'node/bin/node package/dist/cli.js';
    assert.equal(run(`${stepwise} solve examples/sample.peg`), '2\n4\n12\n2\n2\n');
    assert.match(run(`${stepwise} test "${inProject('test/programs/tanoi.py')}"`), /passed all/);
  });

  it("gives the command line from a git URL, as last committed, by the manual's own command", () => {
    const manual = fs.readFileSync(inProject('docs', 'command-line.md'), 'utf8');
    run(/^npm install .*GIT_URL/m.exec(manual)[0].replace('GIT_URL', `"${gitUrl}"`));
    assertInstalled();
  });

  it('says what to add to a global install from git that would leave a dead link', () => {
    assert.throws(
      () => run(`npm install --global "${gitUrl}"`),
      /run: npm install --global --install-links/,
    );
  });

  it('needs nothing before `npm start` or `npm test` in a fresh clone', () => {
    run(`git clone --quiet "${projectRoot}" clone`);
    const clone = path.join(folder, 'clone');
    const { scripts } = JSON.parse(fs.readFileSync(path.join(clone, 'package.json'), 'utf8'));
    assert.equal(scripts.prestart, scripts.pretest);
    run('npm run pretest && npm run build', clone);
    assert.equal(run('node dist/cli.js solve examples/sample.laptops', clone), '0\n2\n');
  });
});
