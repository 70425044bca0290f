// A preview session between a text in memory and a caller that stands where a webview would.
import { Connection } from '../../../src/base/rpc/connection';
import { WorkerClient } from '../../../src/base/rpc/worker-client';
import { analysisApi, Versions } from '../../../src/language/api';
import { Snapshot } from '../../../src/language/snapshot';
import { PreviewSession } from '../../../src/viewer/session/session';
import { applyEdits } from './reading';

/** Two ends of a channel that, like a webview's, carries only what `copy` keeps. */
export function portPair(copy = structuredClone) {
  const listeners = [new Set(), new Set()];
  return [0, 1].map((side) => ({
    post(message) {
      const sent = copy(message);
      setImmediate(() => listeners[1 - side].forEach((receive) => receive(sent)));
    },
    listen: (receive) => (listeners[side].add(receive), () => listeners[side].delete(receive)),
  }));
}

export class PreviewBench {
  events = [];
  failures = [];
  bugs = [];
  history = [];
  /** Stands for the Cancel button of the work that is under way. */
  cancel;

  constructor(problem, text) {
    Object.assign(this, { problem, text });
    this.worker = new WorkerClient(
      (crash) => {
        const [near, far] = portPair();
        const served = new Connection(far, analysisApi([problem], new Versions()));
        this.crash = crash;
        return { ...near, terminate: () => served.close() };
      },
      () => {
        this.snapshot.isAbandoned = true;
        this.session.refresh();
      },
    );
    const [hostEnd, webviewEnd] = portPair((message) => JSON.parse(JSON.stringify(message)));
    this.session = new PreviewSession(hostEnd, this.host());
    this.webview = new Connection(webviewEnd);
    this.read();
    void this.webview.call('watch', {}, { onEvent: (event) => this.events.push(event) });
  }

  read(changes) {
    const { snapshot: base, problem, text } = this;
    const source = { problem, parts: () => [text], origin: changes && { base, changes } };
    this.snapshot = new Snapshot(this.worker, source, (work) => work({}));
    base?.dispose();
    this.session.refresh();
  }

  edit(edits) {
    this.history.push(this.text);
    this.text = applyEdits(this.text, edits);
    this.read(edits.toSorted((a, b) => a.start - b.start));
  }

  host() {
    return {
      name: 'input',
      snapshot: () => this.snapshot,
      findings: () => this.findings,
      retry: () => this.read(),
      applyEdits: async (edits) => (this.edit(edits), true),
      runInText: async () => ((this.text = this.history.pop()), this.read()),
      withProgress: (_, work) => {
        const controller = new AbortController();
        this.cancel = () => controller.abort();
        return work({ signal: controller.signal, onProgress() {} });
      },
      showFailure: (error) => this.failures.push(error),
      logBug: (error) => this.bugs.push(error),
    };
  }
}
