// Runs test/host/*.test.ts in a real extension host. Options: --grep PATTERN, --oldest.
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import * as esbuild from 'esbuild';
import { findEditor } from '../test/support/editor/find-editor';
import { Profile } from '../test/support/editor/profile';
import { inProject, projectRoot } from '../test/support/paths';

const timeLimit = 15 * 60_000;

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: { grep: { type: 'string', short: 'g' }, oldest: { type: 'boolean' } },
  });
  const editor = await findEditor(values.oldest ? 'oldest' : 'current');

  // Inside the project, so that the tests get the same `vscode` object as the extension.
  fs.mkdirSync(inProject('out'), { recursive: true });
  const bundles = fs.mkdtempSync(inProject('out', 'host-'));
  const profile = new Profile();
  try {
    await bundleTests(bundles);
    const env = { STEPWISE_TEST_GREP: values.grep };
    await editor.runHostTests(profile, path.join(bundles, 'index.js'), env);
    reportTotals(path.join(bundles, 'totals.json'));
  } finally {
    profile.remove();
    fs.rmSync(bundles, { recursive: true });
  }
}

async function bundleTests(outdir: string): Promise<void> {
  await esbuild.build({
    absWorkingDir: projectRoot,
    entryPoints: ['test/host/index.ts', 'test/host/*.test.ts'],
    outdir,
    bundle: true,
    platform: 'node',
    external: ['vscode'],
    // These warnings are about mocha's parallel mode, which is not used.
    logOverride: { 'require-resolve-not-external': 'silent' },
  });
}

/** The verdict comes from mocha's totals, because a crashed extension host reports exit code 0. */
function reportTotals(file: string): void {
  if (!fs.existsSync(file)) throw new Error('The extension host ended before the tests did.');
  const { passes, failures } = JSON.parse(fs.readFileSync(file, 'utf8'));
  console.log(`host: ${passes} passed, ${failures} failed`);
  if (failures > 0 || passes === 0) process.exitCode = 1;
}

// A blocked extension host cannot fire mocha's own timeouts.
setTimeout(() => {
  throw new Error('The host tests did not finish in time.');
}, timeLimit).unref();

void main();
