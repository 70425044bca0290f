import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { eventually } from '../support/eventually';

const run = vscode.commands.executeCommand;
const lines = (text) => `${text.replaceAll('/', '\n')}\n`;
const fileNamed = (name) => vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, name);

async function open(name, content) {
  if (content !== undefined)
    await vscode.workspace.fs.writeFile(fileNamed(name), Buffer.from(content));
  return (await vscode.window.showTextDocument(fileNamed(name))).document;
}

async function answerLenses({ uri }) {
  return (await run('vscode.executeCodeLensProvider', uri))
    .filter(({ command }) => command.command === 'stepwise.showCase')
    .map(({ range, command }) => `${range.start.line + 1}: ${command.title}`);
}

function findings({ uri }) {
  return vscode.languages
    .getDiagnostics(uri)
    .map(
      ({ range: { start }, severity, code }) =>
        `${start.line + 1}:${start.character + 1} ${vscode.DiagnosticSeverity[severity]} ${code}`,
    );
}

const becomes = (read, expected) =>
  eventually(async () => assert.deepEqual(await read(), expected));

async function withSetting(name, value, check) {
  const settings = vscode.workspace.getConfiguration('stepwise');
  await settings.update(name, value, true);
  await check().finally(() => settings.update(name, undefined, true));
}

describe('inputs in the text editor', () => {
  afterEach(async () => {
    await vscode.workspace.saveAll();
    await run('workbench.action.closeAllEditors');
  });

  it('puts each answer above its case, unless lenses are off', async () => {
    const document = await open('sample.laptops');
    await becomes(
      () => answerLenses(document),
      ['2: 0 of 3 laptops without power', '13: 2 of 5 laptops without power'],
    );
    await withSetting('codeLens.enabled', false, () => becomes(() => answerLenses(document), []));
  });

  for (const [name, bytes] of Object.entries({
    'utf16.tanoi': Buffer.from('\ufeff3\r\n2\r\n3\r\n1\r\n', 'utf16le'),
    'mark.tanoi': '\ufeff3\n2\n3\n1',
    'MAC.TANOI': '3\r2\r3\r1\r',
  })) {
    it(`reads ${name} as the clean file`, async () => {
      const document = await open(name, bytes);
      await becomes(() => answerLenses(document), ['1: 4 moves']);
      assert.deepEqual(findings(document), []);
    });
  }

  it('reads a text that goes to the worker in several parts, and limits its lenses', async () => {
    const document = await open('parts.peg', `120000\r\n${'--ooo--oo---\r\n'.repeat(119_999)}--0`);
    await becomes(() => findings(document), ['120001:3 Error zero']);
    assert.equal((await answerLenses(document)).length, 600);
  });

  it('reads long lines, of which a part holds only a few', async () => {
    const document = await open('wide.peg', `200\n${`${'o'.repeat(10_000)}\n`.repeat(199)}--0\n`);
    await becomes(
      () => findings(document),
      [
        ...Array.from({ length: 199 }, (_, board) => `${board + 2}:1 Warning board-length`),
        '201:3 Error zero',
      ],
    );
  });

  it('keeps up with edits in several places, undo, and a change of line ends', async () => {
    const document = await open('edits.peg', lines('3/oo-/ooo/---'));
    const editor = vscode.window.activeTextEditor;
    const answers = async () => (await answerLenses(document)).map((lens) => lens.slice(0, 4));
    await becomes(answers, ['2: 1', '3: 3', '4: 0']);
    await editor.edit((edit) => {
      edit.replace(new vscode.Range(1, 0, 1, 3), '\n\no-o');
      edit.insert(new vscode.Position(3, 0), 'o-o-o-o');
    });
    await becomes(answers, ['4: 2', '5: 3', '6: 4']);
    await editor.edit((edit) => edit.setEndOfLine(vscode.EndOfLine.CRLF));
    await editor.edit((edit) => edit.delete(new vscode.Range(5, 0, 5, 2)));
    await becomes(answers, ['4: 2', '5: 3', '6: 3']);
    await run('undo');
    await becomes(answers, ['4: 2', '5: 3', '6: 4']);
    await run('workbench.action.files.revert');
    await becomes(answers, ['2: 1', '3: 3', '4: 0']);
  });

  it('marks a slipped count, keeps the other answer, and mends it with a quick fix', async () => {
    const document = await open('typo.laptops', lines('2/3/A/B/1/A/1/A B/1/A/1/B/1/A B'));
    await becomes(() => findings(document), ['2:1 Error wrong-count']);
    assert.deepEqual(await answerLenses(document), ['9: 1 of 1 laptop without power']);

    const [fix] = await run(
      'vscode.executeCodeActionProvider',
      document.uri,
      new vscode.Range(1, 0, 1, 0),
      'quickfix',
      1,
    );
    assert.equal(fix.title, 'Change the count to 2');
    await vscode.workspace.applyEdit(fix.edit);
    await becomes(() => findings(document), []);
    assert.equal((await answerLenses(document)).length, 2);
  });

  it('formats, keeping the line ends', async () => {
    const document = await open('untidy.tanoi', '3\r\n\r\n 2, 3  1\r\nthe  end');
    await becomes(() => findings(document), ['3:5 Warning shared-line', '4:1 Warning leftover']);
    await run('editor.action.formatDocument');
    await becomes(() => document.getText(), '3\r\n2\r\n3\r\n1\r\nthe  end\r\n');
  });

  it('has hovers, an outline and folding', async () => {
    const { uri } = await open('sample.laptops');
    const [hover] = await run('vscode.executeHoverProvider', uri, new vscode.Position(3, 1));
    assert.equal(
      hover.contents[0].value.replaceAll('\\', ''),
      'outlet 2 of 3, case 1\n\nPowers laptop 2, with no adaptor.',
    );

    const [first, second] = await run('vscode.executeDocumentSymbolProvider', uri);
    assert.deepEqual([second.name, second.detail], ['Case 2', '2 of 5 laptops without power']);
    assert.deepEqual(
      first.children.map(({ name }) => name),
      ['3 outlets', '3 laptops', '2 adaptors'],
    );
    const folds = await run('vscode.executeFoldingRangeProvider', uri);
    assert.ok(folds.some(({ start, end }) => start === 12 && end === 26));
  });

  it('validates the bytes, which the text does not show', async () => {
    const document = await open('windows.peg', '\ufeff1\r\n--ooo--oo---\r\n');
    await run('stepwise.validate');
    assert.deepEqual(findings(document), ['1:1 Error byte-order-mark', '1:2 Error line-end']);
  });

  it('copies the output with the line end of the setting', async () => {
    await open('sample.tanoi');
    await withSetting('output.lineEnd', 'cr', () => run('stepwise.copyOutput'));
    assert.equal(await vscode.env.clipboard.readText(), '1,3\r1,3\r');
  });

  it('opens one picture beside the text, however often it is solved', async () => {
    const { uri } = await open('sample.peg');
    await run('stepwise.solve');
    await run('stepwise.showCase', uri, 2);
    const tabs = () =>
      vscode.window.tabGroups.all.map((group) =>
        group.tabs.map(({ input }) => input.viewType ?? 'text'),
      );
    await becomes(tabs, [['text'], ['stepwise.picture']]);
  });
});
