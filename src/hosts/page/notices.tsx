// What the page tells or asks its reader, and what it hands over: downloads and the clipboard.
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { MAX_LINES_COPIED, MAX_LINES_HELD } from '../../base/limits';
import { type Output, parseRange } from '../../base/output';
import { counted } from '../../base/text/words';
import { UserError } from '../../base/user-error';
import { Cancelled } from '../../base/work';
import type { InputVersion } from '../../language/snapshot';
import type { PreviewHost } from '../../viewer/session/protocol';
import { Button } from '../../viewer/widgets';

/** Work that ends sooner than this shows no progress at all. */
const PROGRESS_DELAY_MS = 500;
const SHOWN_MS = 4000;

export interface Notice {
  readonly message: string;
  readonly isFailure?: boolean;
  /** Text for the reader to copy by hand. */
  readonly toCopy?: string;
  readonly download?: () => void;
  /** Present on a notice about work that is going on. */
  readonly cancel?: () => void;
}

/** Asks which lines of an output that is too long. */
interface RangeQuestion {
  readonly output: Pick<Output, 'lines' | 'noun'>;
  readonly most: bigint;
  readonly verb: string;
  answer(typed: string | undefined): void;
}

/** What the page has to tell the reader, or to ask. */
export class Notices {
  question: RangeQuestion | undefined;
  readonly changed = new Signal();
  /** The latest message, and all work that is going on. The newest is last. */
  private notices: Notice[] = [];

  get notice(): Notice | undefined {
    return this.notices.at(-1);
  }

  showInfo(message: string): void {
    const notice = { message };
    this.set(notice);
    setTimeout(() => this.dismiss(notice), SHOWN_MS);
  }

  offerFile(message: string, download: () => void): void {
    this.set({ message, download, isFailure: true });
  }

  showToCopy(message: string, toCopy: string): void {
    this.set({ message, toCopy });
  }

  readonly showFailure = (error: unknown): void => {
    if (error instanceof Cancelled) return;
    if (!(error instanceof UserError)) console.error(error);
    this.set({ message: error instanceof Error ? error.message : String(error), isFailure: true });
  };

  readonly withProgress: PreviewHost['withProgress'] = async (title, work) => {
    const controller = new AbortController();
    const notice = { message: `${title}…`, cancel: () => controller.abort() };
    const timer = setTimeout(() => this.set(notice), PROGRESS_DELAY_MS);
    try {
      return await work({ signal: controller.signal, onProgress: () => {} });
    } finally {
      clearTimeout(timer);
      this.dismiss(notice);
    }
  };

  askRange(question: Omit<RangeQuestion, 'answer'>): Promise<string | undefined> {
    return new Promise((resolve) => {
      const answer = (typed: string | undefined): void => {
        this.question = undefined;
        this.changed.fire();
        resolve(typed);
      };
      this.question = { ...question, answer };
      this.changed.fire();
    });
  }

  dismiss(notice: Notice): void {
    this.notices = this.notices.filter((each) => each !== notice);
    this.changed.fire();
  }

  /** A message replaces the last one. Progress only covers it for a while. */
  private set(notice: Notice): void {
    this.notices = [...this.notices.filter(({ cancel }) => cancel ?? notice.cancel), notice];
    this.changed.fire();
  }
}

export function NoticeView({ notices }: { notices: Notices }): JSX.Element {
  useSignal(notices.changed);
  const { notice, question } = notices;
  return (
    <footer aria-live="polite">
      {notice && (
        <div class={notice.isFailure ? 'notice failure' : 'notice'}>
          <div>
            <p>{notice.message}</p>
            {notice.toCopy && <TextToCopy text={notice.toCopy} />}
            {notice.download && (
              <Button look="primary" label="Download the input" onClick={notice.download} />
            )}
          </div>
          {notice.cancel ? (
            <Button label="Cancel" onClick={notice.cancel} />
          ) : (
            <Button
              look="icon"
              icon="close"
              label="Dismiss"
              onClick={() => notices.dismiss(notice)}
            />
          )}
        </div>
      )}
      {question && <RangeDialog question={question} />}
    </footer>
  );
}

function TextToCopy({ text }: { text: string }): JSX.Element {
  const ref = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    ref.current?.focus();
    ref.current?.select();
  }, [text]);
  return <input ref={ref} type="text" readOnly aria-label="Link" value={text} />;
}

function RangeDialog({ question }: { question: RangeQuestion }): JSX.Element {
  const { output, most, verb, answer } = question;
  const ref = useRef<HTMLDialogElement>(null);
  const [typed, setTyped] = useState('1-100000');
  useLayoutEffect(() => ref.current?.showModal(), []);
  const range = parseRange(typed, output, most);
  const fault = typeof range === 'string' ? range : undefined;
  const accept = (): void => void (fault ?? answer(typed));

  function onKeyDown(event: KeyboardEvent): void {
    // The picture behind it listens for keys too.
    event.stopPropagation();
    if (event.key !== 'Enter' || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    accept();
  }

  return (
    <dialog ref={ref} aria-label="Range" onClose={() => answer(undefined)} onKeyDown={onKeyDown}>
      <label>
        {counted(output.lines, output.noun)} are too many to {verb}. Which, from first to last?
        <input
          type="text"
          value={typed}
          aria-invalid={fault !== undefined}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
      </label>
      <p class="remark">{fault ?? 'A power works too: 10^9-10^9+99.'}</p>
      <div class="row-of-controls">
        <Button label="Cancel" onClick={() => answer(undefined)} />
        <Button look="primary" label="OK" disabled={fault !== undefined} onClick={accept} />
      </div>
    </dialog>
  );
}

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
  { fileName: name, snapshot }: { fileName: string; snapshot: InputVersion },
  way: 'copyOutput' | 'saveOutput',
  notices: Notices,
): Promise<void> {
  const { output, firstError } = await snapshot.summary;
  if (!output)
    throw new UserError(`There is no output yet: line ${firstError?.from.line} has an error.`);
  const verb = way === 'copyOutput' ? 'copy' : 'save';
  const most = way === 'copyOutput' ? MAX_LINES_COPIED : MAX_LINES_HELD;
  const range =
    output.lines <= most
      ? { skip: 0n, take: output.lines, name: '' }
      : parseRange((await notices.askRange({ output, most, verb })) ?? '', output, most);
  if (typeof range === 'string') return;

  const text = await snapshot.ask('outputText', { eol: 'lf', range });
  if (way === 'copyOutput') await copy(text, counted(range.take, output.noun), notices);
  else download([name, range.name, 'out'].filter(Boolean).join('.'), text);
}

/** Says that something has changed. */
export class Signal {
  private readonly listeners = new Set<() => void>();

  /** Returns the way to stop listening. */
  listen(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  fire(): void {
    for (const listener of [...this.listeners]) listener();
  }
}

export function useSignal(signal: Signal): void {
  const [, setChanges] = useState(0);
  useLayoutEffect(() => signal.listen(() => setChanges((changes) => changes + 1)), [signal]);
}
