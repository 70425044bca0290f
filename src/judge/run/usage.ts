// How much a running program has used so far. A busy machine must not add to it.
import { cpus } from 'node:os';
import type { Usage } from '../results';
import type { Execution, ExecutionResult } from './execution';
import type { MonitorReport } from './monitor';
import type { ProcessTree } from './process-tree';
import { MAX_THREADS } from './sandbox';

/** A longer gap between two samples says that Stepwise was held up, not what the program did. */
const LONGEST_GAP_SECONDS = 0.25;
/** A program that has filled a pipe waits for Stepwise to read it. */
const BLOCKING_BYTES = 1 << 15;
const BUSY_IDLE_SHARE = 0.05;
/** The part of a core that a program is taken to get, while no core is idle. */
const BUSY_CORE_SHARE = 1 / 3;

interface UsageSampler {
  readonly intervalMs: number;
  readonly threads: number;
  /** Takes a sample, given how much the program has printed in all. */
  sample(printed: number): void;
  /** Exact figures, where there are any, replace the sampled ones. */
  usage(exact?: { cpuSeconds: number; memoryMiB: number }): Usage;
}

/** On Linux: CPU time, plus the time for which every thread slept. */
export class TreeSampler implements UsageSampler {
  readonly intervalMs = 20;
  threads = 0;
  private asleepSeconds = 0;
  private cpuSeconds: number | null = null;
  private memoryMiB: number | null = null;
  private last = { at: performance.now(), printed: 0 };

  constructor(private readonly tree: Pick<ProcessTree, 'sample'>) {}

  sample(printed: number): void {
    const { cpuSeconds, memoryMiB, threads, isAsleep } = this.tree.sample();
    const at = performance.now();
    if (isAsleep && printed - this.last.printed < BLOCKING_BYTES) {
      this.asleepSeconds += Math.min((at - this.last.at) / 1000, LONGEST_GAP_SECONDS);
    }
    this.last = { at, printed };
    this.threads = threads;
    this.cpuSeconds = Math.max(this.cpuSeconds ?? 0, cpuSeconds);
    this.memoryMiB = Math.max(this.memoryMiB ?? 0, memoryMiB);
  }

  usage(exact?: { cpuSeconds: number; memoryMiB: number }): Usage {
    // The samples alone know of several processes at once, and of children that nobody waited for.
    const cpuSeconds = exact ? Math.max(exact.cpuSeconds, this.cpuSeconds ?? 0) : this.cpuSeconds;
    const memoryMiB = exact ? Math.max(exact.memoryMiB, this.memoryMiB ?? 0) : this.memoryMiB;
    return { seconds: (cpuSeconds ?? 0) + this.asleepSeconds, cpuSeconds, memoryMiB };
  }
}

interface CoreTimes {
  readonly idle: number;
  readonly total: number;
}

/** Elsewhere: the clock, which is slowed while every core is busy. */
export class ClockSampler implements UsageSampler {
  readonly intervalMs = 100;
  readonly threads = 0;
  private seconds = 0;
  private rate = 1;
  private last: CoreTimes & { readonly at: number };

  constructor(private readonly readCores = coreTimes) {
    this.last = { ...readCores(), at: performance.now() };
  }

  sample(): void {
    const now = { ...this.readCores(), at: performance.now() };
    const isBusy = now.idle - this.last.idle < BUSY_IDLE_SHARE * (now.total - this.last.total);
    this.rate = isBusy ? BUSY_CORE_SHARE : 1;
    this.seconds = this.usage().seconds;
    this.last = now;
  }

  usage(): Usage {
    const gap = Math.min((performance.now() - this.last.at) / 1000, LONGEST_GAP_SECONDS);
    return { seconds: this.seconds + gap * this.rate, cpuSeconds: null, memoryMiB: null };
  }
}

function coreTimes(): CoreTimes {
  const sum = { idle: 0, total: 0 };
  for (const { times } of cpus()) {
    sum.idle += times.idle;
    sum.total += times.idle + times.user + times.nice + times.sys;
  }
  return sum;
}

/** Even a program that never gets a core, or hangs on a disk, ends after this long by the clock. */
const BACKSTOP = { factor: 30, seconds: 60 };

const LONGEST_INTERVAL_MS = 100;

/** How much a program has printed so far: on standard output, and on both outputs. */
interface Printed {
  readonly bytes: number;
  readonly traffic: number;
}

/** Holds a running program to its limits. */
export class LimitEnforcer {
  exceeded: ExecutionResult['exceeded'];
  lastPrintedAt: number | undefined;
  private printed = 0;
  private timer: NodeJS.Timeout | undefined;
  private readonly startedAt = performance.now();

  constructor(
    private readonly execution: Execution,
    private readonly sampler: UsageSampler,
    private readonly stop: () => void,
  ) {}

  start(capture: Printed): void {
    // Reading /proc is costly, so a long run is sampled less often.
    const delay = Math.min(
      LONGEST_INTERVAL_MS,
      Math.max(this.sampler.intervalMs, (performance.now() - this.startedAt) / 5),
    );
    // The pipes are read between a timer and its immediate, so a sample sees what was printed.
    this.timer = setTimeout(() => {
      setImmediate(() => this.sample(capture));
      this.start(capture);
    }, delay);
  }

  stopAt(limit: ExecutionResult['exceeded']): void {
    if (this.exceeded) return;
    this.exceeded = limit;
    if (!this.timer) return;
    // The monitor dies with the program, so this sample gives the last figures.
    this.sampler.sample(Infinity);
    this.stop();
  }

  end(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  /** A program that ends by itself between two samples may still have gone over a limit. */
  settle(exact: MonitorReport['ending']): Usage {
    const usage = this.sampler.usage(exact);
    this.exceeded ??= this.brokenBy(usage);
    return usage;
  }

  private sample(capture: Printed): void {
    if (!this.timer) return;
    this.sampler.sample(capture.traffic);
    const usage = this.sampler.usage();
    if (capture.bytes > this.printed) this.lastPrintedAt = usage.seconds;
    this.printed = capture.bytes;
    const { limits, sandbox } = this.execution;
    const elapsed = (performance.now() - this.startedAt) / 1000;
    if (sandbox && this.sampler.threads > MAX_THREADS) this.stopAt('process limit');
    if (elapsed > BACKSTOP.factor * limits.seconds + BACKSTOP.seconds) this.stopAt('time limit');
    const broken = this.brokenBy(usage);
    if (broken) this.stopAt(broken);
  }

  private brokenBy({ seconds, memoryMiB }: Usage): ExecutionResult['exceeded'] {
    const { limits } = this.execution;
    if (memoryMiB !== null && memoryMiB > limits.memoryMiB) return 'memory limit';
    return seconds > limits.seconds ? 'time limit' : undefined;
  }
}
