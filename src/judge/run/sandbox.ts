// Bubblewrap's walls. Nothing of the machine is inside them unless it is named here.
import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync } from 'node:fs';
import { release } from 'node:os';
import path from 'node:path';
import which from 'which';
import { UserError } from '../../base/user-error';
import {
  type Command,
  type Execution,
  IS_LINUX,
  MIB,
  temporaryFolderOf,
  type Walls,
  workFolderOf,
} from './execution';
import { meteredInside } from './meter';

/** Threads count too, and a JVM starts a few dozen. */
export const MAX_THREADS = 256;
/** For each of the folders that a program can write to, and for each file that a compiler writes. */
export const MAX_DISK_MIB = 128;

export const INSTALL_SANDBOX =
  'Install bubblewrap 0.8 or later, and Perl (on Debian or Ubuntu: sudo apt install bubblewrap perl-base).';

/** The parts of an installation that a compiler or a runtime needs. */
const TOOL_PARTS = ['bin', 'lib', 'lib32', 'lib64', 'libexec', 'include', 'conf', 'pyvenv.cfg'];
const SYSTEM_SETTINGS = /^(alternatives|ld\.so\.cache|java-.*|mono|python3.*|localtime)$/;
const NOBODY = '65534';

/** The folders that an installed program needs, given its path. */
export function installationOf(program: string): string[] {
  if (!IS_LINUX) return [];
  const homes = [program, realpathSync(program)].map((file) => path.dirname(path.dirname(file)));
  return [...new Set(homes)].flatMap(partsOf);
}

export function noSandbox(): UserError {
  const advice = IS_LINUX ? INSTALL_SANDBOX : 'It needs Linux, for example under WSL 2.';
  return new UserError(`There is no sandbox to run programs in. ${advice}`);
}

export function sandboxed(command: Command, execution: Execution, walls: Walls): Command {
  const bubblewrap = IS_LINUX ? which.sync('bwrap', { nothrow: true }) : null;
  const inner = meteredInside(command, {
    limits: {
      fileBytes: MAX_DISK_MIB * MIB,
      threads: countsThreadsApart() ? 2 * MAX_THREADS : undefined,
    },
    listsFiles: !execution.buildFolder,
  });
  if (!bubblewrap || !inner) throw noSandbox();
  const work = workFolderOf(execution);
  const scratch = (folder: string): string[] => [
    '--size',
    `${MAX_DISK_MIB * MIB}`,
    '--tmpfs',
    folder,
  ];
  const workMounts = execution.buildFolder
    ? ['--bind', work, work]
    : [...scratch(work), ...readdirSync(work).flatMap((name) => readOnly(path.join(work, name)))];
  return [
    bubblewrap,
    ...['--unshare-all', '--unshare-user', '--disable-userns', '--cap-drop', 'ALL'],
    ...['--uid', NOBODY, '--gid', NOBODY, '--hostname', 'sandbox'],
    // As the first process, the meter cannot be killed from inside, and all the others end with it.
    ...['--as-pid-1', '--new-session', '--die-with-parent'],
    ...['--proc', '/proc', '--dev', '/dev', ...scratch('/dev/shm'), ...scratch('/tmp')],
    ...visibleMounts(walls),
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

function visibleMounts({ readable, hidden }: Walls): string[] {
  const settings = readdirSync('/etc').filter((name) => SYSTEM_SETTINGS.test(name));
  const system = [
    ...['/usr', '/', '/usr/local'].flatMap(partsOf),
    ...['/usr/share/java', '/usr/share/zoneinfo'],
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
