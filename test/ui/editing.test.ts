import { Picture, shows, workbench } from './support';

const hole = (number) => new RegExp(`^Hole ${number},`);

describe('editing in the picture', () => {
  it("edits holes and cases, with VS Code's undo, dirty mark and save", async () => {
    const picture = await Picture.of(workbench, 'edited.peg', '2\n  oo-\n\n-o-\n');
    await picture.click('Edit', hole(3));
    await picture.answers('3 pegs left · 0 jumps');
    await shows(() => workbench.isDirty(), true);
    await picture.press('ControlOrMeta+z');
    await picture.answers('1 peg left · 1 jump');
    await shows(() => workbench.isDirty(), false);

    await picture.press('ArrowLeft', 'Space');
    await picture.answers('1 peg left · 0 jumps');
    await picture.click('Duplicate case');
    await shows(() => picture.frame.locator('.titles').innerText(), /case 2 of 3/);
    await picture.click('Add case');
    await picture.answers('0 pegs left · 0 jumps');
    await picture.saves('edited.peg', '4\n  o--\no--\n------------\n\n-o-\n');
  });

  it('takes a burst of edits to an untitled text, and keeps Undo in a game or a field away from it', async () => {
    await workbench.runCommand('File: New Untitled Text File');
    await workbench.page.locator('.editor-instance .view-lines').click();
    await workbench.page.keyboard.insertText('1\n------');
    await workbench.runCommand('Stepwise: Solve this input');
    await workbench.pick('Peg Removal');
    const picture = await Picture.visibleIn(workbench);
    await picture.click('Edit');
    await picture.frame.locator('[data-hole]').evaluateAll((holes) => {
      for (const at of [1, 2, 4, 5]) holes[at].dispatchEvent(new MouseEvent('click'));
    });
    await shows(() => picture.board(), '-oo-oo');

    await picture.click('Try it', hole(1));
    await picture.says('Hole 1 is empty. Pick up a peg first.');
    await picture.click(hole(2));
    await picture.says(/within reach/);
    await picture.click(hole(4));
    await shows(() => picture.board(), '---ooo');
    await picture.press('ControlOrMeta+z', 'ControlOrMeta+z', 'ControlOrMeta+z');
    await shows(() => picture.board(), '-oo-oo');
    await picture.press('ControlOrMeta+Shift+z');
    await shows(() => picture.board(), '---ooo');

    await picture.click('Watch');
    await picture.frame.getByLabel('Go to step').click();
    await picture.press('7', 'ControlOrMeta+z', 'ControlOrMeta+z');
    await shows(() => picture.step(), '0');

    // This edit follows any Undo that got through.
    await picture.click('Edit', hole(1));
    await shows(() => picture.board(), 'ooo-oo');
    await picture.press('ControlOrMeta+z');
    await shows(() => picture.board(), '-oo-oo');
  });

  it('keeps Undo to the name being typed but not to a field without typing, and the focus in a list that loses its last row', async () => {
    const picture = await Picture.of(workbench, 'typing.laptops', '1\n1\nA\n1\nB\n1\nA B\n');
    await picture.click('Edit');
    await picture.enter('Add adaptor', 'B A');
    await picture.answers('0 of 1 laptop without power');
    const name = picture.frame.getByLabel('Type of outlet 1');
    await name.click();
    await picture.press('End', 'x', 'ControlOrMeta+z');
    await shows(() => name.inputValue(), 'A');
    await picture.saves('typing.laptops', '1\n1\nA\n1\nB\n2\nA B\nB A\n');

    await name.fill('C');
    await picture.press('Tab');
    await picture.frame.getByLabel('Add laptop').click();
    await picture.answers('1 of 1 laptop without power');
    await picture.press('ControlOrMeta+z');
    await shows(() => name.inputValue(), 'A');

    await picture.enter('Type of outlet 1', 'two words');
    await picture.says('"two words" was not taken. A type name is one word, without spaces.');
    await picture.press('Escape');

    await picture.click('Remove adaptor 2');
    await picture.answers('1 of 1 laptop without power');
    await shows(
      () => picture.frame.evaluate(() => document.activeElement.ariaLabel),
      'The adaptors',
    );
  });

  it('offers the sample for an empty file, and saves it however soon', async () => {
    const picture = await Picture.of(workbench, 'empty.tanoi', '');
    await picture.button('Start from the sample').evaluate((button) => {
      button.click();
      const key = { key: 's', code: 'KeyS', keyCode: 83, ctrlKey: true, bubbles: true };
      button.dispatchEvent(new KeyboardEvent('keydown', key));
    });
    await picture.answers('2 moves');
    await shows(() => workbench.readFile('empty.tanoi'), '2\n2\n1\n');
  });

  it('drops an edit aimed at an older text', async () => {
    const picture = await Picture.of(workbench, 'race.peg', '3\noo-\nooo\n---\n');
    await picture.answers('1 peg left · 1 jump');
    await picture.button('Delete case').evaluate((button) => [button.click(), button.click()]);
    await picture.answers('3 pegs left · 0 jumps');
    await picture.saves('race.peg', '2\nooo\n---\n');
  });
});
