import assert from 'node:assert/strict';
import * as vscode from 'vscode';

describe('in a web worker', () => {
  it('runs the extension here, without Node', async () => {
    assert.equal(typeof importScripts, 'function');
    const extension = vscode.extensions.getExtension('stepwise.stepwise');
    await extension.activate();
    assert.ok(extension.isActive);
  });

  it('offers no lens that would run a program', async () => {
    const uri = vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, 'sample.peg');
    await vscode.window.showTextDocument(uri);
    const lenses = await vscode.commands.executeCommand('vscode.executeCodeLensProvider', uri);
    const titles = lenses.map(({ command }) => command.title);
    assert.ok(titles.includes('Copy output') && !titles.includes('Run my program'), titles.join());
  });
});
