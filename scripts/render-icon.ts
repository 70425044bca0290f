// Renders the extension's icon from its SVG source, since a .vsix takes only a bitmap.
import { pathToFileURL } from 'node:url';
import { launchChromium } from '../test/support/editor/chromium';
import { inProject } from '../test/support/paths';

async function main(): Promise<void> {
  const browser = await launchChromium();
  const page = await browser.newPage({ viewport: { width: 256, height: 256 } });
  await page.goto(pathToFileURL(inProject('media/icons/stepwise.svg')).href);
  await page.screenshot({ path: inProject('media/icon.png'), omitBackground: true });
  await browser.close();
}

void main();
