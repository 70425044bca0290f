import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { eventually } from '../support/eventually';

const run = vscode.commands.executeCommand;

const { path: folder } = vscode.workspace.workspaceFolders[0].uri;
// In a remote window, the dialog takes an address without an authority for a remote file.
const uriOf = (name) =>
  vscode.Uri.from({ scheme: 'memory', authority: 'repository', path: `${folder}/${name}` });
const nameOf = ({ path }) => path.slice(folder.length + 1);

/** One folder in memory, as github.dev has a repository. */
function memoryFileSystem(files) {
  const stat = (uri) => {
    const isFolder = folder.startsWith(uri.path.replace(/\/$/, ''));
    if (!isFolder && !files.has(nameOf(uri))) throw vscode.FileSystemError.FileNotFound();
    const type = isFolder ? vscode.FileType.Directory : vscode.FileType.File;
    return { type, ctime: 0, mtime: 0, size: files.get(nameOf(uri))?.length ?? 0 };
  };
  return {
    onDidChangeFile: new vscode.EventEmitter().event,
    watch: () => new vscode.Disposable(() => {}),
    stat,
    readDirectory: () => [...files.keys()].map((name) => [name, vscode.FileType.File]),
    createDirectory() {},
    delete: (uri) => void files.delete(nameOf(uri)),
    rename: () => assert.fail('Nothing is renamed.'),
    readFile: (uri) => (stat(uri), new TextEncoder().encode(files.get(nameOf(uri)))),
    writeFile: (uri, bytes) => void files.set(nameOf(uri), new TextDecoder().decode(bytes)),
  };
}

/** Runs a command, and takes what each of its dialogs suggests. */
async function accepting(command, ...rest) {
  let isDone = false;
  const done = run(command, ...rest).then(() => (isDone = true));
  await eventually(async () => {
    await new Promise((resolve) => setTimeout(resolve, 1000));
    if (!isDone) await run('workbench.action.acceptSelectedQuickOpenItem');
    assert.ok(isDone);
  }, 40_000);
  await done;
}

describe('on a virtual file system', () => {
  const files = new Map([
    ['stack.tanoi', '3\n2\n3\n1\n'],
    ['short.out', '1,2\n1,3\n'],
  ]);
  const input = uriOf('stack.tanoi');
  let registration;

  before(() => {
    registration = vscode.workspace.registerFileSystemProvider('memory', memoryFileSystem(files));
  });
  after(() => registration.dispose());
  afterEach(() => run('workbench.action.closeAllEditors'));

  it('answers, and saves the output and the web page beside the input', async () => {
    await vscode.window.showTextDocument(input);
    await eventually(async () => {
      const lenses = await run('vscode.executeCodeLensProvider', input);
      assert.ok(lenses.some(({ command }) => command.title === '4 moves'));
    });
    await accepting('stepwise.saveOutput', input);
    assert.equal(files.get('stack.tanoi.out'), '1,2\n1,3\n2,3\n1,3\n');
    await accepting('stepwise.exportPage', input);
    assert.match(files.get('stack.tanoi.html'), /^<!doctype html>.*"text":"3\\n2\\n3\\n1\\n"/s);
  });

  it('checks an output', async () => {
    const { verdict, message } = await run('stepwise.checkOutput', input, uriOf('short.out'));
    assert.equal(verdict, 'wrong answer');
    assert.match(message, /after 2 legal moves/);
  });

  it('generates an input', async () => {
    await accepting('stepwise.generateInput');
    const { document } = vscode.window.activeTextEditor;
    assert.deepEqual(
      [document.languageId, document.lineAt(1).text],
      ['stepwise-peg', '--ooo--oo---'],
    );
    await run('workbench.action.revertAndCloseActiveEditor');
  });
});
