// An assignment on disk: the rate of the search against a shell's loop, and validating large inputs.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { inProject } from '../test/support/paths';
import { median, printHeading, printRow } from './report';

const LOOP_SECONDS = 3;
const ROUNDS = 3;
const CLI = [process.execPath, inProject('dist', 'cli.js')];

/** Made up: the sum of a short list, so that starting a program is nearly all of its time. */
const SUMS = {
  py: 'input()\nprint(sum(map(int, input().split())))\n',
  java: 'import java.util.*;\nclass Sum { public static void main(String[] a) { Scanner in = new Scanner(System.in); long sum = 0; for (int n = in.nextInt(); n > 0; n--) sum += in.nextLong(); System.out.println(sum); } }\n',
  c: '#include <stdio.h>\nint main() { long long n, x, sum = 0; scanf("%lld", &n); while (scanf("%lld", &x) > 0) sum += x; printf("%lld\\n", sum); }\n',
  cpp: '#include <iostream>\nint main() { long long n, x, sum = 0; std::cin >> n; while (std::cin >> x) sum += x; std::cout << sum << "\\n"; }\n',
};
const TARGETS: Record<string, number> = { py: 5, java: 20, c: 2, cpp: 2 };
const formatOf = (most: number): string =>
  `INT(1, ${most}, n) NEWLINE\nREPI(i, n, SPACE) INT(-10^9, 10^9, a[i]) END NEWLINE\n`;

export function benchSearch(folder: string): void {
  printHeading(
    'inputs a second',
    'shell loop',
    'search',
    'times',
    'target',
    'over the whole command',
  );
  for (const [extension, source] of Object.entries(SUMS)) {
    const files = {
      'input.ctd': formatOf(100),
      'sample.in': '3\n1 2 3\n',
      'sample.ans': '6\n',
      [`reference.${extension}`]: source,
      [`mine.${extension}`]: source,
    };
    const assignment = write(path.join(folder, `sum-${extension}`), files);
    const program = path.join(assignment, `mine.${extension}`);
    const bare = bareCommand(program);
    const loop = `end=$((SECONDS + ${LOOP_SECONDS})); while ((SECONDS < end)); do "$@" <"$0" >/dev/null; "$@" <"$0" >/dev/null; echo; done`;
    const onEveryCore = `for core in $(seq ${availableParallelism()}); do (${loop}) & done; wait`;
    const rounds = Array.from({ length: ROUNDS }, () => {
      const shell = run(['bash', '-c', onEveryCore, path.join(assignment, 'sample.in'), ...bare]);
      const search = run([...CLI, 'test', program, '--json']);
      const { searched } = JSON.parse(search.stdout);
      return [shell.stdout.length / shell.seconds, searched / 5, searched / search.seconds];
    });
    const [shell, rate, whole] = [0, 1, 2].map((at) => median(rounds.map((round) => round[at])));
    printRow(
      extension,
      shell.toFixed(0),
      rate.toFixed(0),
      (rate / shell).toFixed(1),
      String(TARGETS[extension]),
      (whole / shell).toFixed(1),
    );
  }
}

export function benchValidation(folder: string): void {
  printHeading('validate', 'by the clock', 'memory', 'target');
  const assignment = write(path.join(folder, 'long'), {
    'input.ctd': formatOf(1e7),
    'sample.in': '1\n1\n',
  });
  for (const megabytes of [1, 10, 40]) {
    const values = Array.from({ length: megabytes * 1e5 }, (_, at) => 1e8 + ((at * 7919) % 9e8));
    const input = path.join(folder, 'long.in');
    fs.writeFileSync(input, `${values.length}\n${values.join(' ')}\n`);
    const peak =
      'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';
    const runs = Array.from({ length: ROUNDS }, () =>
      run([CLI[0], '--import', peak, CLI[1], 'validate', input, '--problem', assignment]),
    );
    const memory = `${(Number(runs[0].stderr.trim().split('\n').at(-1)) / 1024).toFixed(0)} MiB`;
    printRow(
      `${megabytes} MB`,
      `${median(runs.map(({ seconds }) => seconds)).toFixed(2)} s`,
      memory,
      megabytes === 10 ? '1 s' : '',
    );
  }
}

function write(folder: string, files: Record<string, string>): string {
  fs.mkdirSync(folder);
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(folder, name), text);
  return folder;
}

function bareCommand(program: string): string[] {
  if (program.endsWith('.py'))
    return [
      String(execFileSync('python3', ['-c', 'import sys; print(sys.executable, end="")'])),
      program,
    ];
  if (program.endsWith('.java')) {
    const classes = `${path.dirname(program)}-classes`;
    execFileSync('javac', ['-d', classes, program]);
    return ['java', '-cp', classes, 'Sum'];
  }
  const executable = `${path.dirname(program)}.exe`;
  execFileSync(program.endsWith('.c') ? 'gcc' : 'g++', ['-O2', '-w', '-o', executable, program]);
  return [executable];
}

function run([file, ...words]: string[]): { stdout: string; stderr: string; seconds: number } {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(file, words, { encoding: 'utf8' });
  assert.equal(status, 0, stdout + stderr);
  return { stdout, stderr, seconds: (performance.now() - start) / 1000 };
}
