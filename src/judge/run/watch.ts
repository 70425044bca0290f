import type { Capture } from './capture';
import type { Execution, Run, Usage } from './execution';
import type { Gauge } from './gauge';
import type { MeterReport } from './meter';
import { MAX_THREADS } from './sandbox';

/** Even a program that never gets a core, or hangs on a disk, ends after this long by the clock. */
const BACKSTOP = { factor: 30, seconds: 60 };

/** Holds a running program to its limits. */
export class Watch {
  exceeded: Run['exceeded'];
  lastPrintedAt: number | undefined;
  private printed = 0;
  private timer: NodeJS.Timeout | undefined;
  private readonly startedAt = performance.now();

  constructor(
    private readonly execution: Execution,
    private readonly gauge: Gauge,
    private readonly stop: () => void,
  ) {}

  start(capture: Capture): void {
    // The pipes are read between a timer and its immediate, so a sample sees what was printed.
    this.timer = setInterval(() => setImmediate(() => this.sample(capture)), this.gauge.intervalMs);
  }

  stopAt(limit: Run['exceeded']): void {
    if (this.exceeded) return;
    this.exceeded = limit;
    if (!this.timer) return;
    // The meter dies with the program, so this sample gives the last figures.
    this.gauge.sample(Infinity);
    this.stop();
  }

  end(): void {
    clearInterval(this.timer);
    this.timer = undefined;
  }

  /** A program that ends by itself between two samples may still have gone over a limit. */
  settle(exact: MeterReport['ending']): Usage {
    const usage = this.gauge.usage(exact);
    this.exceeded ??= this.brokenBy(usage);
    return usage;
  }

  private sample(capture: Capture): void {
    if (!this.timer) return;
    this.gauge.sample(capture.traffic);
    const usage = this.gauge.usage();
    if (capture.bytes > this.printed) this.lastPrintedAt = usage.seconds;
    this.printed = capture.bytes;
    const { limits, walls } = this.execution;
    const elapsed = (performance.now() - this.startedAt) / 1000;
    if (walls && this.gauge.threads > MAX_THREADS) this.stopAt('process limit');
    if (elapsed > BACKSTOP.factor * limits.seconds + BACKSTOP.seconds) this.stopAt('time limit');
    const broken = this.brokenBy(usage);
    if (broken) this.stopAt(broken);
  }

  private brokenBy({ seconds, memoryMiB }: Usage): Run['exceeded'] {
    const { limits } = this.execution;
    if (memoryMiB !== null && memoryMiB > limits.memoryMiB) return 'memory limit';
    return seconds > limits.seconds ? 'time limit' : undefined;
  }
}
