// The page's inputs, and which of them is shown.
import { FILE_TOO_LARGE, MAX_FILE_BYTES } from '../../base/limits';
import type { Caller } from '../../base/rpc/connection';
import { type StartWorker, WorkerClient } from '../../base/rpc/worker-client';
import { decode } from '../../base/text/source';
import type { TextEdit } from '../../base/text/span';
import { unusedName } from '../../base/text/words';
import { UserError } from '../../base/user-error';
import type { AnalysisApi } from '../../language/api';
import { Snapshot, type Supervise } from '../../language/snapshot';
import { catalog, infoOf, infoOfFile } from '../../problems/catalog';
import type { ProblemInfo } from '../../problems/common/definition';
import { sceneOf } from '../../problems/scenes';
import { momentOf, type Part, type SavedState, stateAt } from '../../viewer/saved-state';
import type { PageInput } from '../../viewer/session/web-page';
import { fitted, type PageLink } from './link';
import { download, type Notices, Signal } from './notices';

/** Enough of a text to tell what it is. */
const SAMPLED_LENGTH = 200_000;

export class PageDocuments {
  readonly all: PageDocument[];
  active: PageDocument;
  /** Goes up whenever the picture has to start afresh from its document's state. */
  showing = 0;
  readonly changed = new Signal();
  private readonly worker: WorkerClient<AnalysisApi>;
  private readonly context: DocumentContext;

  /** A page that holds no input starts on the samples. */
  constructor(inputs: readonly PageInput[], startWorker: StartWorker, notices: Notices) {
    this.worker = new WorkerClient(startWorker, (crash) => {
      notices.showFailure(crash);
      // The picture then offers to try again. The others are read when they are next shown.
      this.active.snapshot.isAbandoned = true;
      for (const document of this.all) if (document !== this.active) document.readAgain();
      this.changed.fire();
    });
    this.context = {
      worker: this.worker,
      supervise: (work) => notices.withProgress('Solving', work),
      onChange: () => this.changed.fire(),
    };
    const samples = catalog.map(({ id, sample }) => ({
      name: `sample.${id}`,
      problem: id,
      text: sample,
    }));
    this.all = (inputs.length > 0 ? inputs : samples).map(
      ({ name, problem, ...rest }) =>
        new PageDocument(name, { ...rest, problem: infoOf(problem) }, true, this.context),
    );
    this.active = this.all[0];
  }

  get link(): PageLink {
    const { name, problem, text, state, isOriginal } = this.active;
    const input = isOriginal ? undefined : { problem: problem.id, text };
    return fitted({ name, ...momentOf(state, problem.id, partOf(problem)), input });
  }

  /** The inputs that differ from those in the page's file. */
  get edited(): PageInput[] {
    return this.all
      .filter(({ isOriginal }) => !isOriginal)
      .map(({ name, problem, text }) => ({ name, problem: problem.id, text }));
  }

  /** Goes back to how things were before a reload. */
  restore(
    edited: readonly PageInput[],
    states: Record<string, SavedState | undefined>,
    active: string,
  ): void {
    for (const { name, problem, text } of edited) {
      const content = { problem: infoOf(problem), text };
      (this.named(name) ?? this.add(name, content)).change(content);
    }
    for (const document of this.all) document.state = states[document.name];
    this.show(this.named(active) ?? this.active);
  }

  /** Shows what a link holds, and throws a `UserError` about what it does not. */
  follow({ name, input, lacks, ...moment }: PageLink): void {
    if (lacks === 'input') {
      throw new UserError(
        `This link is to ${name || 'an input'} as its sender changed it, which is too long for a link and is not shown here. Ask them for the file.`,
      );
    }
    const linked = input && { problem: infoOf(input.problem), text: input.text };
    const document =
      (name || linked ? this.named(name) : this.all[0]) ?? (linked && this.add(name, linked));
    const content = linked ?? document?.original;
    if (!document || !content)
      throw new UserError('This link is to an input that the page does not hold.');

    // The reader's own version stays, under a name of its own.
    const own = { problem: document.problem, text: document.text };
    const isKept = (other: PageDocument): boolean => other !== document && other.holds(own);
    if (!document.isOriginal && !document.holds(content) && !this.all.some(isKept))
      this.add(document.name, own);
    document.change(content);
    document.state = stateAt(moment, document.problem.id, partOf(document.problem));
    this.show(document);
    if (lacks)
      throw new UserError("This link does not hold its sender's moves, so they are not shown.");
  }

  show(document: PageDocument): void {
    this.active = document;
    this.showing++;
    this.changed.fire();
  }

  async openFile(file: File): Promise<void> {
    if (file.size > MAX_FILE_BYTES) throw new UserError(`${file.name}: ${FILE_TOO_LARGE}`);
    await this.openText(decode(new Uint8Array(await file.arrayBuffer())), file.name);
  }

  /** Opens a text beside the other inputs, so that none of them is lost. */
  async openText(text: string, name?: string): Promise<void> {
    const problem = infoOfFile(name ?? '') ?? (await this.likeliestProblem(text));
    this.show(this.add(name ?? `pasted.${problem.id}`, { problem, text }));
  }

  /** The shown problem, unless the text plainly belongs to another. */
  async likeliestProblem(text: string): Promise<ProblemInfo> {
    const request = { text: text.slice(0, SAMPLED_LENGTH), isWhole: text.length <= SAMPLED_LENGTH };
    const ids = await this.worker.call('problemsThatFit', request);
    return ids.length === 0 || ids.includes(this.active.problem.id)
      ? this.active.problem
      : infoOf(ids[0]);
  }

  private named(name: string): PageDocument | undefined {
    return this.all.find((each) => each.name === name);
  }

  private add(wanted: string, content: DocumentContent): PageDocument {
    const [, stem, extension = content.problem.id] = /^(.*?)(?:\.(\w+))?$/s.exec(wanted) ?? [];
    const name = unusedName(
      this.all.map((each) => each.name),
      stem || 'input',
      extension,
    );
    const document = new PageDocument(name, content, false, this.context);
    this.all.push(document);
    return document;
  }
}

function partOf({ id }: ProblemInfo): Part | undefined {
  return sceneOf(id).lesson?.part;
}

/** Keystrokes closer together than this are undone as one. */
const TYPING_PAUSE_MS = 800;
const MAX_UNDOS = 200;

export interface DocumentContent extends Pick<PageInput, 'shownOutput'> {
  readonly problem: ProblemInfo;
  readonly text: string;
}

interface DocumentContext {
  readonly worker: Caller<AnalysisApi>;
  readonly supervise: Supervise;
  onChange(document: PageDocument): void;
}

/** One input of the page, with its history. Its lines end in LF, as those of a text area do. */
export class PageDocument {
  /** What its picture remembers. */
  state: SavedState | undefined;
  private content: DocumentContent;
  /** What the page itself holds under this name, if anything. */
  readonly original: DocumentContent | undefined;
  private readonly undos: DocumentContent[] = [];
  private redos: DocumentContent[] = [];
  private typedAt = -Infinity;
  private latest: Snapshot | undefined;

  constructor(
    readonly name: string,
    content: DocumentContent,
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

  holds(content: DocumentContent): boolean {
    return isSame(withLf(content), this.content);
  }

  download(): void {
    download(this.fileName, this.text);
  }

  change(changed: Partial<DocumentContent>, { isTyping = false } = {}): void {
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

function withLf({ text, ...rest }: DocumentContent): DocumentContent {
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
