import * as v from 'valibot';
import type { Snapshot } from '../../language/snapshot';
import { UserError } from '../../base/user-error';
import { Cancelled } from '../../base/work';
import type { Job } from '../../base/rpc/api';
import { EditQueue } from './edit-queue';
import type { PreviewHost } from './host';
import type { PreviewEvent } from './protocol';
import { REQUESTS, type Requests } from './requests';

/** The part of a session that its webview can act on. */
export interface Watched {
  /** Sends events to this job until another takes its place. */
  watch(job: Job<PreviewEvent>): Promise<void>;
  dismissAttempt(): void;
}

export type PreviewApi = ReturnType<typeof previewApi>;

/** All that a webview can ask for. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- it defines the type
export function previewApi(host: PreviewHost, session: Watched) {
  const edits = new EditQueue(host);

  /** Whatever was aimed at an older version of the text ends here. */
  function current(request: { readonly snapshot: number }): Snapshot {
    const snapshot = host.snapshot();
    if (snapshot?.id !== request.snapshot) throw new Cancelled();
    return snapshot;
  }

  /** The picture shows a failure where it was waiting for the result. */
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

  /** The host shows a failure, as the picture does not wait for one. It gets null. */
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

  return {
    watch: query(REQUESTS.watch, (_, job: Job<PreviewEvent>) => session.watch(job)),

    rows: query(REQUESTS.rows, (request) => current(request).ask('rows', request)),

    output: query(REQUESTS.output, (request) => {
      const range = { skip: BigInt(request.first), take: BigInt(request.count) };
      return current(request).ask('outputText', { eol: 'lf', range });
    }),

    overview: query(REQUESTS.overview, (request, job) =>
      host.withProgress(`Explaining case ${request.index + 1}`, ({ signal, onProgress }) =>
        current(request)
          .ask('overview', request, { signal: AbortSignal.any([signal, job.signal]), onProgress })
          .catch((error: unknown) => {
            throw signal.aborted ? new UserError('Explaining this case was cancelled.') : error;
          }),
      ),
    ),

    page: query(REQUESTS.page, (request) => current(request).ask('page', request)),

    ask: query(REQUESTS.ask, (request, { signal }) =>
      current(request).ask('ask', request, { signal }),
    ),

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
      const [row] = await current(request).ask('rows', { first: request.index, count: 1 });
      if (row) host.moveCursorTo(row);
    }),

    showError: action(REQUESTS.showError, async (request) => {
      const { firstError } = await current(request).summary;
      if (firstError) await host.showText(firstError);
    }),

    retry: action(REQUESTS.retry, () => host.retry()),

    dismissAttempt: action(REQUESTS.dismissAttempt, () => session.dismissAttempt()),

    run: action(REQUESTS.run, (command) => host.run(command)),

    exportSvg: action(REQUESTS.exportSvg, ({ svg }) => {
      if (!svg) throw new UserError('This view has no picture to export.');
      return host.saveSvg(svg);
    }),

    logError: action(REQUESTS.logError, ({ message, stack }) =>
      host.logBug(Object.assign(new Error(message), { stack })),
    ),
  } satisfies Record<keyof Requests, unknown>;
}
