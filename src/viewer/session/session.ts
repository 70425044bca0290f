import { Connection, type Job, type Port } from '../../base/rpc/connection';
import type { Span } from '../../base/text/span';
import { UserError } from '../../base/user-error';
import { Cancelled } from '../../base/work';
import type { Summary } from '../../language/document-analysis';
import type { InputVersion } from '../../language/snapshot';
import { previewApi } from './api';
import type { Findings } from './findings';
import type {
  DocumentState,
  FindingsState,
  PreviewEvent,
  PreviewHost,
  PreviewTarget,
} from './protocol';

interface Watcher {
  readonly emit: (event: PreviewEvent) => void;
  readonly end: () => void;
}

/** Between one document and one webview: keeps the webview up to date, and answers what it asks. */
export class PreviewSession {
  private readonly connection: Connection<object>;
  /** A hidden webview is destroyed, and watches again when it has been rebuilt. */
  private watcher: Watcher | undefined;
  /** What to show as soon as there is a webview and a reading. */
  private wanted: PreviewTarget = {};

  constructor(
    port: Port,
    private readonly host: PreviewHost,
  ) {
    this.connection = new Connection(
      port,
      previewApi(host, (job) => this.watch(job)),
    );
  }

  private watch({ emit }: Job<PreviewEvent>): Promise<void> {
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

  show(target: PreviewTarget): void {
    this.wanted = target;
    this.refresh();
  }

  /** Follows the text's cursor. Cases count from 0. */
  select(index: number): void {
    if (this.watcher) this.watcher.emit({ type: 'select', index });
    else this.wanted = { ...this.wanted, caseIndex: index };
  }

  /** Follows the text's selection. */
  mark(span: Span): void {
    this.watcher?.emit({ type: 'selection', span });
  }

  /** The host calls this whenever the document has a new snapshot, or other findings. */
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
      const message = failureOf(reading.status === 'rejected' ? reading.reason : undefined);
      return this.watcher?.emit({ type: 'notice', message });
    }

    const findings = this.host.findings();
    if (findings?.moves) await snapshot.ask('record', { moves: findings.moves });
    const { watcher, wanted } = this;
    if (!watcher || findings !== this.host.findings()) return;
    this.wanted = {};
    if (wanted.caseIndex !== undefined) watcher.emit({ type: 'select', index: wanted.caseIndex });
    watcher.emit({ type: 'document', document: this.stateOf(snapshot, reading.value, findings) });
    if (findings && wanted.showsFindings) watcher.emit({ type: 'showFindings' });
  }

  private stateOf(
    { id, problem }: InputVersion,
    summary: Summary,
    findings?: Findings,
  ): DocumentState {
    const { cases, errors, firstError: error, output } = summary;
    const { name, address, canExportPage } = this.host;
    return {
      snapshot: id,
      name,
      address,
      problem: problem.id,
      title: problem.title,
      cases,
      holdsManyCases: problem.holdsManyCases,
      isEmpty: error?.code === 'empty',
      error: error && { message: error.message, line: error.from.line, others: errors - 1 },
      outputLines: output && String(output.lines),
      findings: findings && withoutSteps(findings),
      chartChoices: this.host.chartChoices?.(),
      canExportPage,
    };
  }
}

function failureOf(reason: unknown): string {
  if (reason instanceof UserError) return `This input cannot be drawn. ${reason.message}`;
  return `Solving this input ${reason instanceof Cancelled ? 'was cancelled' : 'failed'}.`;
}

function withoutSteps({ moves, recordings = [], ...rest }: Findings): FindingsState {
  return {
    ...rest,
    hasMoves: Boolean(moves?.length),
    recordings: recordings.map(({ name }) => name),
  };
}
