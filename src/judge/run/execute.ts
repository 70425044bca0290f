import { readdirSync } from 'node:fs';
import { UserError } from '../../base/user-error';
import type { Job } from '../../base/rpc/connection';
import { Capture } from './capture';
import { type Execution, IS_LINUX, MIB, notStarted, type Run, workFolderOf } from './execution';
import { filesMadeIn, prepareFolder, removeFolder } from './folders';
import { ClockGauge, TreeGauge } from './gauge';
import { Launcher } from './launch';
import { ProcessTree } from './process-tree';
import { INSTALL_SANDBOX } from './sandbox';
import { Watch } from './watch';

export interface RunnerApi {
  /** Runs one command to its end, or to a limit. Calls may overlap. */
  execute(execution: Execution, job: Job): Promise<Run>;
  /** Ends the processes that wait to start the next command. */
  close(request: undefined): Promise<void>;
}

export function runnerHandlers(): RunnerApi {
  const launcher = new Launcher();
  const running = new Set<ProcessTree>();
  return {
    async execute(execution, { signal }) {
      const tree = new ProcessTree([execution.folder, workFolderOf(execution)]);
      if (running.add(tree).size === 1) process.once('exit', endAll);
      try {
        return await execute(execution, tree, launcher, signal);
      } finally {
        running.delete(tree);
        if (running.size === 0) process.off('exit', endAll);
        // The result need not wait. Whatever is left goes with the runner's own folder.
        void removeFolder(execution.folder);
      }
    },
    close: () => launcher.close(),
  };

  function endAll(): void {
    for (const tree of running) tree.end();
  }
}

async function execute(
  execution: Execution,
  tree: ProcessTree,
  launcher: Launcher,
  signal: AbortSignal,
): Promise<Run> {
  const inputFile = await prepareFolder(execution);
  signal.throwIfAborted();
  const work = workFolderOf(execution);
  const filesBefore = readdirSync(work);
  const launched = await launcher.launch(execution, inputFile);
  if (typeof launched === 'string') return notStarted(launched);
  const { root, launchers, outputs } = launched;

  tree.follow(root, launchers);
  let wasStopped = false;
  const stop = (): void => {
    wasStopped = true;
    tree.end();
  };
  const watch = new Watch(execution, IS_LINUX ? new TreeGauge(tree) : new ClockGauge(), stop);
  const maxBytes = execution.limits.outputMiB * MIB;
  const capture = new Capture(outputs, maxBytes, () => watch.stopAt('output limit'));
  watch.start(capture);
  signal.addEventListener('abort', stop);
  if (signal.aborted) stop();

  const meter = await launched.ended;
  watch.end();
  signal.removeEventListener('abort', stop);
  tree.endLeftovers();
  const usage = watch.settle(meter?.ending);
  launched.release(wasStopped);
  await capture.drain();
  signal.throwIfAborted();

  if (meter?.startError) return notStarted(meter.startError);
  if (meter?.meters === 0 && !wasStopped) throw new Error('The meter ended before its order.');
  if (execution.walls && meter?.meters === 1 && !wasStopped) {
    throw new UserError(`The sandbox did not start (${capture.stderr.trim()}). ${INSTALL_SANDBOX}`);
  }
  return {
    ...usage,
    started: true,
    exceeded: watch.exceeded,
    failure: failureOf(meter?.ending ?? { exitCode: root.exitCode, signal: root.signalCode }),
    stdout: capture.stdout,
    lastPrintedAt: watch.lastPrintedAt,
    stderr: capture.stderr,
    filesMade: meter && execution.walls ? meter.files : filesMadeIn(work, filesBefore),
  };
}

function failureOf(ending: { exitCode: number | null; signal?: string | null }): Run['failure'] {
  return ending.signal ?? (ending.exitCode === 0 ? undefined : `exit code ${ending.exitCode}`);
}
