import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { needCompilerFor } from '../programs/compilers';
import { eventually, Picture, shows, workbench } from './support';

const HANDOUT = `Sample Input 1
5
3 -4 5 -1 2
Sample Output 1
6
Sample Input 2
3
-7 1 2
Sample Output 2
3
`;

const STATEMENT = `A made-up handout.
Input
The first line contains n (1 ≤ n ≤ 100). The next line contains n integers a_i (−50 ≤ a_i ≤ 50).
Output
Print the largest sum of a stretch.
`;

const press = (name) => workbench.page.getByRole('button', { name }).click({ timeout: 50_000 });
const inWorkspace = (name) => path.join(workbench.workspace, name);
const hasLens = (pattern) =>
  eventually(async () => assert.match((await workbench.lenses()).join(' | '), pattern));
const expectInPicture = (pattern) =>
  eventually(
    async () =>
      assert.match(await (await workbench.webview()).locator('body').innerText(), pattern),
    50_000,
  );

/** A copy of the example, whose reference leaves a trace of having run. */
function copyExample(name) {
  fs.cpSync(inWorkspace('best-stretch'), inWorkspace(`work/${name}`), { recursive: true });
  const trace = inWorkspace(`work/${name}.ran`);
  const reference = workbench.readFile('best-stretch/reference.py');
  workbench.writeFile(
    `work/${name}/reference.py`,
    `open(${JSON.stringify(trace)}, "w")\n${reference}`,
  );
  return trace;
}

async function expectHover(text, pattern) {
  await workbench.page
    .locator('.view-line:visible')
    .getByText(text)
    .first()
    .hover({ position: { x: 3, y: 8 } });
  await workbench.page.locator('.monaco-hover:visible', { hasText: pattern }).waitFor();
  await workbench.page.keyboard.press('Escape');
  await workbench.page.mouse.move(700, 700);
}

describe('any assignment', function () {
  this.timeout(120_000);

  before(function () {
    needCompilerFor(this, 'student.py');
  });

  it('goes from the beaker on a lone program to its failing input, by a handout and a brute force', async () => {
    workbench.writeFile('work/lone/mine.py', workbench.readFile('best-stretch/student.py'));
    await workbench.openFile('work/lone/mine.py');
    await workbench.clickEditorAction('Test this program');
    await workbench.pick('A new assignment');
    await hasLens(/Make the assignment/);
    await workbench.type(STATEMENT + HANDOUT);
    await workbench.expectNotification(/Took 2 samples/);
    assert.match(workbench.readFile('work/lone/mine-assignment/input.ctd'), /INT\(-50, 50, a\)/);
    assert.equal(
      workbench.readFile('work/lone/mine-assignment/handout.txt').trim(),
      (STATEMENT + HANDOUT).trim(),
    );
    await press('Add a brute force');
    await workbench.page.locator('.tab.active', { hasText: 'brute.py' }).waitFor();
    await workbench.clickInText();
    await workbench.type(workbench.readFile('best-stretch/reference.py'));
    await workbench.page.keyboard.press('Control+S');
    await expectInPicture(/mine\.py: .*expected -1, got 0/);
    await hasLens(/^Answer: -1 \| Run my program \| Step through \| Debug$/);
    await (await Picture.visibleIn(workbench)).click('Save it as a test');
    await expectInPicture(/Saved as counterexample\.in/);
    assert.equal(workbench.readFile('work/lone/mine-assignment/counterexample.in'), '1\n-1\n');
    assert.equal(workbench.readFile('work/lone/mine-assignment/counterexample.ans'), '-1\n');
    assert.equal(await workbench.page.locator('.tab.dirty').count(), 0);
  });

  it('asks whether an input is allowed under a format drafted from samples, and takes the answer', async () => {
    await workbench.runCommand('Stepwise: New assignment…');
    await workbench.pick('Paste the samples');
    await hasLens(/Make the assignment/);
    await workbench.type(HANDOUT);
    await workbench.clickLens('Make the assignment from these samples');
    await workbench.page.getByText("The name of the assignment's new folder").waitFor();
    await workbench.answer('stretch');
    await workbench.expectNotification(/Drafted the format of stretch/);
    assert.match(workbench.readFile('stretch/input.ctd'), /INT.*# guess[^]*REP/i);
    assert.equal(workbench.readFile('stretch/sample2.ans'), '3\n');

    for (const name of ['reference.py', 'student.py'])
      workbench.writeFile(`stretch/${name}`, workbench.readFile(`best-stretch/${name}`));
    await workbench.openFile('stretch/student.py');
    await workbench.clickEditorAction('Test this program');
    await expectInPicture(/student\.py: [^]*a question, not a verdict/);
    const drafted = workbench.readFile('stretch/input.ctd');
    const first = await Picture.visibleIn(workbench);
    assert.doesNotMatch((await workbench.notifications()).join(), /allowed/);
    await first.click('No, narrow the format');
    await shows(() => first.frame.isDetached(), true);
    assert.notEqual(workbench.readFile('stretch/input.ctd'), drafted);
    await expectInPicture(/Is it allowed\?/);
    await (await Picture.visibleIn(workbench)).click('Yes, make it a test');
    await expectInPicture(/student\.py failed 1 of 3 tests/);
  });

  it('takes a problem from Competitive Companion, only while asked to', async () => {
    const post = () =>
      fetch('http://127.0.0.1:10043/', {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({ name: '../Stretch', tests: [{ input: '1\n5\n', output: '5\n' }] }),
      });
    await workbench.runCommand('Stepwise: New assignment…');
    await workbench.pick('Receive it from Competitive Companion');
    await workbench.expectNotification(/Waiting for Competitive Companion/);
    assert.equal((await post()).status, 200);
    await workbench.page.getByText("The name of the assignment's new folder").waitFor();
    await workbench.page.keyboard.press('Enter');
    await workbench.expectNotification(/Drafted the format of stretch/);
    assert.equal(workbench.readFile('stretch/sample1.in'), '1\n5\n');
    await assert.rejects(post());
  });

  it('helps to write a format', async () => {
    copyExample('format');
    await workbench.openFile('work/format/input.ctd');
    await hasLens(/generated inputs/);
    await expectHover('REPI', /with i counting from 0/);
    await workbench.clickLens('Show a few generated inputs');
    await workbench.page.locator('.view-line', { hasText: /Input.5/ }).waitFor();
    await workbench.clickInText();
    await workbench.page.keyboard.press('Control+End');
    await workbench.page.keyboard.type('ASS');
    await workbench.page.locator('.suggest-widget.visible', { hasText: 'ASSERT' }).waitFor();
    await workbench.page.locator('.squiggly-error').first().waitFor();
    await workbench.page.keyboard.press('Escape');
    await workbench.page.keyboard.press('Control+A');
    await workbench.page.keyboard.press('Delete');
    await workbench.page.locator('.squiggly-error').waitFor({ state: 'detached' });
    await workbench.type('#: sorted(a)\nREP(3, SPACE) INT(1, 2·10^5, a) END NEWLINE');
    // A text or a mark that changes would cancel the request for fixes.
    await workbench.page.locator('.squiggly-error').waitFor();
    await workbench.page.locator('[class*=lightbulb-auto]:visible').waitFor();
    await workbench.page.keyboard.press('Control+.');
    await workbench.page.getByText('Write 2·10^5 as 2*10^5').waitFor();
    await workbench.page.keyboard.press('Enter');
    await workbench.page.locator('.squiggly-error').waitFor({ state: 'detached' });
    await expectHover('sorted', /less than the one before/);
  });

  it('checks, explains, answers and draws an input, and runs the reference only once asked', async () => {
    const trace = copyExample('input');
    workbench.writeFile('work/input/mine.in', '4\n7 -9 3 5\n');
    await workbench.openFile('work/input/mine.in');
    await hasLens(/Solve this input with the reference/);
    await expectHover(/^7/, /profit\[0\]: a whole number from/);
    assert.ok(!fs.existsSync(trace));
    await workbench.clickInText();

    await workbench.clickLens('Solve this input with the reference');
    await hasLens(/Answer: 8/);
    await expectInPicture(/answer\s*8[^]*profit/);
    await workbench.clickInText();
    await workbench.page.keyboard.press('Control+End');
    await workbench.page.keyboard.press('ArrowLeft');
    await workbench.page.keyboard.type('0');
    await hasLens(/Answer: 53/);
    await expectInPicture(/50/);
    await (await workbench.webview()).getByRole('button', { name: 'Export as web page' }).click();
    await workbench.saveAs('work/input/mine');
    await shows(() => workbench.readFile('work/input/mine.html'), /"text":"4\\n7 -9 3 50\\n"/);
    await workbench.clickInText();
    await workbench.page.keyboard.press('Control+End');
    await workbench.page.keyboard.press('ArrowLeft');
    await workbench.page.keyboard.type('000000000');
    await workbench.page.locator('.squiggly-error').first().waitFor();
    await hasLens(/not valid/);
  });

  it("leaves other tools' .in files alone", async () => {
    copyExample('make');
    const language = workbench.page.locator('[id="status.editor.mode"]');
    for (const [name, isOurs] of [
      ['make/sample1.in', true],
      ['other.in', false],
      ['make/Makefile.in', false],
    ]) {
      workbench.writeFile(`work/${name}`, '1\n1\n');
      await workbench.openFile(`work/${name}`);
      await eventually(async () =>
        assert.equal((await language.innerText()).includes('Assignment input'), isOurs),
      );
    }
  });

  it("retests on save, and shows the failing input's lines", async () => {
    copyExample('save');
    await workbench.openFile('work/save/student.py');
    await workbench.clickEditorAction('Test this program');
    await expectInPicture(/student\.py: .*expected -1, got 0/);
    try {
      await (await Picture.visibleIn(workbench)).click('Show its lines');
      await workbench.page.locator('.coverage-deco-miss').first().waitFor({ state: 'attached' });
      await workbench.runCommand('Test: Clear Coverage');
      await workbench.clickTestMenu(/student\.py.*save/, 'Turn on Continuous Run');
      await workbench.clickInText();
      await workbench.page.keyboard.type('$');
      await workbench.page.keyboard.press('Control+S');
      await workbench.page.locator('.codicon-testing-error-icon').first().waitFor();
      await workbench.page.keyboard.press('Control+A');
      await workbench.type(workbench.readFile('best-stretch/reference.py'));
      await workbench.page.keyboard.press('Control+S');
      await workbench.expectNotification(/Now right on the input that failed/);
      await expectInPicture(/^(?![^]*Wrong answer)[^]*profit/);
      await workbench.runCommand('Test: Stop Continuous Run');
    } finally {
      await workbench.showOnlyExplorer();
    }
  });

  it('says which debugger to get', async () => {
    await workbench.openFile('best-stretch/sample1.in');
    await workbench.clickLens('Debug');
    await workbench.expectNotification(/install the extension "Python Debugger"/);
  });
});
