// Keeps what programs were found to do on the open inputs, so that a reload loses none of it.
import * as v from 'valibot';
import * as vscode from 'vscode';
import type { Coverage } from '../../judge/results';
import type { Task } from '../../problems/tasks';
import { fingerprintOf } from '../../viewer/saved-state';
import type { Findings } from '../../viewer/session/findings';
import { addressOf } from './languages';

const STATE_KEY = 'findings';
const MAX_STORED = 10;
/** In characters, of an input and of its findings as JSON. Longer ones last only until a reload. */
const MAX_STORED_LENGTH = 2_000_000;

/** The run that findings come from. */
export interface Origin {
  /** The address of the program. */
  readonly program: string;
  readonly task: Task;
  /** Stepwise found the input, rather than was given it. */
  readonly isCounterexample: boolean;
  /** The commands with which a user would build and run it. */
  readonly byHand?: readonly (readonly string[])[];
  readonly coverage?: Coverage;
}

interface Entry {
  /** Absent once they are out of date or dismissed. */
  findings?: Findings;
  readonly origin?: Origin;
  /** Of the text that they are about. */
  readonly fingerprint?: number;
  /** What is shown of an unsaved input in place of findings that are out of date. */
  reminder?: Findings;
}

const Stored = v.object({
  version: v.literal(1),
  /** By address, the latest last. Moves are written as lists of numbers. */
  entries: v.array(v.tuple([v.string(), v.string()])),
});

export class FindingsStore {
  private readonly entries = new Map<string, Entry>();
  /** By entry: the version of the open document that has its text. */
  private readonly versions = new WeakMap<
    Entry,
    { document: vscode.TextDocument; version: number }
  >();
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;

  constructor(private readonly state: vscode.Memento) {
    const stored = state.get(STATE_KEY);
    if (!v.is(Stored, stored)) return;
    for (const [address, json] of stored.entries) {
      this.entries.set(
        address,
        JSON.parse(json, (key, value) =>
          key === 'moves' && Array.isArray(value) ? Uint8Array.from(value) : value,
        ),
      );
    }
  }

  register(): vscode.Disposable {
    const { workspace } = vscode;
    return vscode.Disposable.from(
      // The name of an unsaved input is used again, for another.
      workspace.onDidCloseTextDocument(({ uri, isUntitled, isClosed }) => {
        if (isUntitled && isClosed && this.entries.delete(addressOf(uri))) this.save();
      }),
      workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length > 0) this.noteEditOf(`${document.uri}`);
      }),
    );
  }

  of(document: vscode.TextDocument): Findings | undefined {
    const entry = this.entries.get(addressOf(document.uri));
    return (this.isUnedited(document) ? entry?.findings : undefined) ?? entry?.reminder;
  }

  originOf(uri: vscode.Uri): Origin | undefined {
    return this.entries.get(addressOf(uri))?.origin;
  }

  /** Whether a document has findings, and the text that they were made for. */
  isUnedited(document: vscode.TextDocument): boolean {
    const entry = this.entries.get(addressOf(document.uri));
    if (!entry) return false;
    if (this.versions.get(entry)?.document !== document) {
      // After a reload, or after the file was closed, only the text itself can tell.
      const isSame =
        entry.fingerprint !== undefined && entry.fingerprint === fingerprintIfShort(document);
      this.versions.set(entry, { document, version: isSame ? document.version : NaN });
    }
    return this.versions.get(entry)!.version === document.version;
  }

  set(
    document: vscode.TextDocument,
    findings: Findings | undefined,
    origin = this.originOf(document.uri),
  ): void {
    const reminder = document.isUntitled && findings?.actions ? reminderOf(findings) : undefined;
    const entry = { findings, origin, reminder, fingerprint: fingerprintIfShort(document) };
    this.versions.set(entry, { document, version: document.version });
    this.entries.delete(addressOf(document.uri));
    this.entries.set(addressOf(document.uri), entry);
    this.save();
  }

  dismiss(document: vscode.TextDocument): void {
    Object.assign(this.entries.get(addressOf(document.uri)) ?? {}, {
      findings: undefined,
      reminder: undefined,
    });
    this.save();
  }

  outdateFor(document: vscode.TextDocument): void {
    const entry = this.entries.get(addressOf(document.uri));
    if (!entry?.findings) return;
    entry.findings = undefined;
    this.save();
  }

  /** Takes down what a program did, once it is tested again. */
  outdate(author: string): void {
    for (const entry of this.entries.values())
      if (entry.findings?.author === author) entry.findings = undefined;
    this.save();
  }

  /** The findings stay, as the student is most likely working from them. */
  private noteEditOf(program: string): void {
    const stale = [...this.entries.values()].filter(
      ({ origin, findings }) =>
        origin?.program === program && findings && !findings.isProgramEdited,
    );
    for (const entry of stale) entry.findings = { ...entry.findings, isProgramEdited: true };
    if (stale.length > 0) this.save();
  }

  private save(): void {
    for (const address of [...this.entries.keys()].slice(0, -MAX_STORED))
      this.entries.delete(address);
    const entries = [...this.entries]
      .map(([address, entry]) => [address, JSON.stringify(entry, withMovesListed)])
      .filter(([, json]) => json.length <= MAX_STORED_LENGTH);
    void this.state.update(STATE_KEY, { version: 1, entries });
    this.changed.fire();
  }
}

function reminderOf({ author, actions }: Findings): Findings {
  return {
    author,
    message: 'The last verdict on this input is out of date.',
    actions: [
      'runOnInput',
      ...actions!.filter((action) =>
        ['saveAsTest', 'stepThrough', 'debugOnInput'].includes(action),
      ),
    ],
  };
}

function fingerprintIfShort(document: vscode.TextDocument): number | undefined {
  const isShort =
    document.lineCount < MAX_STORED_LENGTH / 10 &&
    document.offsetAt(new vscode.Position(document.lineCount, 0)) <= MAX_STORED_LENGTH;
  return isShort ? fingerprintOf(document.getText()) : undefined;
}

function withMovesListed(_: string, value: unknown): unknown {
  if (!(value instanceof Uint8Array)) return value;
  return value.length < MAX_STORED_LENGTH / 4 ? [...value] : undefined;
}
