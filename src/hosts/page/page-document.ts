import type { AnalysisApi } from '../../language/api';
import { Snapshot, type Supervise } from '../../language/snapshot';
import type { ProblemInfo } from '../../problems/common/definition';
import type { TextEdit } from '../../base/text/span';
import type { Caller } from '../../base/rpc/connection';
import { infoOfFile } from '../../problems/catalog';
import { download } from './notices';
import type { SavedState } from '../../viewer/saved-state';

/** Keystrokes closer together than this are undone as one. */
const TYPING_PAUSE_MS = 800;
const MAX_UNDOS = 200;

export interface Content {
  readonly problem: ProblemInfo;
  readonly text: string;
}

export interface DocumentContext {
  readonly worker: Caller<AnalysisApi>;
  readonly supervise: Supervise;
  onChange(document: PageDocument): void;
}

/** One input of the page, with its history. Its lines end in LF, as those of a text area do. */
export class PageDocument {
  /** What its picture remembers. */
  state: SavedState | undefined;
  private content: Content;
  /** What the page itself holds under this name, if anything. */
  readonly original: Content | undefined;
  private readonly undos: Content[] = [];
  private redos: Content[] = [];
  private typedAt = -Infinity;
  private latest: Snapshot | undefined;

  constructor(
    readonly name: string,
    content: Content,
    isBuiltIn: boolean,
    private readonly context: DocumentContext,
  ) {
    this.content = withLf(content);
    this.original = isBuiltIn ? this.content : undefined;
  }

  get problem(): ProblemInfo {
    return this.content.problem;
  }

  get text(): string {
    return this.content.text;
  }

  /** The name for a download. Its extension follows the problem, which a paste can change. */
  get fileName(): string {
    const { name, problem } = this;
    const named = infoOfFile(name);
    return named && named !== problem ? name.slice(0, -named.id.length) + problem.id : name;
  }

  get isOriginal(): boolean {
    return this.original !== undefined && isSame(this.content, this.original);
  }

  get canUndo(): boolean {
    return this.undos.length > 0;
  }

  get canRedo(): boolean {
    return this.redos.length > 0;
  }

  /** A text is read only once it is shown. */
  get snapshot(): Snapshot {
    return (this.latest ??= this.read());
  }

  holds(content: Content): boolean {
    return isSame(withLf(content), this.content);
  }

  download(): void {
    download(this.fileName, this.text);
  }

  change(changed: Partial<Content>, { isTyping = false } = {}): void {
    const content = withLf({ ...this.content, ...changed });
    if (isSame(content, this.content)) return;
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

  private travel(from: Content[], to: Content[]): void {
    const content = from.pop();
    if (!content) return;
    to.push(this.content);
    this.become(content);
  }

  private become(content: Content): void {
    const { latest: base, text } = this;
    this.content = content;
    this.typedAt = -Infinity;
    this.latest = base && this.read({ base, changes: [changeBetween(text, content.text)] });
    base?.dispose();
    this.context.onChange(this);
  }

  private read(origin?: { base: Snapshot; changes: TextEdit[] }): Snapshot {
    const { problem, text } = this.content;
    const { worker, supervise } = this.context;
    return new Snapshot(worker, { problem, parts: () => [text], origin }, supervise);
  }
}

function withLf({ problem, text }: Content): Content {
  return { problem, text: text.replace(/\r\n?/g, '\n') };
}

function isSame(one: Content, other: Content): boolean {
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
