// Only a process's parent learns its exact CPU time and peak memory, and Node does not pass them on.
// So on Linux the parent is a few lines of Perl, which Debian, Ubuntu and most others always have.
import { existsSync } from 'node:fs';
import { constants } from 'node:os';
import { getSystemErrorName } from 'node:util';
import type { RunFile } from '../../core/judging/black-box';
import { type Command, FILES_MADE, IS_LINUX } from './execution';

const PERL = '/usr/bin/perl';
const SYSTEM_CALLS: Record<string, { wait4: number; prlimit: number } | undefined> = {
  x64: { wait4: 61, prlimit: 302 },
  arm64: { wait4: 260, prlimit: 261 },
};
const RESOURCES = { fileBytes: 1, coreBytes: 4, threads: 6 };

export type ResourceLimits = { readonly [Name in keyof typeof RESOURCES]?: number };

export interface MeterOptions {
  readonly limits?: ResourceLimits;
  /** For a folder that cannot be seen from outside. */
  readonly listsFiles?: boolean;
}

/** The meter's lines, from descriptor 3. It reports nothing more once it is killed. */
export interface MeterReport {
  readonly isAlive: boolean;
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

/** Undefined where there is no meter. */
export function metered(command: Command, options: MeterOptions = {}): Command | undefined {
  const calls = SYSTEM_CALLS[process.arch];
  if (!IS_LINUX || !calls || !existsSync(PERL)) return undefined;
  const limits: ResourceLimits = { coreBytes: 0, ...options.limits };
  const setLimits = Object.entries(RESOURCES).map(([name, resource]) => {
    const most: number | undefined = Reflect.get(limits, name);
    if (most === undefined) return '';
    return `$limit = pack 'Q2', ${most}, ${most}; syscall ${calls.prlimit}, 0, ${resource}, $limit, 0;`;
  });
  const script = String.raw`
    open REPORT, '+<&=', 3 or die;
    syswrite REPORT, "alive\n";
    defined($child = fork) or die;
    unless ($child) {
      ${setLimits.join(' ')}
      exec { $ARGV[0] } @ARGV;
      syswrite REPORT, sprintf "error %d\n", $!;
      exit 127;
    }
    # Descriptor 3 closes if Stepwise dies, and the program should not outlive it.
    $SIG{ALRM} = sub { vec($set = '', 3, 1) = 1; kill 'KILL', -$$ if select($set, undef, undef, 0) > 0; alarm 1 };
    alarm 1;
    ($status, $usage) = ("\0" x 4, "\0" x 144);
    1 until syscall(${calls.wait4}, -1, $status, 0, $usage) == $child;
    alarm 0;
    syswrite REPORT, join(' ', 'ended', unpack('i', $status), unpack('q5', $usage)) . "\n";
    ${options.listsFiles ? LIST_FILES : ''}`;
  return [PERL, '-e', script, '--', ...command];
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
    isAlive: fieldsOf('alive').length > 0,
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
