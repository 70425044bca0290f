// The ways out of the page: the clipboard, and downloads.
import { MAX_LINES_COPIED, MAX_LINES_HELD } from '../../base/limits';
import { parseRange } from '../../base/line-range';
import { UserError } from '../../base/user-error';
import { counted } from '../../base/text/words';
import type { Notices } from './notices';
import type { PageDocument } from './page-document';

/** Long enough for the browser to have begun a download. */
const KEEP_URL_MS = 60_000;

export function download(name: string, text: string, type = 'application/octet-stream'): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}

export async function copy(text: string, what: string, notices: Notices): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    throw new UserError('This browser does not let the page use the clipboard here.');
  }
  notices.showInfo(`Copied ${what}.`);
}

/** The whole output, or a range that the reader names if that is too long. */
export async function giveOutput(
  { name, snapshot }: PageDocument,
  way: 'copyOutput' | 'saveOutput',
  notices: Notices,
): Promise<void> {
  const { output, firstError } = await snapshot.summary;
  if (!output)
    throw new UserError(`There is no output yet: line ${firstError?.from.line} has an error.`);
  const [verb, most] = way === 'copyOutput' ? ['copy', MAX_LINES_COPIED] : ['save', MAX_LINES_HELD];
  const range =
    output.lines <= most
      ? { skip: 0n, take: output.lines, name: '' }
      : parseRange((await notices.askRange({ output, most, verb })) ?? '', output, most);
  if (typeof range === 'string') return;

  const text = await snapshot.ask('outputText', { eol: 'lf', range });
  if (way === 'copyOutput') await copy(text, counted(range.take, output.noun), notices);
  else download([name, range.name, 'out'].filter(Boolean).join('.'), text);
}
