import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { Picture, shows, useOwnWindow, workbench } from './support';

describe('in Restricted Mode', () => {
  useOwnWindow({ trusted: false });

  it('solves, and shows the picture', async () => {
    await workbench.page.locator('.statusbar').getByText('Restricted Mode').waitFor();
    const picture = await Picture.of(workbench, 'sample.tanoi');
    await shows(workbench.lenses.bind(workbench), ['2 moves', 'Copy output', 'Save output…']);
    await picture.click('Go to end');
    await shows(() => picture.disks(), '||1 2');
  });

  it('refuses to run a program', async () => {
    const trace = path.join(workbench.workspace, 'ran');
    workbench.writeFile('work/peg.py', `open(${JSON.stringify(trace)}, "w")`);
    await workbench.openFile('work/peg.py');
    await workbench.clickEditorAction('Test this program');
    await workbench.expectNotification(/only in a trusted workspace/);
    assert.ok(!fs.existsSync(trace));
  });

  it('refuses to mark a class', async () => {
    await workbench.runCommand('Notifications: Clear All Notifications');
    await workbench.runCommand('Stepwise: Mark submissions…');
    await workbench.expectNotification(/only in a trusted workspace/);
  });

  it("draws an assignment's input, and runs none of its programs", async () => {
    const trace = path.join(workbench.workspace, 'ran');
    workbench.writeFile('best-stretch/reference.py', `open(${JSON.stringify(trace)}, "w")`);
    await workbench.openFile('best-stretch/sample1.in');
    await workbench.clickLens('Show the picture');
    await shows(async () => (await workbench.webview()).locator('body').innerText(), /profit/);
    await workbench.clickLens('Debug');
    await workbench.expectNotification(/only in a trusted workspace/);
    assert.ok(!fs.existsSync(trace));
  });
});
