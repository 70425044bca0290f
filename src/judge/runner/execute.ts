import type { ChildProcess } from 'node:child_process';
import { closeSync, openSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { Readable } from 'node:stream';
import { Refusal } from '../../core/refusal';
import type { Job } from '../../rpc/api';
import { Capture } from './capture';
import { type Execution, IS_LINUX, MIB, notStarted, type Run, workFolderOf } from './execution';
import { filesMadeIn, prepareFolder, removeFolder } from './folders';
import { ClockGauge, TreeGauge } from './gauge';
import { launch, type Launched } from './launch';
import { type MeterReport, readMeter } from './meter';
import { NamedPipes } from './pipes';
import { ProcessTree } from './process-tree';
import { INSTALL_SANDBOX } from './sandbox';
import { Watch } from './watch';

const MAX_REPORT_CHARACTERS = 1 << 20;

export interface RunnerApi {
  /** Runs one command to its end, or to a limit. Calls may overlap. */
  execute(execution: Execution, job: Job): Promise<Run>;
}

export function runnerHandlers(): RunnerApi {
  const pipes = new NamedPipes();
  const running = new Set<ProcessTree>();
  return {
    async execute(execution, { signal }) {
      const tree = new ProcessTree([execution.folder, workFolderOf(execution)]);
      if (running.add(tree).size === 1) process.once('exit', endAll);
      try {
        return await execute(execution, tree, pipes, signal);
      } finally {
        running.delete(tree);
        if (running.size === 0) process.off('exit', endAll);
        // The result need not wait. Whatever is left goes with the runner's own folder.
        void removeFolder(execution.folder);
      }
    },
  };

  function endAll(): void {
    for (const tree of running) tree.end();
  }
}

async function execute(
  execution: Execution,
  tree: ProcessTree,
  pipes: NamedPipes,
  signal: AbortSignal,
): Promise<Run> {
  const inputFile = await prepareFolder(execution);
  signal.throwIfAborted();
  const work = workFolderOf(execution);
  const filesBefore = readdirSync(work);
  const started = await start(execution, inputFile, pipes);
  if (typeof started === 'string') return notStarted(started);
  const { child, launchers, outputs } = started;

  tree.follow(child, launchers);
  const stop = (): void => tree.end();
  const watch = new Watch(execution, IS_LINUX ? new TreeGauge(tree) : new ClockGauge(), stop);
  const maxBytes = execution.limits.outputMiB * MIB;
  const capture = new Capture(outputs, maxBytes, () => watch.stopAt('output limit'));
  const meterReport = meterReportOf(child);
  watch.start(capture);
  signal.addEventListener('abort', stop);
  if (signal.aborted) stop();

  await new Promise((resolve) => child.once('exit', resolve));
  watch.end();
  signal.removeEventListener('abort', stop);
  stop();
  const meter = await meterReport;
  const wasStopped = watch.exceeded !== undefined;
  const usage = watch.settle(meter.ending);
  await capture.drain();
  signal.throwIfAborted();

  if (execution.walls && !meter.isAlive && !wasStopped) {
    throw new Refusal(`The sandbox did not start (${capture.stderr.trim()}). ${INSTALL_SANDBOX}`);
  }
  if (meter.startError) return notStarted(meter.startError);
  return {
    ...usage,
    started: true,
    exceeded: watch.exceeded,
    failure: failureOf(meter.ending ?? { exitCode: child.exitCode, signal: child.signalCode }),
    stdout: capture.stdout,
    lastPrintedAt: watch.lastPrintedAt,
    stderr: capture.stderr,
    filesMade: execution.walls ? meter.files : filesMadeIn(work, filesBefore),
  };
}

/** Gives the system's code for the reason, if the command does not start. */
async function start(
  execution: Execution,
  inputFile: string,
  pipes: NamedPipes,
): Promise<(Launched & { outputs: [Readable, Readable] }) | string> {
  // A file, as on an automarker: unlike a pipe it can be left unread, mapped, or opened again.
  const stdin = openSync(inputFile, 'r');
  const named = pipes.open(path.dirname(execution.folder));
  const writers = named?.map(({ writer }) => writer);
  let launched: Launched | undefined;
  try {
    launched = launch(execution, [stdin, ...(writers ?? (['pipe', 'pipe'] as const))]);
    const { child } = launched;
    await new Promise((resolve, reject) => child.once('spawn', resolve).on('error', reject));
    const [stdout, stderr] = named?.map(({ reader }) => reader) ?? [child.stdout!, child.stderr!];
    return { ...launched, outputs: [stdout, stderr] };
  } catch (error) {
    named?.forEach(({ reader }) => reader.resume());
    if (error instanceof Error && 'code' in error) return String(error.code);
    throw error;
  } finally {
    for (const descriptor of [stdin, ...(writers ?? [])]) closeSync(descriptor);
  }
}

async function meterReportOf(child: ChildProcess): Promise<MeterReport> {
  const pipe = child.stdio.at(3);
  let text = '';
  if (pipe instanceof Readable) {
    pipe.on(
      'data',
      (chunk: Buffer) => void (text.length < MAX_REPORT_CHARACTERS && (text += chunk)),
    );
    await new Promise((resolve) => pipe.on('close', resolve).on('error', resolve));
  }
  return readMeter(text);
}

function failureOf(ending: { exitCode: number | null; signal?: string | null }): Run['failure'] {
  return ending.signal ?? (ending.exitCode === 0 ? undefined : `exit code ${ending.exitCode}`);
}
