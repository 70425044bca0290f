// The page's inputs, and which of them is shown.
import { FILE_TOO_LARGE, MAX_FILE_BYTES } from '../../base/limits';
import { type StartWorker, WorkerClient } from '../../base/rpc/worker-client';
import { decode } from '../../base/text/source';
import { unusedName } from '../../base/text/words';
import { UserError } from '../../base/user-error';
import type { AnalysisApi } from '../../language/api';
import { catalog, infoOfFile } from '../../problems/catalog';
import { momentOf, type Part, type SavedState, stateAt } from '../../viewer/saved-state';
import { sceneOf } from '../../viewer/scenes';
import type { PageInput } from '../../viewer/session/web-page';
import { type DocumentContent, type DocumentContext, PageDocument } from './document';
import { fitted, type PageLink } from './link';
import { type Notices, Signal } from './notices';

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
      ({ name, ...content }) => new PageDocument(name, content, true, this.context),
    );
    this.active = this.all[0];
  }

  get link(): PageLink {
    const { name, problem, text, state, isOriginal } = this.active;
    const input = isOriginal ? undefined : { problem, text };
    return fitted({ name, ...momentOf(state, problem, partOf(problem)), input });
  }

  /** The inputs that differ from those in the page's file. */
  get edited(): PageInput[] {
    return this.all
      .filter(({ isOriginal }) => !isOriginal)
      .map(({ name, problem, text }) => ({ name, problem, text }));
  }

  /** Goes back to how things were before a reload. */
  restore(
    edited: readonly PageInput[],
    states: Record<string, SavedState | undefined>,
    active: string,
  ): void {
    for (const { name, problem, text } of edited) {
      const content = { problem, text };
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

    const document =
      (name || input ? this.named(name) : this.all[0]) ?? (input && this.add(name, input));
    const content = input ?? document?.original;
    if (!document || !content)
      throw new UserError('This link is to an input that the page does not hold.');

    // The reader's own version stays, under a name of its own.
    const own = { problem: document.problem, text: document.text };
    const isKept = (other: PageDocument): boolean => other !== document && other.holds(own);
    if (!document.isOriginal && !document.holds(content) && !this.all.some(isKept))
      this.add(document.name, own);
    document.change(content);
    document.state = stateAt(moment, document.problem, partOf(document.problem));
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
    const problem = infoOfFile(name ?? '')?.id ?? (await this.likeliestProblem(text));
    this.show(this.add(name ?? `pasted.${problem}`, { problem, text }));
  }

  /** The shown problem, unless the text plainly belongs to another. */
  async likeliestProblem(text: string): Promise<string> {
    const request = { text: text.slice(0, SAMPLED_LENGTH), isWhole: text.length <= SAMPLED_LENGTH };
    const ids = await this.worker.call('problemsThatFit', request);
    return ids.length === 0 || ids.includes(this.active.problem) ? this.active.problem : ids[0];
  }

  private named(name: string): PageDocument | undefined {
    return this.all.find((each) => each.name === name);
  }

  private add(wanted: string, content: DocumentContent): PageDocument {
    const [, stem, extension = content.problem] = /^(.*?)(?:\.(\w+))?$/s.exec(wanted) ?? [];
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

function partOf(id: string): Part | undefined {
  return sceneOf(id).lesson?.part;
}
