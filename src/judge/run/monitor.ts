// Only a process's parent learns its exact CPU time and peak memory, and Node does not pass them on.
// So on Linux the parent is a few lines of Perl, which Debian, Ubuntu and most others always have.
// It takes requests and reports on descriptor 3, a line at a time, with all text in hexadecimal.
import { type ChildProcess, spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { constants } from 'node:os';
import type { Duplex } from 'node:stream';
import { getSystemErrorName } from 'node:util';
import { MIB } from '../limits';
import type { RunFile } from '../results';
import { type Command, FILES_MADE, IS_LINUX } from './execution';

const PERL = '/usr/bin/perl';
const SYSTEM_CALLS: Partial<
  Record<string, Record<'wait4' | 'prlimit' | 'prctl' | 'close', number>>
> = {
  x64: { wait4: 61, prlimit: 302, prctl: 157, close: 3 },
  arm64: { wait4: 260, prlimit: 261, prctl: 167, close: 57 },
};
const CALLS = IS_LINUX && existsSync(PERL) ? SYSTEM_CALLS[process.arch] : undefined;
const RESOURCES = { fileBytes: 1, coreBytes: 4, threads: 6 };
const RLIMIT_STACK = 3;
const PR_SET_DUMPABLE = 4;
const PR_SET_CHILD_SUBREAPER = 36;
const WNOHANG = 1;
const F_SETFD = 2;

const LAST_LINE = 'done\n';

type ResourceLimits = { readonly [Name in keyof typeof RESOURCES]?: number };

export interface MonitorRequest {
  readonly command: Command;
  readonly folder: string;
  readonly environment: NodeJS.ProcessEnv;
  /** The paths of its standard input, output and error. */
  readonly streams: readonly string[];
  readonly stackMiB: number;
  /** A monitor inside a sandbox adds its own lines to the report. */
  readonly sharesReport: boolean;
}

/** A sandboxed run has a monitor on each side of the sandbox. The figures are the inner one's. */
export interface MonitorReport {
  /** How many monitors got as far as starting their command. */
  readonly monitors: number;
  /** No process of the program's is left. */
  readonly isAlone: boolean;
  /** Such as ENOENT. */
  readonly startError?: string;
  readonly ending?: {
    readonly exitCode: number;
    readonly signal?: string;
    readonly cpuSeconds: number;
    readonly memoryMiB: number;
  };
  readonly files: readonly RunFile[];
}

/** A monitor that runs one request after another. Undefined where there is none. */
export function standingMonitor(): Command | undefined {
  const prepare = String.raw`
    setpgrp;
    %ENV = @environment;
    $limit = "\0" x 16;
    syscall ${CALLS?.prlimit}, 0, ${RLIMIT_STACK}, 0, $limit;
    $hard = (unpack 'Q2', $limit)[1];
    $limit = pack 'Q2', $stack < $hard ? $stack : $hard, $hard;
    syscall ${CALLS?.prlimit}, 0, ${RLIMIT_STACK}, $limit, 0;
    fcntl REPORT, ${F_SETFD}, 0 if $shares;
    chdir $folder and open STDIN, '<', $in and open STDOUT, '>', $out and open STDERR, '>', $err or fail();`;
  return monitor(String.raw`
    # A descriptor that Stepwise itself inherited would let a program write to that file.
    opendir OPEN, '/proc/self/fd';
    @open = grep { $_ > 3 } readdir OPEN;
    closedir OPEN;
    syscall ${CALLS?.close}, 0 + $_ for @open;
    # Orphans become this process's children, so that it can tell whether a program has left any.
    syscall ${CALLS?.prctl}, ${PR_SET_CHILD_SUBREAPER}, 1;
    while (<REPORT>) {
      ($shares, $stack, $folder, $in, $out, $err, $count, @ARGV) = map { pack 'H*', $_ } /(\w*),/g;
      @environment = splice @ARGV, 0, $count;
      ${measure(prepare, { coreBytes: 0 })}
      kill 'KILL', -$child;
      syswrite REPORT, "alone\n" if waitpid(-1, ${WNOHANG}) < 0;
      syswrite REPORT, ${JSON.stringify(LAST_LINE)};
    }`);
}

function requestLine(request: MonitorRequest): string {
  const environment = Object.entries(request.environment).flatMap(([name, value]) =>
    value === undefined ? [] : [name, value],
  );
  const { sharesReport, folder, streams, command } = request;
  const fields = [
    Number(sharesReport),
    request.stackMiB * MIB,
    folder,
    ...streams,
    environment.length,
    ...environment,
    ...command,
  ];
  return `${fields.map((field) => `${Buffer.from(String(field)).toString('hex')},`).join('')}\n`;
}

/** A monitor for one command inside a sandbox, whose folder cannot be seen from outside. */
export function monitoredInside(
  command: Command,
  { limits, listsFiles }: { limits: ResourceLimits; listsFiles: boolean },
): Command | undefined {
  // Not being dumpable stops the program from tracing this monitor and forging its report.
  const inner = monitor(`
    syscall ${CALLS?.prctl}, ${PR_SET_DUMPABLE}, 0;
    ${measure('', limits)}
    ${listsFiles ? LIST_FILES : ''}`);
  return inner && [...inner, '--', ...command];
}

function monitor(body: string): Command | undefined {
  const script = String.raw`
    open REPORT, '+<&=', 3 or die;
    sub fail { syswrite REPORT, sprintf "error %d\n", $!; exit 127 }
    # Descriptor 3 closes if Stepwise dies, and the program should not outlive it.
    $SIG{ALRM} = sub { vec($set = '', 3, 1) = 1; kill 'KILL', -$child, -$$ if select($set, undef, undef, 0) > 0; alarm 1 };
    ${body}`;
  return CALLS && [PERL, '-e', script];
}

/** Runs the command in `@ARGV`, and reports how it ended. */
function measure(prepare: string, limits: ResourceLimits): string {
  const setLimits = Object.entries(RESOURCES).map(([name, resource]) => {
    const most: number | undefined = Reflect.get(limits, name);
    if (most === undefined) return '';
    return `$limit = pack 'Q2', ${most}, ${most}; syscall ${CALLS?.prlimit}, 0, ${resource}, $limit, 0;`;
  });
  return String.raw`
    defined($child = fork) or fail();
    unless ($child) {
      syswrite REPORT, "started\n";
      ${prepare}
      ${setLimits.join(' ')}
      exec { $ARGV[0] } @ARGV;
      fail();
    }
    alarm 1;
    ($status, $usage) = ("\0" x 4, "\0" x 144);
    1 until syscall(${CALLS?.wait4}, -1, $status, 0, $usage) == $child;
    alarm 0;
    syswrite REPORT, join(' ', 'ended', unpack('i', $status), unpack('q5', $usage)) . "\n";`;
}

const LIST_FILES = String.raw`
    opendir FOLDER, '.';
    for (sort grep { !-l && -f _ && (stat _)[0] == (stat '.')[0] } readdir FOLDER) {
      last if ++$count > ${FILES_MADE.count};
      open FILE, '<', $_ or next;
      read FILE, $text, ${FILES_MADE.bytes};
      print REPORT join(' ', 'file', unpack('H*', $_), unpack('H*', $text)), "\n";
    }`;

function readMonitor(text: string): MonitorReport {
  const lines = text.split('\n').map((line) => line.split(' '));
  const fieldsOf = (kind: string): string[][] =>
    lines.filter(([first]) => first === kind).map((fields) => fields.slice(1));
  const unhex = (hex = ''): string => Buffer.from(hex, 'hex').toString();
  const errno = Number(fieldsOf('error').at(0)?.[0]);
  const ended = fieldsOf('ended').at(0);
  return {
    monitors: fieldsOf('started').length,
    isAlone: fieldsOf('alone').length > 0,
    startError: errno > 0 ? getSystemErrorName(-errno) : undefined,
    ending: ended && endingOf(ended.map(Number)),
    files: fieldsOf('file').map(([name, start]) => ({ name: unhex(name), text: unhex(start) })),
  };
}

/** From the status that `wait4` gives, and the first fields of its `struct rusage`. */
function endingOf([
  status,
  user,
  userMicro,
  system,
  systemMicro,
  peakKiB,
]: number[]): MonitorReport['ending'] {
  const signal = status & 0x7f;
  const [name] = Object.entries(constants.signals).find(([, number]) => number === signal) ?? [];
  return {
    exitCode: status >> 8,
    signal: signal === 0 ? undefined : (name ?? `signal ${signal}`),
    cpuSeconds: user + system + (userMicro + systemMicro) / 1e6,
    memoryMiB: peakKiB / 1024,
  };
}

const MAX_REPORT_CHARACTERS = 1 << 20;

/** Keeps monitors between runs: a waiting one starts a program several times sooner than Node does. */
export class MonitorPool {
  private readonly idle = new Set<Monitor>();

  constructor(private readonly command: Command) {}

  take(): Monitor {
    const [monitor = new Monitor(this.command)] = [...this.idle].filter(({ isAlive }) => isAlive);
    this.idle.delete(monitor);
    return monitor;
  }

  giveBack(monitor: Monitor): void {
    this.idle.add(monitor);
  }

  async close(): Promise<void> {
    await Promise.all([...this.idle].map((monitor) => monitor.end()));
    this.idle.clear();
  }
}

class Monitor {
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

  /** Resolves once the command has ended, or the monitor has. */
  async run(request: MonitorRequest): Promise<MonitorReport> {
    this.text = '';
    this.channel.write(requestLine(request));
    await new Promise<void>((resolve) => (this.onReport = resolve));
    return readMonitor(this.text);
  }

  async end(): Promise<void> {
    this.process.kill('SIGKILL');
    await this.ended;
  }
}
