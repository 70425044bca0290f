// Runs test/host/*.test.ts in a real extension host. Options: --grep PATTERN, --oldest, --web.
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import * as esbuild from 'esbuild';
import { findEditor } from '../test/support/editor/find-editor';
import { Profile } from '../test/support/editor/profile';
import { inProject, projectRoot } from '../test/support/paths';

const timeLimit = 15 * 60_000;

const inNode: esbuild.BuildOptions = {
  entryPoints: ['test/host/index.ts', 'test/host/*.test.ts'],
  platform: 'node',
  // These warnings are about mocha's parallel mode, which is not used.
  logOverride: { 'require-resolve-not-external': 'silent' },
};

const inWebWorker: esbuild.BuildOptions = {
  entryPoints: { index: 'test/host/web.ts' },
  format: 'cjs',
  alias: { 'node:assert/strict': './test/host/web-assert.ts' },
  inject: ['test/host/web-globals.ts'],
  // Mocha's browser build would otherwise take this bundle's exports for its own.
  define: { global: 'globalThis', exports: 'undefined' },
};

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
      grep: { type: 'string', short: 'g' },
      oldest: { type: 'boolean' },
      web: { type: 'boolean' },
    },
  });
  const editor = await findEditor(values.oldest ? 'oldest' : 'current');

  // Inside the project, so that the tests get the same `vscode` object as the extension.
  fs.mkdirSync(inProject('out'), { recursive: true });
  const outdir = fs.mkdtempSync(inProject('out', 'host-'));
  const profile = new Profile({
    'files.simpleDialog.enable': true,
    'remote.extensionKind': values.web ? { 'stepwise.stepwise': ['web'] } : {},
  });
  try {
    const shared = { absWorkingDir: projectRoot, outdir, bundle: true, external: ['vscode'] };
    await esbuild.build({ ...shared, ...(values.web ? inWebWorker : inNode) });
    const env = { STEPWISE_TEST_GREP: values.grep };
    await editor.runHostTests(profile, path.join(outdir, 'index.js'), env);
    reportTotals(path.join(values.web ? profile.workspace : outdir, 'totals.json'));
  } finally {
    profile.remove();
    fs.rmSync(outdir, { recursive: true });
  }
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
