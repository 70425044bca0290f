// Whole runs of the command line: against C++, as the work grows, and at each limit.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { inProject } from '../test/support/paths';
import * as inputs from './inputs';
import { median, printHeading, printRow } from './report';

const RUNS = 7;

interface Usage {
  seconds: number;
  megabytes: number;
}

export async function benchCommandLine(folder: string): Promise<void> {
  const compiled = (name: string) => {
    const program = path.join(folder, name);
    execFileSync('g++', [
      '-O2',
      '-std=c++17',
      '-o',
      program,
      inProject('bench', 'cpp', `${name}.cpp`),
    ]);
    return program;
  };
  const meter = compiled('usage');
  const written = (problem: string, text: string) => {
    const file = path.join(folder, `input.${problem}`);
    fs.writeFileSync(file, text);
    return file;
  };
  const stepwise = (...words: string[]) => [
    process.execPath,
    inProject('dist', 'cli.js'),
    ...words,
  ];

  function usageOf(command: string[], file: string, exitCode = 0): Usage {
    const input = fs.openSync(file, 'r');
    // No environment: with NODE_EXTRA_CA_CERTS, say, Node would read certificates at every start.
    const { output } = spawnSync(meter, command, {
      stdio: [input, 'ignore', 'ignore', 'pipe'],
      env: {},
    });
    fs.closeSync(input);
    const [seconds, kilobytes, status] = String(output[3]).split(' ').map(Number);
    assert.equal(status, exitCode, command.join(' '));
    return { seconds, megabytes: kilobytes / 1024 };
  }

  /** The commands take turns, so that a drift in the machine's speed meets them all alike. */
  function measure(file: string, ...commands: string[][]): Usage[] {
    const rounds = Array.from({ length: RUNS }, () => commands.map((each) => usageOf(each, file)));
    return commands.map((_, at) => {
      const middle = (key: keyof Usage) => median(rounds.map((usages) => usages[at][key]));
      return { seconds: middle('seconds'), megabytes: middle('megabytes') };
    });
  }

  const sample = inProject('examples', 'sample.peg');
  printHeading('start-up', 'CPU');
  const [node, startUp] = measure(sample, [process.execPath, '-e', '0'], stepwise('solve', sample));
  printRow('Node alone', inSeconds(node));
  printRow('Stepwise on the sample', inSeconds(startUp));

  printHeading('work', 'Stepwise', 'C++', 'ratio', 'target', 'memory');
  for (const [work, problem, text, target] of [
    ['3,000,000 boards', 'peg', inputs.boards(3_000_000), '2.0'],
    ['2,000 full-size laptops cases', 'laptops', inputs.laptopsCases(2000), '0.6'],
    ['all moves of 28 sorted disks', 'tanoi', inputs.sortedDisks(28), '0.12'],
  ]) {
    const file = written(problem, text);
    const commands = [stepwise('solve', file), [compiled(problem)]];
    assert.equal(await digestOf(commands[0], file), await digestOf(commands[1], file), work);
    const [ours, theirs] = measure(file, ...commands);
    const ratio = (ours.seconds / theirs.seconds).toFixed(2);
    printRow(work, inSeconds(ours), inSeconds(theirs), ratio, target, inMegabytes(ours));
  }

  printHeading('growth, beyond start-up', 'once', 'ten times', 'factor');
  for (const [work, problem, make] of [
    ['boards, from 300,000', 'peg', (times: number) => inputs.boards(300_000 * times)],
    [
      'holes of 2,000 boards, from 1,000',
      'peg',
      (times: number) => inputs.boards(2000, 1000 * times),
    ],
    ['laptops cases, from 200', 'laptops', (times: number) => inputs.laptopsCases(200 * times)],
    [
      'size of 200 laptops cases, from 500/500/1000',
      'laptops',
      (times: number) => inputs.laptopsCases(200, times),
    ],
  ] as const) {
    const [once, tenTimes] = [1, 10].map((times) => {
      const file = written(problem, make(times));
      return measure(file, stepwise('solve', file))[0].seconds - startUp.seconds;
    });
    printRow(
      work,
      inSeconds({ seconds: once }),
      inSeconds({ seconds: tenTimes }),
      (tenTimes / once).toFixed(1),
    );
  }

  printHeading('at a limit, under a 1 GB heap', 'CPU', 'memory');
  for (const [work, problem, make, flags = [], exitCode = 0] of [
    ['count for 10,000 random disks', 'tanoi', () => inputs.randomDisks(10_000), ['--count']],
    ['50 MiB of one-hole boards', 'peg', () => inputs.filled('o')],
    [
      '50 MiB of 10,000-hole boards',
      'peg',
      () => inputs.filled(inputs.boards(1, 10_000).slice(2, -1)),
    ],
    ['50 MiB of the smallest laptops cases', 'laptops', () => inputs.filled('1\nA\n1\nB\n1\nB A')],
    ['10,000 outlets, laptops and adaptors in one chain', 'laptops', () => inputs.chain(10_000)],
    ['--json for 50 MiB of boards', 'peg', () => inputs.boards(4_000_000), ['--json']],
    ['a plan of a million adaptor uses', 'laptops', () => inputs.chain(100), ['--json']],
    ['refusing a plan of 100 million', 'laptops', () => inputs.chain(10_000), ['--json'], 2],
    ['refusing a count of 10^20', 'laptops', () => `1\n${10n ** 20n}\nA\n`, [], 2],
    ['refusing 51 MiB', 'peg', () => ' '.repeat(51 * 2 ** 20), [], 2],
  ] as [string, string, () => string, string[]?, number?][]) {
    const file = written(problem, make());
    const command = stepwise('solve', file, ...flags).toSpliced(1, 0, '--max-old-space-size=1024');
    const usage = usageOf(command, file, exitCode);
    printRow(work, inSeconds(usage), inMegabytes(usage));
  }
}

async function digestOf([program, ...words]: string[], file: string): Promise<string> {
  const input = fs.openSync(file, 'r');
  const hash = createHash('sha1');
  for await (const chunk of spawn(program, words, { stdio: [input, 'pipe', 'ignore'] }).stdout!)
    hash.update(chunk);
  fs.closeSync(input);
  return hash.digest('hex');
}

function inSeconds({ seconds }: { seconds: number }): string {
  return `${seconds.toFixed(seconds < 0.1 ? 3 : 2)} s`;
}

function inMegabytes({ megabytes }: Usage): string {
  return `${megabytes.toFixed(0)} MB`;
}
