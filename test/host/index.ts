// The extension host calls run(). scripts/test-host.ts bundles this file and the tests beside it.
import fs from 'node:fs';
import path from 'node:path';
import Mocha from 'mocha';

export async function run(): Promise<void> {
  const mocha = new Mocha({ ui: 'bdd', timeout: 60_000, color: false });
  if (process.env.STEPWISE_TEST_GREP) mocha.grep(process.env.STEPWISE_TEST_GREP);
  for (const file of fs.readdirSync(__dirname).sort()) {
    if (file.endsWith('.test.js')) mocha.addFile(path.join(__dirname, file));
  }

  const totals = await new Promise<Mocha.Stats | undefined>((resolve) => {
    const runner = mocha.run(() => resolve(runner.stats));
  });
  fs.writeFileSync(path.join(__dirname, 'totals.json'), JSON.stringify(totals));
}
