// The sandbox, made with bubblewrap. A program sees nothing of the machine that is not named here.
import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { release } from 'node:os';
import path from 'node:path';
import which from 'which';
import { UserError } from '../../base/user-error';
import { MIB } from '../limits';
import {
  type Command,
  type Execution,
  IS_LINUX,
  type SandboxView,
  temporaryFolderOf,
  workFolderOf,
} from './execution';
import { monitoredInside } from './monitor';

/** Threads count too, and a JVM starts a few dozen. */
export const MAX_THREADS = 256;
/** For each of the folders that a program can write to, and for each file that a compiler writes. */
export const MAX_DISK_MIB = 128;

const SETUID = 0o4000;

/** What bubblewrap says when the machine does not let it work, and what mends that. */
const REMEDIES: readonly [said: RegExp, remedy: string][] = [
  [
    /setting up [ug]id map|RTM_NEW(ADDR|LINK)/,
    'AppArmor restricts user namespaces here, as on Ubuntu 24.04. Allow them for bubblewrap: sudo apt install ' +
      'apparmor-profiles, then sudo apparmor_parser /usr/share/apparmor/extra-profiles/bwrap-userns-restrict.',
  ],
  [
    /creat\w+ (a )?new namespace|user namespaces/i,
    'This machine allows no user namespaces. In Docker, start the container with --privileged; under WSL 1, ' +
      'change to WSL 2; elsewhere, set user.max_user_namespaces above 0 and kernel.unprivileged_userns_clone to 1 with sysctl.',
  ],
  [
    /mount proc|make \/ slave|pivot_root/,
    'This container does not let a sandbox mount its folders. In Docker, start it with --privileged.',
  ],
];

/** The parts of an installation that a compiler or a runtime needs. */
const TOOL_PARTS = ['bin', 'lib', 'lib32', 'lib64', 'libexec', 'include', 'conf', 'pyvenv.cfg'];
const SYSTEM_SETTINGS =
  /^(alternatives|ld\.so\.cache|java|java-.*|crypto-policies|mono|python3.*|localtime)$/;
const NOBODY = '65534';

/** The folders that an installed program needs, given its path. */
export function installationOf(program: string): string[] {
  if (!IS_LINUX) return [];
  const homes = [program, realpathSync(program)].map((file) => path.dirname(path.dirname(file)));
  return [...new Set(homes)].flatMap(partsOf);
}

export function noSandbox(cause: string): UserError {
  return new UserError(`There is no sandbox to run programs in. ${cause}`);
}

export function whyNotStarted(said: string): string {
  const [, remedy = ''] = REMEDIES.find(([pattern]) => pattern.test(said)) ?? [];
  return `The sandbox did not start (${said}). ${remedy}`.trimEnd();
}

/** The folders of a sandbox whose size this machine's bubblewrap cannot limit. They lie in memory. */
export function unboundedFolders(execution: Execution): string[] {
  if (findBubblewrap().hasLimits) return [];
  const work = execution.buildFolder ? [] : [workFolderOf(execution)];
  return ['/dev/shm', '/tmp', temporaryFolderOf(execution), ...work];
}

const limitsByFile = new Map<string, boolean>();

/** Before version 0.8, and when it is setuid, bubblewrap refuses --size or --disable-userns. */
function findBubblewrap(): { file: string; hasLimits: boolean } {
  if (!IS_LINUX) throw noSandbox('It needs Linux, for example under WSL 2.');
  const file = which.sync('bwrap', { nothrow: true });
  if (!file)
    throw noSandbox('Install bubblewrap (on Debian or Ubuntu: sudo apt install bubblewrap).');
  const hasLimits =
    limitsByFile.get(file) ??
    (!(statSync(file).mode & SETUID) &&
      spawnSync(file, ['--help']).stdout.includes('--disable-userns'));
  limitsByFile.set(file, hasLimits);
  return { file, hasLimits };
}

export function sandboxed(command: Command, execution: Execution, sandbox: SandboxView): Command {
  const { file: bubblewrap, hasLimits } = findBubblewrap();
  const inner = monitoredInside(command, {
    limits: {
      fileBytes: MAX_DISK_MIB * MIB,
      threads: countsThreadsApart() ? 2 * MAX_THREADS : undefined,
    },
    listsFiles: !execution.buildFolder,
  });
  if (!inner) {
    throw noSandbox(
      ['x64', 'arm64'].includes(process.arch)
        ? 'Install Perl as /usr/bin/perl (on Debian or Ubuntu: sudo apt install perl-base).'
        : 'It needs an x64 or arm64 processor.',
    );
  }
  const work = workFolderOf(execution);
  const scratch = (folder: string): string[] => [
    ...(hasLimits ? ['--size', `${MAX_DISK_MIB * MIB}`] : []),
    '--tmpfs',
    folder,
  ];
  const workMounts = execution.buildFolder
    ? ['--bind', work, work]
    : [...scratch(work), ...readdirSync(work).flatMap((name) => readOnly(path.join(work, name)))];
  return [
    bubblewrap,
    ...['--unshare-all', '--unshare-user', '--cap-drop', 'ALL'],
    ...(hasLimits ? ['--disable-userns'] : []),
    ...['--uid', NOBODY, '--gid', NOBODY, '--hostname', 'sandbox'],
    // As the first process, the monitor cannot be killed from inside, and all the others end with it.
    ...['--as-pid-1', '--new-session', '--die-with-parent'],
    ...['--proc', '/proc', '--dev', '/dev', ...scratch('/dev/shm'), ...scratch('/tmp')],
    ...visibleMounts(sandbox),
    ...scratch(temporaryFolderOf(execution)),
    ...workMounts,
    ...[
      '--remount-ro',
      '/dev',
      '--remount-ro',
      '/proc',
      '--remount-ro',
      '/',
      '--chdir',
      work,
      '--',
    ],
    ...inner,
  ];
}

function visibleMounts({ readable, hidden }: SandboxView): string[] {
  const settings = readdirSync('/etc').filter((name) => SYSTEM_SETTINGS.test(name));
  const system = [
    ...['/usr', '/', '/usr/local'].flatMap(partsOf),
    ...['/usr/share/java', '/usr/share/zoneinfo'],
    // Fedora's Java reads these.
    ...['/usr/share/crypto-policies', '/usr/share/javazi-1.8'],
    ...settings.map((name) => `/etc/${name}`),
  ];
  const wanted = [...new Set([...system, ...readable])].filter((each) => existsSync(each));
  const visible = wanted.filter((each) => !wanted.some((other) => isInside(each, other)));
  // Stepwise itself may be installed there, and it knows every answer.
  const packages = visible.map((folder) => path.join(folder, 'node_modules'));
  const masked = [...packages, ...hidden]
    .filter((folder) => existsSync(folder))
    .map((folder) => realpathSync.native(folder))
    .filter((folder) => visible.some((other) => isInside(folder, other)));
  return [
    ...visible.flatMap((each) =>
      // Most systems link /bin and /lib into /usr.
      path.dirname(each) === '/' && lstatSync(each).isSymbolicLink()
        ? ['--symlink', readlinkSync(each), each]
        : readOnly(each),
    ),
    ...[...new Set(masked)].flatMap((folder) => ['--tmpfs', folder, '--remount-ro', folder]),
  ];
}

export function partsOf(home: string): string[] {
  return TOOL_PARTS.map((part) => path.join(home, part));
}

function readOnly(file: string): string[] {
  return ['--ro-bind', file, file];
}

function isInside(file: string, folder: string): boolean {
  return file[folder.length] === '/' && file.startsWith(folder);
}

/** Before Linux 5.14, the kernel's limit would count all of the user's threads outside too. */
function countsThreadsApart(): boolean {
  return release().localeCompare('5.14', 'en', { numeric: true }) >= 0;
}
