// The offline page: one HTML file that holds its inputs, the analysis and the picture.
import { render } from 'preact';
import { webWorkerOf } from '../browser/ports';
import type { PageInput } from '../preview/web-page';
import { Address } from './address';
import { Desk } from './desk';
import { Notices } from './notices';
import { Shell } from './shell';
// After the picture's own styles, which it builds on.
import './page.css';

/** The build's bundle of worker.ts. */
declare const WORKER_SOURCE: string;

const inputs: PageInput[] = JSON.parse(document.getElementById('inputs')!.textContent);
const notices = new Notices();
const desk = new Desk(inputs, webWorkerOf(WORKER_SOURCE), notices);
const address = new Address(desk, notices);

// The picture's styles know a theme by VS Code's names for it.
const dark = matchMedia('(prefers-color-scheme: dark)');
const followTheme = (): void =>
  void (document.body.className = dark.matches ? 'vscode-dark' : 'vscode-light');
dark.addEventListener('change', followTheme);
followTheme();

const isField = (target: EventTarget | null): boolean =>
  target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;

document.addEventListener('dragover', (event) => event.preventDefault());
document.addEventListener('drop', (event) => {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length === 0 && isField(event.target)) return;
  event.preventDefault();
  for (const file of files) desk.openFile(file).catch(notices.showFailure);
});
document.addEventListener('paste', ({ target, clipboardData }) => {
  const text = clipboardData?.getData('text/plain');
  if (text?.trim() && !isField(target)) desk.openText(text).catch(notices.showFailure);
});

render(<Shell desk={desk} notices={notices} address={address} />, document.getElementById('page')!);
