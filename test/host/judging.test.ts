import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { countsOf } from '../../src/judge/results';
import { needCompilerFor } from '../programs/compilers';
import { sourceOf } from '../programs/source';
import { assertNothingLeft, spawner, whenStarted } from '../programs/spawner';
import { eventually } from '../support/eventually';

const run = (name, ...args) => vscode.commands.executeCommand(`stepwise.${name}`, ...args);

describe('judging', () => {
  const settings = () => vscode.workspace.getConfiguration('stepwise.judge');
  let folder;

  function write(name, text) {
    fs.writeFileSync(path.join(folder, name), text);
    return vscode.Uri.file(path.join(folder, name));
  }

  before(function () {
    needCompilerFor(this, 'peg.py');
  });

  beforeEach(() => {
    folder = fs.mkdtempSync(path.join(vscode.workspace.workspaceFolders[0].uri.fsPath, 'задание '));
  });

  afterEach(async () => {
    for (const name of ['commands', 'timeLimit']) await settings().update(name, undefined);
    for (
      let tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs).length;
      tabs > 0;
      tabs--
    ) {
      await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
    }
    fs.rmSync(folder, { recursive: true });
  });

  /** Never jumps, so it is right only where no jump is possible. */
  const countsPegs = 'for _ in range(int(input())):\n    print(input().count("o"))\n';

  it('opens the smallest failing input in its picture, in place of the one before', async () => {
    const program = write('peg.py', countsPegs);
    await run('testProgram', program);
    const { counterexample } = await run('testProgram', program);
    assert.equal(counterexample.input, '1\noo----------\n');
    await eventually(async () => {
      const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
      const pictures = tabs.filter(({ input }) => input instanceof vscode.TabInputWebview);
      assert.equal(pictures.length, 1);
      const unsaved = vscode.workspace.textDocuments.filter(
        ({ isUntitled, languageId }) => isUntitled && languageId === 'stepwise-peg',
      );
      assert.deepEqual(
        unsaved.map((document) => document.getText()),
        [counterexample.input],
      );
    });
  });

  it('underlines the tokens at which a fault may be, each with its own evidence', async () => {
    const program = write('peg.py', sourceOf('peg.py', ['0 <= end', '0 < end']));
    const { places } = (await run('testProgram', program)).counterexample;
    assert.ok(places.length > 0);
    assert.deepEqual(
      vscode.languages
        .getDiagnostics(program)
        .map(({ range: { start, end }, message }) => [
          start.line + 1,
          start.character + 1,
          end.character - start.character,
          message,
        ]),
      places.map(({ line, column, length, message }) => [line, column, length, message]),
    );
  });

  it("counts the folder's own inputs as tests, unless they are beyond the bounds", async () => {
    const program = write('laptopsE.py', 'print(0)');
    const before = await run('testProgram', program);
    write('mine.laptops', '1\n1\nA\n1\nA\n1\nA B\n');
    write('no adaptors.laptops', '1\n1\nA\n1\nA\n0\n');
    write('other.peg', '1\n------------\n');
    const after = await run('testProgram', program);
    assert.deepEqual(
      [
        countsOf(after.tests).passed - countsOf(before.tests).passed,
        countsOf(after.tests).skipped,
        countsOf(after.tests).failed,
      ],
      [1, 1, countsOf(before.tests).failed],
    );
  });

  it('runs the program beside an input on it, with the unsaved changes of both', async () => {
    const input = write('mine.peg', '1\noo----------\n');
    const edit = new vscode.WorkspaceEdit();
    edit.replace(input, new vscode.Range(1, 0, 1, 2), 'o-');
    edit.insert(write('peg.py', ''), new vscode.Position(0, 0), countsPegs);
    await vscode.workspace.applyEdit(edit);
    await eventually(async () =>
      assert.equal((await vscode.workspace.findFiles('**/peg.py')).length, 1),
    );
    const { passed, failed } = countsOf((await run('runOnInput', input)).tests);
    assert.deepEqual([passed, failed], [1, 0]);
  });

  it('takes commands and the time limit from the settings', async () => {
    await settings().update('commands', { '.snake': { run: 'python3 {source}' } });
    await settings().update('timeLimit', 0.5);
    const { counterexample } = await run('testProgram', write('tanoi.snake', 'while True: pass'));
    assert.equal(counterexample.result.message, 'It did not end, and had to be stopped.');
  });

  it('leaves nothing behind when a run is cancelled', async () => {
    await settings().update('timeLimit', 3600);
    const notes = path.join(folder, 'notes.json');
    const tested = run('testProgram', write('peg.py', spawner(notes)));
    await whenStarted(notes);
    await vscode.commands.executeCommand('testing.cancelRun');
    assert.equal(await tested, undefined);
    await assertNothingLeft(notes);
  });

  it('makes one run of a double click', async () => {
    const runs = path.join(folder, 'runs');
    const counts = `open(${JSON.stringify(runs)}, "a").write("x")\n`;
    const program = write('laptopsE.py', counts + sourceOf('laptops.py'));
    const [first, second] = await Promise.all([
      run('testProgram', program),
      run('testProgram', program),
    ]);
    assert.equal(first, second);
    assert.equal(fs.readFileSync(runs, 'utf8').length, countsOf(first.tests).passed);
  });

  it('ends a run when the mended program is tested', async () => {
    await settings().update('timeLimit', 3600);
    const notes = path.join(folder, 'notes.json');
    const program = write('laptopsE.py', spawner(notes));
    const document = await vscode.workspace.openTextDocument(program);
    const stale = run('testProgram', program);
    await whenStarted(notes);
    const edit = new vscode.WorkspaceEdit();
    edit.replace(program, new vscode.Range(0, 0, document.lineCount, 0), sourceOf('laptops.py'));
    await vscode.workspace.applyEdit(edit);
    assert.equal((await run('testProgram', program)).verdict, 'accepted');
    assert.equal(await stale, undefined);
    await assertNothingLeft(notes);
  });

  it('marks a warning in the source, until it is edited', async () => {
    write('helper.py', '');
    const program = write(
      'laptopsE.py',
      `\ntry:\n    import helper\nexcept ImportError: pass\n${sourceOf('laptops.py')}`,
    );
    await run('testProgram', program);
    const marks = () =>
      vscode.languages.getDiagnostics(program).map(({ code, range }) => [code, range.start.line]);
    assert.deepEqual(marks(), [['second-file', 2]]);
    const edit = new vscode.WorkspaceEdit();
    edit.insert(program, new vscode.Position(0, 0), '#');
    await vscode.window.showTextDocument(program);
    await vscode.workspace.applyEdit(edit);
    assert.deepEqual(marks(), []);
  });

  it('checks an output file, or an unsaved one', async () => {
    const input = write('two.tanoi', '2\n2\n1\n');
    assert.equal(
      (await run('checkOutput', input, write('moves.out', '1,3\r1,3\r'))).verdict,
      'accepted',
    );
    const pasted = await vscode.workspace.openTextDocument({ content: '1,2\n1,3\n2,3\n' });
    await vscode.window.showTextDocument(pasted);
    assert.match(
      (await run('checkOutput', input, pasted.uri)).message,
      /^Move 3 \(2,3\) is illegal/,
    );
  });
});
