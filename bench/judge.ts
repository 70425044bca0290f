// What the judge adds to each test: `stepwise test` on many small inputs, against a shell's loop.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { inProject } from '../test/support/paths';
import { median, printHeading, printRow } from './report';

const TESTS = 100;
const ROUNDS = 5;
const INPUT = '2\n--ooo--oo---\nooooo-----oo\n';

export function benchJudge(folder: string): void {
  const folders = [1, 1 + TESTS].map((count) =>
    writeTests(path.join(folder, `tests-${count}`), count),
  );
  const cpp = inProject('test', 'programs', 'peg.cpp');
  const py = inProject('test', 'programs', 'peg.py');
  const executable = path.join(folder, 'peg');
  milliseconds(['g++', '-O2', '-o', executable, cpp]);
  const python = String(
    spawnSync('python3', ['-c', 'import sys; print(sys.executable)']).stdout,
  ).trim();

  printHeading('one small test', 'bare', 'judged', 'the judge adds', 'target');
  const rows: [title: string, bare: string[], judged: string[]][] = [
    // Already compiled, as the compiler's time would swamp the difference.
    ['C++', [executable], [cpp, '--run', `"${executable}"`]],
    ['Python', [python, py], [py]],
  ];
  for (const [title, command, args] of rows) {
    const loop = 'for input in "$0"/*; do "$@" <"$input" >/dev/null; done';
    const rounds = Array.from({ length: ROUNDS }, () => [
      perTest(folders, (tests) => ['sh', '-c', loop, tests, ...command]),
      perTest(folders, (tests) => [
        process.execPath,
        inProject('dist', 'cli.js'),
        'test',
        ...args,
        '--tests',
        tests,
      ]),
    ]);
    const [bare, judged] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
    printRow(title, ...[bare, judged, judged - bare].map((ms) => `${ms.toFixed(1)} ms`), '10 ms');
  }
}

function writeTests(folder: string, count: number): string {
  fs.mkdirSync(folder);
  for (let test = 0; test < count; test++)
    fs.writeFileSync(path.join(folder, `${test}.peg`), INPUT);
  return folder;
}

/** Taking away a run of one test leaves out starting up. */
function perTest(folders: string[], commandFor: (tests: string) => string[]): number {
  const [one, many] = folders.map((tests) => milliseconds(commandFor(tests)));
  return (many - one) / TESTS;
}

function milliseconds([file, ...args]: string[]): number {
  const start = performance.now();
  const { status, stderr } = spawnSync(file, args);
  assert.equal(status, 0, String(stderr));
  return performance.now() - start;
}
