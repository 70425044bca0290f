import assert from 'node:assert/strict';
import * as vscode from 'vscode';

describe('languages', () => {
  const languageOfFile = {
    'lower.peg': 'stepwise-peg',
    'lower.laptops': 'stepwise-laptops',
    'lower.tanoi': 'stepwise-tanoi',
    'UPPER.PEG': 'stepwise-peg',
    'UPPER.LAPTOPS': 'stepwise-laptops',
    'UPPER.TANOI': 'stepwise-tanoi',
    'input.txt': 'plaintext',
  };

  for (const [name, language] of Object.entries(languageOfFile)) {
    it(`opens ${name} as ${language}`, async () => {
      const file = vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, name);
      await vscode.workspace.fs.writeFile(file, Buffer.from('1\n'));
      const document = await vscode.workspace.openTextDocument(file);
      assert.equal(document.languageId, language);
    });
  }
});
