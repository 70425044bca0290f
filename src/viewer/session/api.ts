// Answers what a picture asks of its document, and applies its edits in order.
import * as v from 'valibot';
import type { Job } from '../../base/rpc/connection';
import { UserError } from '../../base/user-error';
import { Cancelled } from '../../base/work';
import type { RangedEdit } from '../../language/document-analysis';
import type { Snapshot } from '../../language/snapshot';
import { type PreviewEvent, type PreviewHost, type Requests, REQUESTS } from './protocol';

/** The part of a session that its webview can act on. */
export interface Watched {
  /** Sends events to this job until another takes its place. */
  watch(job: Job<PreviewEvent>): Promise<void>;
  dismissOutput(): void;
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

    dismissOutput: action(REQUESTS.dismissOutput, () => session.dismissOutput()),

    run: action(REQUESTS.run, (command) => host.run(command)),

    debug: action(REQUESTS.debug, () => host.debug?.()),
    exportSvg: action(REQUESTS.exportSvg, ({ svg }) => {
      if (!svg) throw new UserError('This view has no picture to export.');
      return host.saveSvg(svg);
    }),

    logError: action(REQUESTS.logError, ({ message, stack }) =>
      host.logBug(Object.assign(new Error(message), { stack })),
    ),
  } satisfies Record<keyof Requests, unknown>;
}

interface AimedEdit {
  /** The version of the text that the user was looking at. */
  readonly snapshot: number;
  /** The edit renumbers no case, hole or item, so the edits queued behind it still mean the same. */
  readonly keepsPlaces?: boolean;
}

/** Applies a picture's edits in order, and drops those aimed at a text that has since changed. */
class EditQueue {
  private tail: Promise<unknown> = Promise.resolve();
  /** Versions that only place-keeping edits from this picture separate from the last of them. */
  private lineage: number[] = [];

  constructor(private readonly host: Pick<PreviewHost, 'snapshot' | 'applyEdits'>) {}

  /** Resolves to the version that holds the edit; to null if the edit was dropped. */
  add(
    aim: AimedEdit,
    editsFor: (snapshot: Snapshot) => Promise<RangedEdit[]>,
  ): Promise<number | null> {
    return this.after(() => this.apply(aim, editsFor));
  }

  /** Undo and Save wait their turn too, or they would act on the edit before the last. */
  after<Result>(action: () => Promise<Result>): Promise<Result> {
    const done = this.tail.then(action);
    this.tail = Promise.allSettled([done]);
    return done;
  }

  private async apply(
    aim: AimedEdit,
    editsFor: (snapshot: Snapshot) => Promise<RangedEdit[]>,
  ): Promise<number | null> {
    const snapshot = this.host.snapshot();
    if (!snapshot) return null;
    if (this.lineage.at(-1) !== snapshot.id) this.lineage = [snapshot.id];
    if (!this.lineage.includes(aim.snapshot)) return null;

    const edits = await editsFor(snapshot);
    if (edits.length === 0) return snapshot.id;
    const isOnlyChange = await this.host.applyEdits(edits);
    const next = this.host.snapshot();
    if (!next || !isOnlyChange) return null;
    if (aim.keepsPlaces) this.lineage.push(next.id);
    return next.id;
  }
}
