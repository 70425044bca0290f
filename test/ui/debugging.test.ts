// The debug adapters are the real ones. An extension with no code of its own registers them.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import which from 'which';
import { inProject } from '../support/paths';
import { eventually, Picture, useOwnWindow, workbench } from './support';

const succeeds = (program, ...words) => spawnSync(program, words).status === 0;
const python = which
  .sync('python3', { all: true, nothrow: true })
  ?.find((each) => succeeds(each, '-c', 'import debugpy'));
const gdb = [inProject('.editors', 'gdb', 'bin', 'gdb'), 'gdb'].find((each) =>
  succeeds(each, '--batch', '-ex', 'python import gdb.dap'),
);
const launch = { properties: { program: { type: 'string' } } };
const debuggers = [
  { type: 'debugpy', program: python, args: ['-m', 'debugpy.adapter'] },
  { type: 'gdb', program: gdb && which.sync(gdb), args: ['--quiet', '--interpreter=dap'] },
].map((each) => ({ ...each, label: each.type, configurationAttributes: { launch } }));

const CPP = `#include <iostream>
int main() {
  int n, first;
  std::cin >> n >> first;
  int *nowhere = nullptr;
  if (first == 13) *nowhere = 1;
  std::cout << first << "\\n";
}
`;

function need(test, program, name) {
  assert.ok(program || !process.env.CI, `CI must have ${name}.`);
  if (!program) test.skip();
}

async function expectStop(file, line, variable) {
  const { page } = workbench;
  await page.locator('.codicon-debug-stackframe').first().waitFor({ timeout: 60_000 });
  await page.locator('[id="status.editor.selection"]', { hasText: `Ln ${line},` }).waitFor();
  if (variable)
    await page
      .locator('.debug-variables .monaco-list-row', { hasText: variable })
      .first()
      .waitFor();
  await page.locator('.editor-group-container .tab.active', { hasText: file }).waitFor();
}

async function breakAt(file, line) {
  await workbench.openFile(file);
  await workbench.clickInText();
  await workbench.page.keyboard.press('Control+Home');
  for (let at = 1; at < line; at++) await workbench.page.keyboard.press('ArrowDown');
  await workbench.runCommand('Debug: Toggle Breakpoint');
}

describe('debugging on an input', function () {
  this.timeout(120_000);
  // Unlike the extension's, Debian's debugpy needs other packages, which another Python would not find.
  before(() => {
    const where = 'import debugpy; print(debugpy.__path__[0], end="")';
    if (python)
      process.env.PYTHONPATH = path.dirname(String(spawnSync(python, ['-c', where]).stdout));
  });
  after(() => delete process.env.PYTHONPATH);
  useOwnWindow({
    settings: {
      'debug.openDebug': 'openOnSessionStart',
      'debug.internalConsoleOptions': 'neverOpen',
    },
    contributes: { debuggers, breakpoints: [{ language: 'python' }, { language: 'cpp' }] },
  });

  const inWorkspace = (name) => path.join(workbench.workspace, name);

  afterEach(async () => {
    const toolbar = workbench.page.locator('.debug-toolbar');
    if (await toolbar.isVisible()) await toolbar.locator('.codicon-debug-stop').click();
    await toolbar.waitFor({ state: 'hidden' });
    await workbench.runCommand('Remove All Breakpoints');
    await workbench.showOnlyExplorer();
  });

  describe('in Python', () => {
    before(function () {
      need(this, python, 'debugpy');
    });

    it("goes from the counterexample's picture to a breakpoint", async () => {
      await breakAt('best-stretch/student.py', 5);
      await workbench.clickEditorAction('Test this program');
      await (await Picture.visibleIn(workbench)).click('Debug on this input');
      await expectStop('student.py', 5, /profit\s*=\s*-1/);
    });

    it('stops at the start from the Testing view, and leaves no breakpoint behind', async () => {
      await workbench.runCommand('Testing: Focus on Test Explorer View');
      await workbench.clickTestMenu('student.py', 'Debug Test');
      await expectStop('student.py', 1);
      await workbench.runCommand('Debug: Continue');
      await eventually(async () =>
        assert.equal(
          await workbench.page
            .locator('.glyph-margin-widgets [class*=debug-breakpoint]:not([class*=hint])')
            .count(),
          0,
        ),
      );
    });

    it("stops at the crash, on a built-in problem's input", async () => {
      workbench.writeFile('crash/peg.py', 'input()\nboard = input()\nprint(board[12])\n');
      workbench.writeFile('crash/mine.peg', '1\noo-o--------\n');
      await workbench.openFile('crash/mine.peg');
      await workbench.runCommand('Stepwise: Debug on this input');
      await expectStop('peg.py', 3, /board\s*=\s*'oo-o--------'/);
    });
  });

  describe('in C++', () => {
    beforeEach(function () {
      need(this, gdb, "gdb's debug adapter");
      fs.mkdirSync(inWorkspace('c++'));
      fs.copyFileSync(inWorkspace('best-stretch/input.ctd'), inWorkspace('c++/input.ctd'));
      workbench.writeFile('c++/my first.cpp', CPP);
      workbench.writeFile('c++/fine.in', '1\n42\n');
      workbench.writeFile('c++/crash.in', '1\n13\n');
    });

    it('goes from an input to a breakpoint', async () => {
      await breakAt('c++/my first.cpp', 7);
      await workbench.openFile('c++/fine.in');
      await workbench.clickLens('Debug');
      await expectStop('my first.cpp', 7, /first\s*=\s*42/);
    });

    it('stops at the crash', async () => {
      await workbench.openFile('c++/crash.in');
      await workbench.clickLens('Debug');
      await expectStop('my first.cpp', 6, /first\s*=\s*13/);
    });
  });
});
