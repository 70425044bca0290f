// Only a process's parent learns its exact CPU time and peak memory, and Node does not pass them on.
// So on Linux the parent is a few lines of Perl, which Debian, Ubuntu and most others always have.
// It takes orders and reports on descriptor 3, a line at a time, with all text in hexadecimal.
import { existsSync } from 'node:fs';
import { constants } from 'node:os';
import { getSystemErrorName } from 'node:util';
import type { RunFile } from '../../problems/common/judging/black-box';
import { type Command, FILES_MADE, IS_LINUX } from './execution';

const PERL = '/usr/bin/perl';
const SYSTEM_CALLS: Record<string, { wait4: number; prlimit: number; prctl: number } | undefined> =
  {
    x64: { wait4: 61, prlimit: 302, prctl: 157 },
    arm64: { wait4: 260, prlimit: 261, prctl: 167 },
  };
const CALLS = IS_LINUX && existsSync(PERL) ? SYSTEM_CALLS[process.arch] : undefined;
const RESOURCES = { fileBytes: 1, coreBytes: 4, threads: 6 };
const PR_SET_DUMPABLE = 4;
const F_SETFD = 2;

export const LAST_LINE = 'done\n';

export type ResourceLimits = { readonly [Name in keyof typeof RESOURCES]?: number };

export interface MeterOrder {
  readonly command: Command;
  readonly folder: string;
  readonly environment: NodeJS.ProcessEnv;
  /** The paths of its standard input, output and error. */
  readonly streams: readonly string[];
  /** A meter inside a sandbox adds its own lines to the report. */
  readonly sharesReport: boolean;
}

/** A meter reports nothing more once it is killed. Of two, the inner one is believed. */
export interface MeterReport {
  /** How many got as far as starting their command. */
  readonly meters: number;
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

/** A meter that runs one order after another. Undefined where there is none. */
export function standingMeter(): Command | undefined {
  const prepare = String.raw`
    setpgrp;
    %ENV = @environment;
    fcntl REPORT, ${F_SETFD}, 0 if $shares;
    chdir $folder and open STDIN, '<', $in and open STDOUT, '>', $out and open STDERR, '>', $err or fail();`;
  return meter(String.raw`
    while (<REPORT>) {
      ($shares, $folder, $in, $out, $err, $count, @ARGV) = map { pack 'H*', $_ } /(\w*),/g;
      @environment = splice @ARGV, 0, $count;
      ${measure(prepare, { coreBytes: 0 })}
      kill 'KILL', -$child;
      syswrite REPORT, ${JSON.stringify(LAST_LINE)};
    }`);
}

export function orderLine(order: MeterOrder): string {
  const environment = Object.entries(order.environment).flatMap(([name, value]) =>
    value === undefined ? [] : [name, value],
  );
  const { sharesReport, folder, streams, command } = order;
  const fields = [
    Number(sharesReport),
    folder,
    ...streams,
    environment.length,
    ...environment,
    ...command,
  ];
  return `${fields.map((field) => `${Buffer.from(String(field)).toString('hex')},`).join('')}\n`;
}

/** A meter for one command inside a sandbox, whose folder cannot be seen from outside. */
export function meteredInside(
  command: Command,
  { limits, listsFiles }: { limits: ResourceLimits; listsFiles: boolean },
): Command | undefined {
  // A program that could trace the meter could write its own report.
  const inner = meter(`
    syscall ${CALLS?.prctl}, ${PR_SET_DUMPABLE}, 0;
    ${measure('', limits)}
    ${listsFiles ? LIST_FILES : ''}`);
  return inner && [...inner, '--', ...command];
}

function meter(body: string): Command | undefined {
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

export function readMeter(text: string): MeterReport {
  const lines = text.split('\n').map((line) => line.split(' '));
  const fieldsOf = (kind: string): string[][] =>
    lines.filter(([first]) => first === kind).map((fields) => fields.slice(1));
  const unhex = (hex = ''): string => Buffer.from(hex, 'hex').toString();
  const errno = Number(fieldsOf('error').at(0)?.[0]);
  const ended = fieldsOf('ended').at(0);
  return {
    meters: fieldsOf('started').length,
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
]: number[]): MeterReport['ending'] {
  const signal = status & 0x7f;
  const [name] = Object.entries(constants.signals).find(([, number]) => number === signal) ?? [];
  return {
    exitCode: status >> 8,
    signal: signal === 0 ? undefined : (name ?? `signal ${signal}`),
    cpuSeconds: user + system + (userMicro + systemMicro) / 1e6,
    memoryMiB: peakKiB / 1024,
  };
}
