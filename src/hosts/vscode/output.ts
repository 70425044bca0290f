import * as vscode from 'vscode';
import { MAX_LINES_COPIED, MAX_LINES_HELD, MAX_LINES_UNASKED } from '../../base/limits';
import { type LineEnd, parseRange } from '../../base/output';
import { counted } from '../../base/text/words';
import { UserError } from '../../base/user-error';
import { Cancelled } from '../../base/work';
import type { OutputRequest } from '../../language/api';
import { askWhereToSave } from './dialogs';
import type { DocumentSnapshot } from './documents';
import { nameOf } from './languages';
import { command, showInfo, withProgress } from './notifications';
import type { Services } from './services';

interface ChosenOutput {
  readonly request: OutputRequest;
  /** "92 moves". */
  readonly words: string;
  /** How the name of a file with this output ends. */
  readonly ending: string;
}

/** Copies and saves the assignment's output. */
export class OutputCommands {
  private readonly closing = new AbortController();
  private readonly saves = new Set<Promise<unknown>>();

  constructor(private readonly services: Services) {}

  register(): vscode.Disposable {
    return vscode.Disposable.from(
      command('copyOutput', (uri?: vscode.Uri) => this.copy(uri)),
      command('saveOutput', (uri?: vscode.Uri) => this.save(uri)),
    );
  }

  /** Cancels any save, and waits until its partial file is gone. */
  async stop(): Promise<void> {
    this.closing.abort();
    await Promise.allSettled(this.saves);
  }

  private async copy(uri?: vscode.Uri): Promise<void> {
    const snapshot = await this.services.inputs.snapshotFor(uri);
    const { request, words } = await choose(snapshot, 'copy', MAX_LINES_COPIED);
    await vscode.env.clipboard.writeText(await snapshot.ask('outputText', request));
    showInfo(`Copied ${words}.`);
  }

  private async save(uri?: vscode.Uri): Promise<void> {
    const { inputs, hasDisk } = this.services;
    const snapshot = await inputs.snapshotFor(uri);
    const most = hasDisk ? MAX_LINES_UNASKED : MAX_LINES_HELD;
    const choice = await choose(snapshot, 'save', most);
    const title = `Save ${choice.words}`;
    const input = snapshot.document.uri;
    const target = await askWhereToSave({ title, input, ending: choice.ending });
    if (!snapshot.isCurrent) throw new UserError('The input has changed. Save its output again.');

    if (hasDisk && target.scheme === 'file') await this.stream(snapshot, choice, target);
    else await writeAtOnce(snapshot, choice, target);
    showInfo(`Saved ${choice.words} to ${nameOf(target)}.`);
  }

  private async stream(
    snapshot: DocumentSnapshot,
    choice: ChosenOutput,
    to: vscode.Uri,
  ): Promise<void> {
    // Not `snapshot.ask`: once begun, a save goes on through edits.
    const request = { ...choice.request, snapshot: snapshot.id, path: to.fsPath };
    const saving = withProgress(`Saving ${choice.words}`, ({ signal, onProgress }) => {
      const options = { signal: AbortSignal.any([signal, this.closing.signal]), onProgress };
      return this.services.documents.worker.call('saveOutput', request, options);
    });
    this.saves.add(saving);
    await saving.finally(() => this.saves.delete(saving));
  }
}

/** A virtual file system takes a file only as a whole. */
async function writeAtOnce(
  snapshot: DocumentSnapshot,
  { request, words }: ChosenOutput,
  to: vscode.Uri,
): Promise<void> {
  if (request.range.take > MAX_LINES_HELD) {
    throw new UserError(`${words} can be saved only to a file on disk.`);
  }
  const text = await snapshot.ask('outputText', request);
  await vscode.workspace.fs.writeFile(to, new TextEncoder().encode(text));
}

/** The whole output, or a range that the user picks if that is more than `most` lines. */
async function choose(
  snapshot: DocumentSnapshot,
  verb: string,
  most: bigint,
): Promise<ChosenOutput> {
  const { output, firstError } = await snapshot.summary;
  if (!output) {
    throw new UserError(`There is no output yet: line ${firstError?.from.line} has an error.`);
  }
  const { lines, noun } = output;
  const settings = vscode.workspace.getConfiguration('stepwise', snapshot.document);
  const eol = settings.get<LineEnd>('output.lineEnd', 'lf');
  if (lines <= most) {
    const request = { eol, range: { skip: 0n, take: lines } };
    return { request, words: counted(lines, noun), ending: '.out' };
  }

  const typed = await vscode.window.showInputBox({
    title: `${counted(lines, noun)} are too many to ${verb}`,
    prompt: `Which ${noun}s, from first to last? A power works too: 10^9-10^9+99.`,
    value: '1-100000',
    ignoreFocusOut: true,
    validateInput(text) {
      const result = parseRange(text, output, most);
      return typeof result === 'string' ? result : undefined;
    },
  });
  const range = parseRange(typed ?? '', output, most);
  if (typeof range === 'string') throw new Cancelled();
  const ending = `.${range.name}.out`;
  return { request: { eol, range }, words: counted(range.take, noun), ending };
}
