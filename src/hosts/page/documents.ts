import { FILE_TOO_LARGE, MAX_FILE_BYTES } from '../../base/limits';
import { type StartWorker, WorkerClient } from '../../base/rpc/worker-client';
import { decode } from '../../base/text/source';
import { unusedName } from '../../base/text/words';
import { UserError } from '../../base/user-error';
import type { AnalysisApi } from '../../language/api';
import { catalog, infoOfFile } from '../../problems/catalog';
import type { ProblemInfo } from '../../problems/common/definition';
import { sceneOf } from '../../problems/scenes';
import { momentOf, type Part, stateAt } from '../../viewer/moment';
import type { PageInput } from '../../viewer/session/web-page';
import { type Link, MAX_LINKED_LENGTH } from './link';
import { type Notices, Signal } from './notices';
import { type Content, PageDocument, type DocumentContext } from './page-document';

/** Enough of a text to tell what it is. */
const SAMPLED_LENGTH = 200_000;

/** The page's inputs, and which of them is shown. */
export class PageDocuments {
  readonly documents: PageDocument[];
  active: PageDocument;
  /** Goes up whenever the picture has to start afresh from its document's state. */
  showing = 0;
  readonly changed = new Signal();
  private readonly worker: WorkerClient<AnalysisApi>;
  private readonly workings: DocumentContext;

  /** Without inputs, it starts on the samples. */
  constructor(inputs: readonly PageInput[], startWorker: StartWorker, notices: Notices) {
    this.worker = new WorkerClient(startWorker, (crash) => {
      notices.showFailure(crash);
      // The picture then offers to try again. The others are read when they are next shown.
      this.active.snapshot.isAbandoned = true;
      for (const document of this.documents) if (document !== this.active) document.readAgain();
      this.changed.fire();
    });
    this.workings = {
      worker: this.worker,
      supervise: (work) => notices.withProgress('Solving', work),
      onChange: () => this.changed.fire(),
    };
    const samples = catalog.map(({ id, sample }) => ({
      name: `sample.${id}`,
      problem: id,
      text: sample,
    }));
    this.documents = (inputs.length > 0 ? inputs : samples).map(
      ({ name, problem, text }) =>
        new PageDocument(name, { problem: infoOf(problem), text }, true, this.workings),
    );
    this.active = this.documents[0];
  }

  /** An input that is too long for an address is left out of it. */
  get link(): Link {
    const { name, problem, text, state, isOriginal } = this.active;
    const isLinked = !isOriginal && text.length <= MAX_LINKED_LENGTH;
    const input = isLinked ? { problem: problem.id, text } : undefined;
    return { name, ...momentOf(state, problem.id, partOf(problem)), input };
  }

  follow({ name, input, ...moment }: Link): void {
    const content = input && { problem: infoOf(input.problem), text: input.text };
    let document =
      name || content ? this.documents.find((each) => each.name === name) : this.documents[0];
    if (!content) document?.revert();
    else if (document) document.change(content);
    else document = this.add(name, content);
    if (!document) throw new UserError('This link is to an input that the page does not hold.');
    document.state = stateAt(moment, document.problem.id, partOf(document.problem));
    this.show(document);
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

  /** Beside the others, so that nothing is lost. */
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

  private add(wanted: string, content: Content): PageDocument {
    const [, stem, extension = content.problem.id] = /^(.*?)(?:\.(\w+))?$/s.exec(wanted) ?? [];
    const name = unusedName(
      this.documents.map((each) => each.name),
      stem || 'input',
      extension,
    );
    const document = new PageDocument(name, content, false, this.workings);
    this.documents.push(document);
    return document;
  }
}

function partOf({ id }: ProblemInfo): Part | undefined {
  return sceneOf(id).lesson?.part;
}

export function infoOf(id: string): ProblemInfo {
  return catalog.find((each) => each.id === id) ?? catalog[0];
}
