import * as vscode from 'vscode';
import { MAX_LINES_UNASKED } from '../core/limits';
import { Refusal } from '../core/refusal';
import type { LineEnd, LineRange } from '../core/output';
import { counted, grouped } from '../core/text/words';
import { Cancelled } from '../worker/channel/messages';
import type { Documents } from './documents';
import { command, showInfo, withProgress } from './feedback';
import { inputFor } from './inputs';
import { nameOf, siblingOf } from './languages';
import type { Snapshot } from './snapshot';

const MAX_LINES_COPIED = 1_000_000n;

interface Choice {
  readonly eol: LineEnd;
  readonly range: LineRange;
  /** "92 moves". */
  readonly words: string;
}

/** Copies and saves the assignment's output. */
export class OutputCommands {
  private readonly closing = new AbortController();
  private readonly saves = new Set<Promise<unknown>>();

  constructor(private readonly documents: Documents) {}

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
    const snapshot = await inputFor(this.documents, uri);
    const { eol, range, words } = await choose(snapshot, 'copy', MAX_LINES_COPIED);
    await vscode.env.clipboard.writeText(await snapshot.ask('outputText', { eol, range }));
    showInfo(`Copied ${words}.`);
  }

  private async save(uri?: vscode.Uri): Promise<void> {
    const snapshot = await inputFor(this.documents, uri);
    const { eol, range, words } = await choose(snapshot, 'save', MAX_LINES_UNASKED);
    // The dialog is what asks before a file is overwritten.
    const defaultUri = siblingOf(snapshot.document.uri, '.out');
    const target = await vscode.window.showSaveDialog({ title: `Save ${words}`, defaultUri });
    if (!target) return;
    if (target.scheme !== 'file') throw new Refusal('Output can be saved only to a file on disk.');
    if (!snapshot.isCurrent) throw new Refusal('The input has changed. Save its output again.');

    // Not `snapshot.ask`: once begun, a save goes on through edits.
    const request = { snapshot: snapshot.id, eol, range, path: target.fsPath };
    const saving = withProgress(`Saving ${words}`, ({ signal, onProgress }) => {
      const either = AbortSignal.any([signal, this.closing.signal]);
      return this.documents.worker.call('saveOutput', request, { signal: either, onProgress });
    });
    this.saves.add(saving);
    await saving.finally(() => this.saves.delete(saving));
    showInfo(`Saved ${words} to ${nameOf(target)}.`);
  }
}

/** The whole output, or a range that the user picks if that is more than `most` lines. */
async function choose(snapshot: Snapshot, verb: string, most: bigint): Promise<Choice> {
  const { output, errorLine } = await snapshot.summary;
  if (!output) throw new Refusal(`There is no output yet: line ${errorLine} has an error.`);
  const { lines, noun } = output;
  const settings = vscode.workspace.getConfiguration('stepwise', snapshot.document);
  const eol = settings.get<LineEnd>('output.lineEnd', 'lf');
  if (lines <= most) return { eol, range: { skip: 0n, take: lines }, words: counted(lines, noun) };

  const parse = (text: string): LineRange | string => {
    const bounds = /^(\d+)[-–](\d+)$/.exec(text.replace(/[\s,_]/g, ''));
    if (!bounds) return `Give the first and the last ${noun}, as in 1-1000.`;
    const [first, last] = [BigInt(bounds[1]), BigInt(bounds[2])];
    if (first < 1n || last < first)
      return `The first ${noun} is at least 1, and not after the last.`;
    if (last > lines) return `There are only ${counted(lines, noun)}.`;
    if (last - first >= most) return `That is more than ${grouped(most)} ${noun}s.`;
    return { skip: first - 1n, take: last - first + 1n };
  };
  const typed = await vscode.window.showInputBox({
    title: `${counted(lines, noun)} are too many to ${verb}`,
    prompt: `Which ${noun}s, from first to last?`,
    value: '1-100000',
    ignoreFocusOut: true,
    validateInput: (text) => {
      const result = parse(text);
      return typeof result === 'string' ? result : undefined;
    },
  });
  const range = parse(typed ?? '');
  if (typeof range === 'string') throw new Cancelled();
  return { eol, range, words: counted(range.take, noun) };
}
