// Takes the place of the sandbox in Gradescope's container, where Stepwise is root and has no bubblewrap.
import { chmodSync, lchownSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../../base/user-error';
import { DEFAULT_LIMITS } from '../../judge/limits';
import type { ExecutionResult } from '../../judge/run/execution';
import { Runner, type RunRequest, untrackedThread } from '../../judge/run/runner';

/** No account has this number, so the program shares no file with anyone. */
const USER = 61_873;
const MAX_THREADS = 512;
const MAX_FILE_BYTES = 2 ** 27;

/** The numbers of the system calls, and the kernel's code for the architecture. */
const SYSTEM = {
  x64: { prctl: 157, prlimit: 302, socket: 41, architecture: 0xc000003e },
  arm64: { prctl: 167, prlimit: 261, socket: 198, architecture: 0xc00000b7 },
}[process.arch === 'arm64' ? 'arm64' : 'x64'];

/** A seccomp filter, as (code, jump if true, jump if false, value). It allows only Unix sockets. */
const NO_NETWORK = [
  ...[0x20, 0, 0, 4], // Load the architecture.
  ...[0x15, 0, 7, SYSTEM.architecture], // Refuse any other.
  ...[0x20, 0, 0, 0], // Load the call's number.
  ...[0x35, 5, 0, 0x40000000], // Refuse the x32 calls.
  ...[0x15, 4, 0, 425], // Refuse io_uring, which can open sockets too.
  ...[0x15, 0, 2, SYSTEM.socket], // Allow all but socket().
  ...[0x20, 0, 0, 16], // Load its first argument.
  ...[0x15, 0, 1, 1], // Refuse all but AF_UNIX.
  ...[0x06, 0, 0, 0x7fff0000], // Allow.
  ...[0x06, 0, 0, 0x00050001], // Refuse, with EPERM.
];

/** Gives the user its folders and streams, limits it, becomes it, and runs the command. */
const BECOME_USER = String.raw`
  system('chown', '-hR', '${USER}:${USER}', '.', $ENV{TMPDIR}) == 0 or die;
  chown ${USER}, ${USER}, \*STDIN, \*STDOUT, \*STDERR;
  for ([1, ${MAX_FILE_BYTES}], [6, ${MAX_THREADS}]) {
    $limit = pack 'Q2', $$_[1], $$_[1];
    syscall ${SYSTEM.prlimit}, 0, $$_[0], $limit, 0;
  }
  syscall(${SYSTEM.prctl}, 38, 1, 0, 0, 0) == 0 or die "no_new_privs: $!";
  $filter = pack '(SCCL)*', ${NO_NETWORK.join(', ')};
  $program = pack 'Sx6P', ${NO_NETWORK.length / 4}, $filter;
  syscall(${SYSTEM.prctl}, 22, 2, $program, 0, 0) == 0 or die "seccomp: $!";
  $( = ${USER}; $) = '${USER} ${USER}'; ($<, $>) = (${USER}, ${USER});
  $< == ${USER} && $> == ${USER} && $) eq '${USER} ${USER}' or die "setuid: $!";
  $ENV{HOME} = $ENV{TMPDIR};
  exec { $ARGV[0] } @ARGV;
  die "$ARGV[0]: $!";`;

/** Compiles and runs as a user with no rights and no network. It must itself run as root. */
export class UnprivilegedRunner extends Runner {
  constructor() {
    super(untrackedThread(path.join(__dirname, 'runner-worker.js')));
    chmodSync(path.dirname(this.newFolder()), 0o711);
  }

  override async execute(request: RunRequest, signal: AbortSignal): Promise<ExecutionResult> {
    const command = (folder: string): string[] => [
      '/usr/bin/perl',
      '-e',
      BECOME_USER,
      '--',
      ...request.command(folder),
    ];
    const result = await super.execute({ ...request, command }, signal);
    // Root copies the build for each run, so no run may change it.
    const { buildFolder } = request;
    if (buildFolder) {
      for (const name of ['', ...readdirSync(buildFolder, { recursive: true, encoding: 'utf8' })])
        lchownSync(path.join(buildFolder, name), 0, 0);
    }
    return result;
  }

  async refuseIfReadable(folder: string, signal: AbortSignal): Promise<void> {
    const command = (): string[] => ['/bin/sh', '-c', 'test ! -x "$0"', folder];
    const { failure, stderr } = await this.execute(
      { command, needs: [], limits: DEFAULT_LIMITS },
      signal,
    );
    if (failure)
      throw new UserError(`A program cannot be kept from the tests here (${failure}). ${stderr}`);
  }
}
