// The entry for a web worker extension host. scripts/test-host.ts bundles it with the tests.
import 'mocha/mocha.js';
import * as vscode from 'vscode';

export async function run(): Promise<void> {
  mocha.setup({ ui: 'bdd', timeout: 60_000, reporter: 'spec', color: false });
  await import('./languages.test');
  await import('./text.test');
  await import('./virtual-files');
  await import('./in-browser');

  const totals = await new Promise((resolve) => {
    const runner = mocha.run(() => resolve(runner.stats));
  });
  const file = vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, 'totals.json');
  await vscode.workspace.fs.writeFile(file, Buffer.from(JSON.stringify(totals)));
}
