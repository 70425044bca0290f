import type { Readable } from 'node:stream';

/** Of standard error, this many characters are kept from the start, and as many from the end. */
const ERROR_KEPT = 4000;
/** A program that flushes every line would otherwise cost a buffer for each. */
const CHUNKS_JOINED = 64;
/** Of an output that is over its limit, enough to show how it began. */
const OVERFLOW_KEPT = 1 << 18;
/** How long to wait for the pipes of an ended program, which an escaped child may hold open. */
const PIPE_GRACE_MS = 2000;

/** Collects what a process prints, in bounded memory. */
export class Capture {
  /** Of standard output, kept or not. */
  bytes = 0;
  /** Bytes of standard output and characters of standard error, kept or not. */
  traffic = 0;
  private readonly joined: Uint8Array[] = [];
  private readonly recent: Uint8Array[] = [];
  private errorStart = '';
  private errorEnd = '';
  private readonly closed: Promise<unknown>;

  constructor(
    private readonly pipes: readonly [stdout: Readable, stderr: Readable],
    private readonly maxBytes: number,
    onOverflow: () => void,
  ) {
    const [stdout, stderr] = pipes;
    stdout.on('data', (chunk: Buffer) => {
      if (this.bytes <= maxBytes) this.keep(chunk);
      this.bytes += chunk.length;
      this.traffic += chunk.length;
      if (this.bytes > maxBytes) onOverflow();
    });
    stderr.setEncoding('utf8').on('data', (text: string) => {
      const room = ERROR_KEPT - this.errorStart.length;
      this.errorStart += text.slice(0, room);
      this.errorEnd = (this.errorEnd + text.slice(room)).slice(-ERROR_KEPT);
      this.traffic += text.length;
    });
    this.closed = Promise.all(
      pipes.map((pipe) => new Promise((done) => pipe.on('close', done).on('error', done))),
    );
  }

  get stdout(): Uint8Array[] {
    const chunks = [...this.joined, ...this.recent];
    if (this.bytes <= this.maxBytes) return chunks;
    const start = Buffer.concat(chunks, Math.min(Math.floor(this.maxBytes), OVERFLOW_KEPT));
    return [start.subarray(0, start.lastIndexOf('\n') + 1 || start.length)];
  }

  get stderr(): string {
    const isCut = this.traffic - this.bytes > 2 * ERROR_KEPT;
    return this.errorStart + (isCut ? '\n…\n' : '') + this.errorEnd;
  }

  /** Reads what an ended program has left in its pipes. */
  async drain(): Promise<void> {
    const abandon = (): void => this.pipes.forEach((pipe) => pipe.destroy());
    // If this thread was held up, the pipes get their turn before the timer has its way.
    const timer = setTimeout(() => setImmediate(abandon), PIPE_GRACE_MS);
    await this.closed;
    clearTimeout(timer);
  }

  private keep(chunk: Uint8Array): void {
    if (this.recent.push(chunk) < CHUNKS_JOINED) return;
    this.joined.push(Buffer.concat(this.recent.splice(0)));
  }
}
