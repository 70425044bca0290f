import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { inProject } from '../support/paths';

const tools = process.env.WINDOWS_TOOLS;
assert.ok(tools, 'Run these tests with .ci/windows, which installs what they need.');

export const NODE = path.join(tools, 'node.exe');
export const CLI = windowsPath(inProject('dist', 'cli.js'));

/** Wine shows the whole disk as drive Z. */
export function windowsPath(file) {
  return `Z:${file.replaceAll('/', '\\')}`;
}

/** Runs a Windows program in a folder, whose `bin` is first on PATH. */
export function wine(folder, words) {
  const searched = [path.join(folder, 'bin'), tools, path.join(tools, 'Library', 'bin')];
  // Node for Windows cannot write to a Unix pipe.
  const logs = ['stdout', 'stderr'].map((name) => path.join(folder, `${name}.log`));
  const descriptors = logs.map((file) => fs.openSync(file, 'w'));
  const { status } = spawnSync('wine', words, {
    cwd: folder,
    env: { ...process.env, LC_ALL: 'C.UTF-8', WINEPATH: searched.map(windowsPath).join(';') },
    stdio: ['ignore', ...descriptors],
    timeout: 150_000,
  });
  descriptors.forEach((descriptor) => fs.closeSync(descriptor));
  const [stdout, stderr] = logs.map((file) => fs.readFileSync(file, 'utf8'));
  return { status, stdout, stderr };
}

/** Runs the command line as Windows starts it, with `Path` in place of `PATH`, and `temp` as TEMP. */
export function stepwise(folder, ...args) {
  const temp = path.join(folder, 'temp');
  fs.mkdirSync(temp, { recursive: true });
  const launcher = `const { PATH: Path, ...rest } = process.env;
    const [temp, ...args] = process.argv.slice(2);
    const env = { ...rest, Path, TEMP: temp, TMP: temp };
    process.exitCode = require('child_process').spawnSync(process.execPath, args, { env, stdio: 'inherit' }).status;`;
  fs.writeFileSync(path.join(folder, 'launcher.cjs'), launcher);
  return wine(folder, [NODE, 'launcher.cjs', windowsPath(temp), CLI, ...args]);
}
