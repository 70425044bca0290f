// The offline page: one HTML file that holds its inputs, the analysis and the picture.
import { fromBase64url } from '@exodus/bytes/base64.js';
import { inflateSync, strFromU8 } from 'fflate';
import { render } from 'preact';
import { webWorkerOf } from '../../base/rpc/worker-client';
import { takesTyping } from '../../viewer/keys';
import type { PageInput } from '../../viewer/session/web-page';
import { PageDocuments } from './documents';
import { Notices } from './notices';
import { Shell } from './shell';
import { Tab } from './tab';
// After the picture's own styles, which it builds on.
import './page.css';

// The build's bundle of worker.ts, and the icon font. They are deflated to keep the page small.
declare const PACKED_WORKER: string;
declare const PACKED_FONT: string;
const unpacked = (packed: string): Uint8Array<ArrayBuffer> =>
  new Uint8Array(inflateSync(fromBase64url(packed)));
document.fonts.add(new FontFace('codicon', unpacked(PACKED_FONT)));

const inputs: PageInput[] = JSON.parse(document.getElementById('inputs')!.textContent);
const root = document.getElementById('page')!;

// The picture's styles know a theme by VS Code's names for it.
const dark = matchMedia('(prefers-color-scheme: dark)');
const followTheme = (): void =>
  void (document.body.className = dark.matches ? 'vscode-dark' : 'vscode-light');
dark.addEventListener('change', followTheme);
followTheme();

void start();

async function start(): Promise<void> {
  const notices = new Notices();
  const workerSource = strFromU8(unpacked(PACKED_WORKER));
  const documents = new PageDocuments(inputs, webWorkerOf(workerSource), notices);
  const tab = new Tab(documents, notices);
  if (documents.active.isEditable) receiveInputs(documents, notices);
  await tab.start();
  render(<Shell documents={documents} notices={notices} tab={tab} />, root);
}

/** Opens what is dropped or pasted on the page. */
function receiveInputs(documents: PageDocuments, notices: Notices): void {
  /** Words of the page itself, dragged by accident, are no input. */
  let isDraggedWithin = false;

  /** Files are opened wherever they land, and text unless it lands in a field. */
  function receive(event: Event, data: DataTransfer | null): void {
    const files = [...(data?.files ?? [])];
    const text = data?.getData('text/plain') ?? '';
    // Office programs copy a picture of the text along with it.
    const isText =
      files.length === 0 || (event.type === 'paste' && files[0].type.startsWith('image/'));
    if (isText && takesTyping(event.target)) return;
    event.preventDefault();
    if (!isText) for (const file of files) documents.openFile(file).catch(notices.showFailure);
    else if (text.trim() && !isDraggedWithin) documents.openText(text).catch(notices.showFailure);
  }

  document.addEventListener('dragstart', () => (isDraggedWithin = true));
  document.addEventListener('dragend', () => (isDraggedWithin = false));
  document.addEventListener('dragover', (event) => event.preventDefault());
  document.addEventListener('drop', (event) => receive(event, event.dataTransfer));
  document.addEventListener('paste', (event) => receive(event, event.clipboardData));
}
