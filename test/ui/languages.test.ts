import assert from 'node:assert/strict';
import { eventually, workbench } from './support';

/** The colour in which the open editor draws the first token that is exactly `text`. */
function colourOf(text) {
  const token = workbench.page.locator('.view-line span').getByText(text, { exact: true }).first();
  return token.evaluate((element) => getComputedStyle(element).color);
}

describe('languages', () => {
  const inputs = [
    {
      file: 'colours.peg',
      language: 'Peg Removal',
      text: '1\nooo---\n',
      tokens: ['1', 'ooo', '---'],
    },
    {
      file: 'COLOURS.LAPTOPS',
      language: 'UN Laptops',
      text: '1\n1\nNZ\n1\nUK\n1\nEU US\n',
      tokens: ['1', 'NZ', 'EU', 'US'],
    },
    { file: 'colours.tanoi', language: 'Hower of Tanoi', text: '2\n1\n2\n', tokens: ['2', '1'] },
  ];

  for (const { file, language, text, tokens } of inputs) {
    it(`names and colours ${file} as ${language}`, async () => {
      workbench.writeFile(file, text);
      await workbench.openFile(file);

      await workbench.page.locator('.statusbar').getByText(language, { exact: true }).waitFor();
      await eventually(async () => {
        const colours = await Promise.all(tokens.map(colourOf));
        assert.equal(new Set(colours).size, tokens.length, `Not all different: ${colours}`);
      });
    });
  }
});
