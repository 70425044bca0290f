import type { Readable } from 'node:stream';

/** Of standard error, this many characters are kept from the start, and as many from the end. */
const ERROR_KEPT = 4000;
/** A program that flushes every line would otherwise cost a buffer for each. */
const CHUNKS_JOINED = 64;

interface Pipes {
  readonly stdout: Readable;
  readonly stderr: Readable;
}

/** Collects what a process prints, in bounded memory. Checking waits, so it costs the process no time. */
export class Capture {
  private readonly joined: Uint8Array[] = [];
  private readonly recent: Uint8Array[] = [];
  private errorStart = '';
  private errorEnd = '';
  private errorLength = 0;

  constructor(
    private readonly pipes: Pipes,
    mostBytes: number,
    onOverflow: () => void,
  ) {
    let bytes = 0;
    pipes.stdout.on('data', (chunk: Buffer) => {
      if (bytes <= mostBytes) this.keep(chunk);
      bytes += chunk.length;
      if (bytes > mostBytes) onOverflow();
    });
    pipes.stderr.setEncoding('utf8').on('data', (text: string) => {
      const room = ERROR_KEPT - this.errorStart.length;
      this.errorStart += text.slice(0, room);
      this.errorEnd = (this.errorEnd + text.slice(room)).slice(-ERROR_KEPT);
      this.errorLength += text.length;
    });
  }

  get stdout(): Uint8Array[] {
    return [...this.joined, ...this.recent];
  }

  get stderr(): string {
    return this.errorStart + (this.errorLength > 2 * ERROR_KEPT ? '\n…\n' : '') + this.errorEnd;
  }

  abandon(): void {
    this.pipes.stdout.destroy();
    this.pipes.stderr.destroy();
  }

  private keep(chunk: Uint8Array): void {
    if (this.recent.push(chunk) < CHUNKS_JOINED) return;
    this.joined.push(Buffer.concat(this.recent.splice(0)));
  }
}
