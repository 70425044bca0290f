import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { eventually } from '../support/eventually';

const run = vscode.commands.executeCommand;

const { path: folder } = vscode.workspace.workspaceFolders[0].uri;
// In a remote window, the dialog takes an address without an authority for a remote file.
const uriOf = (name) =>
  vscode.Uri.from({ scheme: 'memory', authority: 'repository', path: `${folder}/${name}` });
const nameOf = ({ path }) => path.slice(folder.length + 1);

let onListed = () => {};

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
    readDirectory() {
      onListed();
      return [...files.keys()].map((name) => [name, vscode.FileType.File]);
    },
    createDirectory() {},
    delete: (uri) => void files.delete(nameOf(uri)),
    rename: () => assert.fail('Nothing is renamed.'),
    readFile: (uri) => (stat(uri), new TextEncoder().encode(files.get(nameOf(uri)))),
    writeFile: (uri, bytes) => void files.set(nameOf(uri), new TextDecoder().decode(bytes)),
  };
}

/** Runs a command that saves, and accepts the name that its dialog suggests. */
async function saving(command, input) {
  // Only a file dialog lists the folder. If it is still busy, it accepts when it is ready.
  const listed = new Promise((resolve) => (onListed = resolve));
  const done = run(command, input);
  await listed;
  await run('workbench.action.acceptSelectedQuickOpenItem');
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
    await saving('stepwise.saveOutput', input);
    assert.equal(files.get('stack.tanoi.out'), '1,2\n1,3\n2,3\n1,3\n');
    await saving('stepwise.exportPage', input);
    assert.match(files.get('stack.tanoi.html'), /^<!doctype html>.*"text":"3\\n2\\n3\\n1\\n"/s);
  });

  it('checks an output', async () => {
    const { verdict, message } = await run('stepwise.checkOutput', input, uriOf('short.out'));
    assert.equal(verdict, 'wrong answer');
    assert.match(message, /after 2 legal moves/);
  });
});
