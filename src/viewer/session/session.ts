import { Connection, type Job, type Port } from '../../base/rpc/connection';
import { Cancelled } from '../../base/work';
import type { ShownOutput } from '../../judge/results';
import type { Summary } from '../../language/document-analysis';
import type { Snapshot } from '../../language/snapshot';
import { previewApi, type Watched } from './api';
import type { DocumentState, PreviewEvent, PreviewHost, PreviewTarget } from './protocol';

interface Watcher {
  readonly emit: (event: PreviewEvent) => void;
  readonly end: () => void;
}

/** Between one document and one webview: keeps the webview up to date, and answers what it asks. */
export class PreviewSession implements Watched {
  private readonly connection: Connection<object>;
  /** A hidden webview is destroyed, and watches again when it has been rebuilt. */
  private watcher: Watcher | undefined;
  /** A shown output is about one version of the text, and goes with it. */
  private shownOutput: { readonly snapshot: Snapshot; readonly value: ShownOutput } | undefined;
  /** What to show as soon as there is a webview and a reading. */
  private wanted: { caseIndex?: number; showsOutput?: boolean } = {};

  constructor(
    port: Port,
    private readonly host: PreviewHost,
  ) {
    this.connection = new Connection(port, previewApi(host, this));
  }

  watch({ emit }: Job<PreviewEvent>): Promise<void> {
    this.stopWatching();
    return new Promise((end) => {
      this.watcher = { emit, end };
      this.refresh();
    });
  }

  /** Ends the events, for a host that knows the webview to be gone. */
  stopWatching(): void {
    this.watcher?.end();
    this.watcher = undefined;
  }

  show({ shownOutput, caseIndex = shownOutput?.caseIndex }: PreviewTarget): void {
    const snapshot = this.host.snapshot();
    if (shownOutput && snapshot) this.shownOutput = { snapshot, value: shownOutput };
    this.wanted = { caseIndex, showsOutput: shownOutput !== undefined };
    this.refresh();
  }

  /** Follows the text's cursor. Cases count from 0. */
  select(index: number): void {
    if (this.watcher) this.watcher.emit({ type: 'select', index });
    else this.wanted.caseIndex = index;
  }

  /** Takes down the output that is shown. Given an `author`, does so only if it is that author's. */
  dismissOutput(author?: string): void {
    if (author !== undefined && this.shownOutput?.value.author !== author) return;
    this.shownOutput = undefined;
    this.refresh();
  }

  /** The host calls this whenever the document has a new snapshot. */
  refresh(): void {
    this.sendState().catch((error: unknown) => this.host.showFailure(error));
  }

  dispose(): void {
    this.connection.close();
    this.stopWatching();
  }

  private async sendState(): Promise<void> {
    if (!this.watcher) return;
    const snapshot = this.host.snapshot();
    if (!snapshot) return this.watcher.emit({ type: 'notice', message: 'This is not an input.' });
    const [reading] = await Promise.allSettled([snapshot.summary]);
    if (!snapshot.isCurrent) return;
    if (reading.status === 'rejected' || snapshot.isAbandoned) {
      const isCancelled = reading.status === 'rejected' && reading.reason instanceof Cancelled;
      const message = `Solving this input ${isCancelled ? 'was cancelled' : 'failed'}.`;
      return this.watcher?.emit({ type: 'notice', message });
    }

    if (this.shownOutput?.snapshot !== snapshot) this.shownOutput = undefined;
    const shownOutput = this.shownOutput?.value;
    if (shownOutput?.moves) await snapshot.ask('record', { moves: shownOutput.moves });
    const { watcher, wanted } = this;
    if (!watcher || shownOutput !== this.shownOutput?.value) return;

    this.wanted = {};
    if (wanted.caseIndex !== undefined) watcher.emit({ type: 'select', index: wanted.caseIndex });
    watcher.emit({ type: 'document', document: this.stateOf(snapshot, reading.value) });
    if (shownOutput && wanted.showsOutput) watcher.emit({ type: 'showOutput' });
  }

  private stateOf({ id, problem }: Snapshot, summary: Summary): DocumentState {
    const { cases, errors, firstError: error, output } = summary;
    return {
      snapshot: id,
      name: this.host.name,
      problem: problem.id,
      title: problem.title,
      cases,
      holdsManyCases: problem.holdsManyCases,
      isEmpty: error?.code === 'empty',

      error: error && { message: error.message, line: error.from.line, others: errors - 1 },
      outputLines: output && String(output.lines),
      shownOutput: this.shownOutput && withoutMoves(this.shownOutput.value),
    };
  }
}

/** The moves stay in the worker, which serves them in pages. */
function withoutMoves({ moves, ...rest }: ShownOutput): DocumentState['shownOutput'] {
  return { ...rest, recordedMoves: moves?.length };
}
