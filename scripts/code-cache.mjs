// Writes dist/cli-main.cache for src/hosts/cli/launcher.ts. V8 compiles a function when it is first
// called, so this runs the commonest commands before it keeps the bytecode.
import { once } from 'node:events';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';

const require = createRequire(import.meta.url);
const dist = path.resolve('dist');
const samples = fs
  .readdirSync('examples')
  .filter((name) => name.startsWith('sample.'))
  .map((name) => path.join('examples', name));

process.argv.splice(2, Infinity, 'validate', ...samples);
const { script } = require(path.join(dist, 'cli.js'));
for (const sample of samples) {
  await once(process, 'beforeExit');
  process.argv.splice(2, Infinity, 'solve', sample);
  script.runInThisContext()(require, path.join(dist, 'cli-main.js'), dist);
  // Something to wait for, so that Node says again when it has nothing left to do.
  setImmediate(() => {});
}
await once(process, 'beforeExit');
fs.writeFileSync(path.join(dist, 'cli-main.cache'), script.createCachedData());
