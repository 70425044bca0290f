import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { chmodSync, closeSync, constants, openSync } from 'node:fs';
import { Socket } from 'node:net';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { IS_LINUX } from './execution';

export interface Pipe {
  readonly reader: Readable;
  readonly file: string;
  /** A descriptor. Until it is closed the reader sees no end, even while no program writes. */
  readonly writer: number;
}

export type Pipes = readonly [stdout: Pipe, stderr: Pipe];

export function closeWriters(pipes: Pipes | undefined): void {
  for (const { writer } of pipes ?? []) closeSync(writer);
}

/**
 * Real pipes for a program's output. Node's own are sockets, which Linux will not open again as
 * /dev/stdout or /dev/stderr. Making one takes a process, so each is used over and over.
 */
export class NamedPipes {
  private readonly free: string[] = [];

  /** Undefined where Node's own will do, or will have to. */
  open(folder: string): Pipes | undefined {
    if (!IS_LINUX || (this.free.length < 2 && !this.makeTwo(folder))) return undefined;
    const [stdout, stderr] = this.free.splice(0, 2).map((file) => this.connect(file));
    return [stdout, stderr];
  }

  private makeTwo(folder: string): boolean {
    const files = [randomUUID(), randomUUID()].map((name) => path.join(folder, name));
    const env = { PATH: `/usr/bin:/bin:${process.env.PATH}` };
    if (spawnSync('mkfifo', files, { env }).status !== 0) return false;
    this.free.push(...files);
    return true;
  }

  private connect(file: string): Pipe {
    // The program before may have changed it, through its descriptor.
    chmodSync(file, 0o600);
    const fd = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);
    const writer = openSync(file, constants.O_WRONLY);
    const reader = new Socket({ fd, readable: true, writable: false });
    // Only at its end is it certain that no stray child still writes to it.
    reader.once('close', () => reader.readableEnded && this.free.push(file));
    return { reader, file, writer };
  }
}
