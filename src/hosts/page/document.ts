// One input of the page, with its history.
import type { Caller } from '../../base/rpc/connection';
import type { TextEdit } from '../../base/text/span';
import type { AnalysisApi } from '../../language/api';
import { ChartedSnapshot } from '../../language/charted-snapshot';
import { type InputVersion, Snapshot, type Supervise } from '../../language/snapshot';
import { infoOf, infoOfFile } from '../../problems/catalog';
import type { SavedState } from '../../viewer/saved-state';
import type { Findings } from '../../viewer/session/findings';
import type { PageInput } from '../../viewer/session/web-page';
import { download } from './notices';

/** Keystrokes closer together than this are undone as one. */
const TYPING_PAUSE_MS = 800;
const MAX_UNDOS = 200;

export type DocumentContent = Omit<PageInput, 'name'>;

export interface DocumentContext {
  readonly worker: Caller<AnalysisApi>;
  readonly supervise: Supervise;
  onChange(document: PageDocument): void;
}

/** The lines of one that can be edited end in LF, as those of a text area do. */
export class PageDocument {
  /** What its picture remembers. */
  state: SavedState | undefined;
  private content: DocumentContent;
  /** What the page itself holds under this name, if anything. */
  readonly original: DocumentContent | undefined;
  private readonly undos: DocumentContent[] = [];
  private redos: DocumentContent[] = [];
  private typedAt = -Infinity;
  private latest: InputVersion | undefined;
  private isDismissed = false;

  constructor(
    readonly name: string,
    content: DocumentContent,
    isInPage: boolean,
    private readonly context: DocumentContext,
  ) {
    this.content = withLf(content);
    this.original = isInPage ? this.content : undefined;
  }

  /** The id of its scene. */
  get problem(): string {
    return this.content.problem;
  }

  get text(): string {
    return this.content.text;
  }

  /** The name for a download. Its extension follows the problem, which a paste can change. */
  get fileName(): string {
    const { name, problem } = this;
    const named = infoOfFile(name);
    return named && named.id !== problem && this.isEditable
      ? name.slice(0, -named.id.length) + problem
      : name;
  }

  get isOriginal(): boolean {
    return this.original !== undefined && isSame(this.content, this.original);
  }

  /** The page has no format by which to read an assignment's input again. */
  get isEditable(): boolean {
    return !this.content.charted;
  }

  get findings(): Findings | undefined {
    return this.isOriginal && !this.isDismissed ? this.original?.findings : undefined;
  }

  get canUndo(): boolean {
    return this.undos.length > 0;
  }

  get canRedo(): boolean {
    return this.redos.length > 0;
  }

  /** A text is read only once it is shown. */
  get snapshot(): InputVersion {
    return (this.latest ??= this.read());
  }

  holds(content: DocumentContent): boolean {
    return isSame(withLf(content), this.content);
  }

  dismissFindings(): void {
    this.isDismissed = true;
    this.context.onChange(this);
  }

  download(): void {
    download(this.fileName, this.text);
  }

  change(changed: Partial<DocumentContent>, { isTyping = false } = {}): void {
    const content = withLf({ ...this.content, ...changed });
    if (isSame(content, this.content) || !this.isEditable) return;
    const goesOn = isTyping && performance.now() - this.typedAt < TYPING_PAUSE_MS;
    if (!goesOn && this.undos.push(this.content) > MAX_UNDOS) this.undos.shift();
    this.redos = [];
    this.become(content);
    if (isTyping) this.typedAt = performance.now();
  }

  applyEdits(edits: readonly TextEdit[]): void {
    let text = '';
    let copied = 0;
    for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
      text += this.text.slice(copied, edit.start) + edit.text;
      copied = edit.end;
    }
    this.change({ text: text + this.text.slice(copied) });
  }

  undo(): void {
    this.travel(this.undos, this.redos);
  }

  redo(): void {
    this.travel(this.redos, this.undos);
  }

  /** Starts again after a reading that was cancelled, or whose worker is gone. */
  readAgain(): void {
    this.latest?.dispose();
    this.latest = undefined;
    this.context.onChange(this);
  }

  private travel(from: DocumentContent[], to: DocumentContent[]): void {
    const content = from.pop();
    if (!content) return;
    to.push(this.content);
    this.become(content);
  }

  private become(content: DocumentContent): void {
    const { latest: base, text } = this;
    this.content = content;
    this.typedAt = -Infinity;
    this.latest =
      base instanceof Snapshot
        ? this.read({ base, changes: [changeBetween(text, content.text)] })
        : undefined;
    base?.dispose();
    this.context.onChange(this);
  }

  private read(origin?: { base: Snapshot; changes: TextEdit[] }): InputVersion {
    const { problem, text, charted } = this.content;
    if (charted) return new ChartedSnapshot(this.name, Promise.resolve(charted));
    const { worker, supervise } = this.context;
    return new Snapshot(
      worker,
      { problem: infoOf(problem), parts: () => [text], origin },
      supervise,
    );
  }
}

/** Charts name their parts by offsets, so their text stays as it is. */
function withLf({ text, ...rest }: DocumentContent): DocumentContent {
  if (rest.charted) return { ...rest, text };
  return { ...rest, text: text.replace(/\r\n?/g, '\n') };
}

function isSame(one: DocumentContent, other: DocumentContent): boolean {
  return one.problem === other.problem && one.text === other.text;
}

/** All that lies between the start and the end that two texts share. */
export function changeBetween(before: string, after: string): TextEdit {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  let kept = 0;
  while (start + kept < shorter && before.at(-1 - kept) === after.at(-1 - kept)) kept++;
  return { start, end: before.length - kept, text: after.slice(start, after.length - kept) };
}
