// Answers what a picture asks of its document, and applies its edits in order.
import * as v from 'valibot';
import type { Job } from '../../base/rpc/connection';
import { UserError } from '../../base/user-error';
import { Cancelled } from '../../base/work';
import type { InputVersion } from '../../language/snapshot';
import { answerFrom, headOf, type TraceHead } from '../../language/traces';
import type { Trace } from '../../problems/common/definition';
import { EditQueue } from './edit-queue';
import { type PreviewEvent, type PreviewHost, type Requests, REQUESTS } from './protocol';
import { type RecordedTrace, RECORDINGS, traceOfRecording } from './recordings';

/** Sends events to this job until another takes its place. */
type Watch = (job: Job<PreviewEvent>) => Promise<void>;

export type PreviewApi = ReturnType<typeof previewApi>;

/* eslint-disable @typescript-eslint/explicit-function-return-type -- these functions define the type */

/** All that a webview can ask for. */
export function previewApi(host: PreviewHost, watch: Watch) {
  return { ...queriesOf(host, watch), ...actionsOf(host) } satisfies Record<
    keyof Requests,
    unknown
  >;
}

/** The picture waits for these, and shows a failure in place of the result. */
function queriesOf(host: PreviewHost, watch: Watch) {
  function query<Request, Result, Event = never>(
    schema: v.GenericSchema<Request>,
    handle: (request: Request, job: Job<Event>) => Result,
  ): (request: Request, job: Job<Event>) => Promise<Awaited<Result>> {
    return async (request, job): Promise<Awaited<Result>> => {
      try {
        return await handle(v.parse(schema, request), job);
      } catch (error) {
        const isExpected = error instanceof UserError || error instanceof Cancelled;
        if (error instanceof Error && !isExpected) host.logBug(error);
        throw error;
      }
    };
  }

  const recordedTrace = recordedTracesOf(host);
  return {
    watch: query(REQUESTS.watch, (_, job: Job<PreviewEvent>) => watch(job)),
    rows: query(REQUESTS.rows, (request) => versionFor(host, request).ask('rows', request)),
    output: query(REQUESTS.output, (request) => {
      const range = { skip: BigInt(request.first), take: BigInt(request.count) };
      return versionFor(host, request).ask('outputText', { eol: 'lf', range });
    }),
    overview: query(REQUESTS.overview, (request, job) => {
      const recorded = recordedTrace(request);
      return recorded ? headOf(recorded.trace, recorded.heading) : explain(host, request, job);
    }),
    page: query(
      REQUESTS.page,
      (request) =>
        recordedTrace(request)?.trace.page(BigInt(request.step), request.count) ??
        versionFor(host, request).ask('page', request),
    ),
    ask: query(REQUESTS.ask, (request, job) => {
      const recorded = recordedTrace(request);
      if (recorded) return answerFrom(recorded.trace, request, job);
      return versionFor(host, request).ask('ask', request, { signal: job.signal });
    }),
  };
}

/** The picture does not wait for these, so the host shows a failure. The result is then null. */
function actionsOf(host: PreviewHost) {
  function action<Request, Result>(
    schema: v.GenericSchema<Request>,
    handle: (request: Request) => Result,
  ): (request: Request) => Promise<Awaited<Result> | null> {
    return async (request): Promise<Awaited<Result> | null> => {
      try {
        return await handle(v.parse(schema, request));
      } catch (error) {
        host.showFailure(error);
        return null;
      }
    };
  }

  const edits = new EditQueue(host);
  return {
    editCase: action(REQUESTS.editCase, (request) =>
      edits.add(request, (snapshot) => snapshot.ask('editCase', request)),
    ),
    changeCases: action(REQUESTS.changeCases, (request) =>
      edits.add(request, (snapshot) => snapshot.ask('changeCases', request)),
    ),
    useSample: action(REQUESTS.useSample, (request) =>
      edits.add(request, (snapshot) => snapshot.ask('useSample', {})),
    ),
    inText: action(REQUESTS.inText, (command) => edits.after(() => host.runInText(command))),
    selected: action(REQUESTS.selected, async (request) => {
      const [row] = await versionFor(host, request).ask('rows', { first: request.index, count: 1 });
      if (row) host.moveCursorTo(row);
    }),
    showError: action(REQUESTS.showError, async (request) => {
      const { firstError } = await versionFor(host, request).summary;
      if (firstError) await host.showText(firstError);
    }),
    selectText: action(
      REQUESTS.selectText,
      (request) => versionFor(host, request) && host.selectText(request),
    ),
    act: action(REQUESTS.act, (request) => versionFor(host, request) && host.run(request.action)),
    markLine: action(REQUESTS.markLine, (line) => host.markLine?.(line)),
    showPlace: action(REQUESTS.showPlace, (place) => host.showPlace?.(place)),
    chooseCharts: action(REQUESTS.chooseCharts, (choices) => host.chooseCharts?.(choices)),
    retry: action(REQUESTS.retry, () => host.retry()),
    dismissFindings: action(REQUESTS.dismissFindings, () => host.dismissFindings()),
    run: action(REQUESTS.run, (command) => host.run(command)),
    exportSvg: action(REQUESTS.exportSvg, ({ svg }) => {
      if (!svg) throw new UserError('This view has no picture to export.');
      return host.saveSvg(svg);
    }),
    logError: action(REQUESTS.logError, ({ message, stack }) =>
      host.logBug(Object.assign(new Error(message), { stack })),
    ),
  };
}

/* eslint-enable @typescript-eslint/explicit-function-return-type */

/** Throws `Cancelled` for a request about an older version of the text. */
function versionFor(host: PreviewHost, request: { readonly snapshot: number }): InputVersion {
  const snapshot = host.snapshot();
  if (snapshot?.id !== request.snapshot) throw new Cancelled();
  return snapshot;
}

function explain(host: PreviewHost, request: Requests['overview'], job: Job): Promise<TraceHead> {
  return host.withProgress(`Explaining case ${request.index + 1}`, ({ signal, onProgress }) =>
    versionFor(host, request)
      .ask('overview', request, { signal: AbortSignal.any([signal, job.signal]), onProgress })
      .catch((error: unknown) => {
        throw signal.aborted ? new UserError('Explaining this case was cancelled.') : error;
      }),
  );
}

/** Gives a look-up of recordings. It finds nothing for a trace that is the input's own. */
function recordedTracesOf(
  host: PreviewHost,
): (request: Requests['overview']) => { trace: Trace; heading: string } | undefined {
  const traces = new WeakMap<RecordedTrace, Trace>();
  return (request) => {
    if (!Object.hasOwn(RECORDINGS, request.name)) return undefined;
    versionFor(host, request);
    const recording = host.findings()?.recordings?.find(({ name }) => name === request.name);
    // The findings were dismissed, and the picture is about to hear of that.
    if (!recording) throw new Cancelled();
    if (!traces.has(recording)) traces.set(recording, traceOfRecording(recording));
    return { trace: traces.get(recording)!, heading: RECORDINGS[recording.name].heading };
  };
}
