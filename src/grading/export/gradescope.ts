// The Gradescope autograder: the zip that `export` writes, and what that does for each submission.
// In Gradescope's container, Stepwise is root and there is no bubblewrap.
import { chmodSync, lchownSync, readdirSync } from 'node:fs';
import { readFile, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { strToU8, type Zippable, zipSync } from 'fflate';
import { UserError } from '../../base/user-error';
import { Assignment } from '../../judge/assignment/assignment';
import { readLayout } from '../../judge/assignment/layout';
import { DEFAULT_LIMITS } from '../../judge/limits';
import type { Report } from '../../judge/results';
import type { ExecutionResult } from '../../judge/run/execution';
import { Runner, type RunRequest, untrackedThread } from '../../judge/run/runner';
import { rowOf } from '../../judge/wording';
import { Grader, requireToolchain } from '../grader';
import type { MarkingHost } from '../mark';
import { taskResultOf } from '../marks';
import { feedbackOf, taskText } from '../pages/feedback';
import type { TaskRule } from '../scheme';
import { filesIn } from '../submissions/files';
import { type Answer, place } from '../submissions/placing';
import { prepareTasks, type Task } from '../tasks';
import { filesToCopy } from './new-folder';

const SETTINGS_FILE = 'autograder.json';
/** It has no score, so that Gradescope shows a failure and not a zero. */
const FAILURE = {
  output:
    'The autograder failed, through no fault of yours, so this submission has not been marked. Please tell your tutor.',
};

const STUDENT = { id: 'student', name: 'student' };
/** No account has this number, so the program shares no file with anyone. */
const USER = 61_873;
const MAX_THREADS = 512;
const MAX_FILE_BYTES = 2 ** 27;
/** Gradescope shows the output in a page, so the text of a large input is cut. */
const MAX_OUTPUT_CHARACTERS = 50_000;

interface AutograderSettings {
  readonly version: 1;
  readonly rule: TaskRule;
  readonly seed: number;
}

/** As Gradescope's specification has it. */
interface Results {
  readonly score?: number;
  readonly output: string;
  readonly tests?: readonly object[];
}

/** `root` is /autograder. With `isCheck`, it only makes sure that a submission could be marked. */
export async function autograde(
  root: string,
  host: MarkingHost,
  isCheck: boolean,
  signal: AbortSignal,
): Promise<void> {
  const source = path.join(root, 'source');
  const { rule, seed }: AutograderSettings = JSON.parse(
    await readFile(path.join(source, SETTINGS_FILE), 'utf8'),
  );
  // This shuts the student's program out of the tests, the reference and the results at once.
  chmodSync(root, 0o700);
  const rules = [{ ...rule, problem: rule.problem && path.join(source, rule.problem) }];

  // The assignment's own programs have a runner apart, whose files only root can read.
  await host.withRunner(async (trusted) => {
    const taskWith = async (settings: { seed?: number }): Promise<Task> =>
      (await prepareTasks(rules, settings, host.library, trusted, signal)).tasks[0];
    const task = await taskWith({ seed });
    const runner = new UnprivilegedRunner();
    try {
      await runner.refuseIfReadable(source, signal);
      if (isCheck) {
        await requireOwnPrograms(task, signal);
        for (const extension of ['py', 'java', 'cpp', 'cs'])
          await requireToolchain(runner, extension, signal);
        return;
      }
      const known = task.isSeeded ? await taskWith({}) : task;
      const results = await resultsOf(
        path.join(root, 'submission'),
        task,
        known,
        runner,
        host,
        signal,
      );
      await writeFile(path.join(root, 'results', 'results.json'), JSON.stringify(results));
    } finally {
      await runner.close();
    }
  });
}

/** Rejects if the checker or the reference is broken. */
async function requireOwnPrograms(
  { problem, tests: [test] }: Task,
  signal: AbortSignal,
): Promise<void> {
  const testCase = await test.load(signal);
  const given = [strToU8(testCase.answer ?? '')];
  // A test with no answer makes the problem try its reference.
  await problem.check({ ...testCase, answer: undefined }, given, signal);
  const reference = await problem.answer?.(testCase.input, signal);
  const { verdict, message } = await problem.check(testCase, reference ?? given, signal);
  // A package's answer may be only a hint for its checker.
  const isOutput = reference || !(problem instanceof Assignment && problem.layout.isPackage);
  if (isOutput && verdict !== 'accepted')
    throw new UserError(`The right answer to ${test.name} is not accepted. ${message}`);
}

/** `known` is the task with the tests that every student can make. */
async function resultsOf(
  submission: string,
  secret: Task,
  known: Task,
  runner: Runner,
  { library }: MarkingHost,
  signal: AbortSignal,
): Promise<Results> {
  // A student may submit again and again, so a test from the secret seed is private here.
  const publicTests = known.tests.filter(({ isPrivate }) => !isPrivate);
  const publicKeys = new Set(publicTests.map(({ key }) => key));
  const task = {
    ...secret,
    tests: secret.tests.map((test) => ({ ...test, isPrivate: !publicKeys.has(test.key) })),
  };

  const grader = new Grader(runner, { isSandboxed: false }, signal);
  const { files } = await filesIn(submission, [], signal);
  const { answers, notes } = await place(
    { student: STUDENT, handIns: [{ source: submission, isLate: false, files }] },
    {
      marked: [task],
      known: [...library.tasks, task],
      identify: (answer) =>
        grader.identify(answer, [
          { ...task, samples: task.samples.filter(({ isPrivate }) => !isPrivate) },
        ]),
    },
  );
  const aboutFiles = notes
    .filter(({ isRoutine }) => !isRoutine)
    .map(({ file, message }) => `${file}: ${message}`);
  const answer = answers.get(task.name);
  if (!answer) {
    const advice = `No program was found. Submit one file of Python, Java, C, C++ or C#, with a name such as ${task.name}.py.`;
    return { score: 0, output: [advice, ...aboutFiles].join('\n') };
  }

  const report = await reportOf(answer, task, { ...task, tests: publicTests }, grader);
  const result = taskResultOf({ task, answer, report });
  const [feedback] = feedbackOf({ student: STUDENT, tasks: [result], isLate: false, notes }).tasks;
  const width = Math.max(...task.tests.map(({ name }) => name.length));
  // Only the tutor sees this. A hidden row among the results would hide the student's total too.
  console.log(report.tests.map((test) => rowOf(test, width)).join('\n'));
  return {
    score: result.marks,
    output: [`${answer.path}: ${report.verdict}.`, ...aboutFiles].join('\n'),
    tests: [
      {
        name: task.title,
        score: result.marks,
        max_score: task.marks,
        visibility: 'visible',
        output: taskText(feedback).slice(0, MAX_OUTPUT_CHARACTERS),
      },
    ],
  };
}

/**
 * Without a sandbox, a program can keep one test's input and print it on the next. So everything that
 * the student will see is found before the program meets a private test.
 */
async function reportOf(
  answer: Answer,
  task: Task,
  publicTask: Task,
  grader: Grader,
): Promise<Report> {
  const entry = await grader.entryFor(answer, task);
  const judge = async (stage: Task, explains: (report: Report) => boolean): Promise<Report> => {
    entry.tasks.clear();
    entry.tasks.add(stage);
    await grader.grade(entry);
    const report = grader.reportOf(entry, stage, answer);
    if (!report) throw new UserError(entry.trouble ?? 'A test has no result.');
    if (explains(report)) await grader.explain(entry);
    return grader.reportOf(entry, stage, answer) ?? report;
  };
  const { counterexample: shown, warnings } = await judge(publicTask, () => true);
  const report = await judge(task, ({ verdict }) => verdict !== 'accepted' && !shown);
  const withheld = report.verdict === 'accepted' ? undefined : report.counterexample;
  return {
    ...report,
    warnings,
    counterexample: shown ?? (withheld && { ...withheld, isWithheld: true }),
  };
}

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
class UnprivilegedRunner extends Runner {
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

/** What the command line needs of the folder that it is installed in. */
const BUNDLES = ['cli.js', 'cli-main.js', 'runner-worker.js', 'THIRD-PARTY-NOTICES.txt'];
const EXECUTABLE = { os: 3, attrs: 0o100755 << 16 };

const SETUP = String.raw`#!/bin/bash
# Gradescope runs this once, as root, to build the image in which every submission is marked.
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive

# Ubuntu 22.04's default JDK is 11, which would not compile a record or a text block.
missing=()
for need in perl:perl-base python3:python3 g++:g++ javac:openjdk-21-jdk-headless mcs:mono-mcs; do
  command -v "${'$'}{need%:*}" >/dev/null || missing+=("${'$'}{need#*:}")
done
has_node() { node -e 'process.exit(parseInt(process.versions.node) >= 20 ? 0 : 1)' 2>/dev/null; }
has_node || missing+=(curl ca-certificates)
if [ ${'$'}{#missing[@]} -gt 0 ]; then
  apt-get update
  apt-get install --yes "${'$'}{missing[@]}"
fi

# Ubuntu's own Node.js is too old.
if ! has_node; then
  cd "$(mktemp --directory)"
  release=https://nodejs.org/dist/latest-v22.x
  machine=$(uname --machine | sed 's/x86_64/x64/; s/aarch64/arm64/')
  curl --fail --location "$release/SHASUMS256.txt" | grep "linux-$machine.tar.gz$" >sum
  archive=$(awk '{ print $2 }' sum)
  curl --fail --location --remote-name "$release/$archive"
  sha256sum --check sum
  tar --extract --file "$archive" --directory /usr/local --strip-components 1 --no-same-owner
  hash -r
fi

# An autograder that cannot run the problem should fail now, and not on a student.
node /autograder/source/stepwise/cli.js autograde /autograder --check
`;

const RUN = `#!/bin/bash
# Gradescope runs this for each submission. Stepwise replaces these results, unless it fails.
mkdir -p /autograder/results
cat >/autograder/results/results.json <<'END'
${JSON.stringify(FAILURE)}
END
exec node /autograder/source/stepwise/cli.js autograde /autograder
`;

/** Gradescope offers no longer timeout. */
const MOST_MINUTES = 40;
/** For compiling, for finding a failing input, and for Stepwise itself. */
const SPARE = { minutes: 3, memoryMiB: 512 };

/** With less, a program that never ends or fills its memory gets 0 and no feedback. */
export function settingsInWords({ problem, tests, limits }: Task): string {
  const { seconds } = limits;
  // A limit that the package's own solutions set is not known until they run there.
  const minutes = problem.measureTimeLimit
    ? MOST_MINUTES
    : 10 * Math.ceil(((tests.length * seconds) / 60 + SPARE.minutes) / 10);
  const gigabytes = Math.ceil((limits.memoryMiB + SPARE.memoryMiB) / 512) / 2;
  const settings = `In its settings, choose at least 1 CPU and ${gigabytes} GB of memory, and a timeout of ${Math.min(minutes, MOST_MINUTES)} minutes.`;
  return minutes <= MOST_MINUTES
    ? settings
    : `${settings} That is the most, but too short for ${tests.length} tests of ${seconds} s, so a slow program may get 0. Lower the time limit, or use fewer tests.`;
}

/** `installed` is the folder of Stepwise's bundles, and `assignment` a folder or zip to take along. */
export async function autograderZip(
  settings: AutograderSettings,
  installed: string,
  assignment?: string,
): Promise<Uint8Array> {
  const files: Zippable = {
    'setup.sh': [strToU8(SETUP), EXECUTABLE],
    run_autograder: [strToU8(RUN), EXECUTABLE],
  };
  for (const name of BUNDLES)
    files[`stepwise/${name}`] = await readFile(path.join(installed, name));
  const problem = assignment && `assignment/${path.basename(assignment)}`;
  if (assignment && (await stat(assignment)).isDirectory()) {
    for (const name of filesToCopy(readLayout(assignment)))
      files[`${problem}/${name}`] = await readFile(path.join(assignment, name));
  } else if (assignment) {
    files[`${problem}`] = await readFile(assignment);
  }
  const { scoring, name, marks, groups } = settings.rule;
  files[SETTINGS_FILE] = strToU8(
    JSON.stringify({ ...settings, rule: { name, marks, scoring, groups, problem } }),
  );
  return zipSync(files);
}
