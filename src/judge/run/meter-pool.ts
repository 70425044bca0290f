import { type ChildProcess, spawn } from 'node:child_process';
import type { Duplex } from 'node:stream';
import type { Command } from './execution';
import { LAST_LINE, type MeterOrder, type MeterReport, orderLine, readMeter } from './meter';

const MAX_REPORT_CHARACTERS = 1 << 20;

/** Keeps meters between runs, as one starts a program in a fraction of the time that Node takes. */
export class MeterPool {
  private readonly idle = new Set<Meter>();

  constructor(private readonly command: Command) {}

  take(): Meter {
    const [meter = new Meter(this.command)] = [...this.idle].filter(({ isAlive }) => isAlive);
    this.idle.delete(meter);
    return meter;
  }

  giveBack(meter: Meter): void {
    this.idle.add(meter);
  }

  async close(): Promise<void> {
    await Promise.all([...this.idle].map((meter) => meter.end()));
    this.idle.clear();
  }
}

export class Meter {
  readonly process: ChildProcess;
  isAlive = true;
  private readonly channel: Duplex;
  private readonly ended: Promise<unknown>;
  private text = '';
  private onReport = (): void => undefined;

  constructor([file, ...args]: Command) {
    const stdio = ['ignore', 'ignore', 'ignore', 'pipe'] as const;
    this.process = spawn(file, args, { cwd: '/', env: {}, stdio: [...stdio], detached: true });
    this.channel = this.process.stdio[3] as Duplex;
    this.ended = new Promise((resolve) => this.process.on('exit', resolve).on('error', resolve));
    void this.ended.then(() => {
      this.isAlive = false;
      // What it wrote last is read first.
      setImmediate(() => this.onReport());
    });
    this.channel.on('error', () => this.process.kill());
    this.channel.on('data', (chunk: Buffer) => {
      this.text += chunk;
      if (this.text.length > MAX_REPORT_CHARACTERS) this.channel.destroy(new Error('Too long.'));
      if (this.text.endsWith(LAST_LINE)) this.onReport();
    });
  }

  /** Resolves once the command has ended, or the meter has. */
  async run(order: MeterOrder): Promise<MeterReport> {
    this.text = '';
    this.channel.write(orderLine(order));
    await new Promise<void>((resolve) => (this.onReport = resolve));
    return readMeter(this.text);
  }

  async end(): Promise<void> {
    this.process.kill('SIGKILL');
    await this.ended;
  }
}
