/*
 * Mechanical mutants of the right programs in test/programs.
 *
 *   tsx bench/mutants.ts suite [PATTERN]               which get past the suite, though they are wrong
 *   tsx bench/mutants.ts diagnoses [PATTERN] [COUNT]   what is said of a seeded sample, to be read
 *   tsx bench/mutants.ts lines [PATTERN] [COUNT]       how often the lines to look at are near the change
 */
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Random } from '../src/base/random';
import { presetInput } from '../src/problems/common/judging/built-in';
import { type Mutant, mutantsOf } from '../test/programs/mutants';
import { sourceOf } from '../test/programs/source';
import { type Subject, withSubject } from '../test/programs/trials';
import { inProject } from '../test/support/paths';
import { printHeading, printRow } from './report';

/** Many mutants never end, and no right program here needs a tenth of the usual limit for easy data. */
const limits = { seconds: 2, outputMiB: 4, memoryMiB: 1024 };
const OTHER_SEEDS = [2, 3];

/** Inputs that the suite does not have: a mutant that fails only these is a gap in it. */
async function* unseenInputs(subject: Subject): AsyncGenerator<string> {
  const { judging } = subject;
  const probes = judging.hypotheses.probes?.();
  if (probes) yield judging.write(probes);
  for (const seed of OTHER_SEEDS) {
    const known = new Set(await subject.suite());
    yield* [...(await subject.suite(seed)), presetInput(judging, 'easy', seed)].filter(
      (input) => !known.has(input),
    );
  }
}

/** Time is no proof of a fault on a large input, so those get the usual limit and count only if wrong. */
async function isWrongOn(
  subject: Subject,
  inputs: Iterable<string> | AsyncIterable<string>,
): Promise<boolean> {
  for await (const input of inputs) {
    const isLarge = input.length > 5000;
    const { verdict } = await subject.program.judge(
      { input },
      { limits: isLarge ? { ...limits, seconds: 10 } : limits },
    );
    const isDensestSlow = verdict === 'time limit' && isLarge;
    if (verdict !== 'accepted' && !isDensestSlow) return true;
    if (isDensestSlow) return false;
  }
  return false;
}

async function measureSuite(programs: string[]): Promise<void> {
  const rows: string[][] = [];
  for (const program of programs) {
    const counts = { caught: 0, alike: 0, escaped: 0 };
    for (const { source, change } of mutantsOf(program, sourceOf(program))) {
      const fate = await withSubject(program, source, async (subject) => {
        if (await isWrongOn(subject, await subject.suite())) return 'caught';
        return (await isWrongOn(subject, unseenInputs(subject))) ? 'escaped' : 'alike';
      });
      if (fate) counts[fate]++;
      if (fate && fate !== 'caught') console.log(`${fate}: ${program}, ${change}`);
    }
    rows.push([program, ...Object.values(counts).map(String)]);
    console.log(rows.at(-1)?.join(' '));
  }
  printHeading('program', 'caught', 'right on all other inputs too', 'wrong, but passed');
  for (const row of rows) printRow(...row);
}

function sampleOf(programs: string[], count: number): [string, Mutant][] {
  const all = programs.flatMap((program) =>
    mutantsOf(program, sourceOf(program)).map((mutant): [string, Mutant] => [program, mutant]),
  );
  return new Random(1).shuffled(all).slice(0, count);
}

function measureLines(programs: string[], count: number): void {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'stepwise-bench-'));
  const totals = { failing: 0, speaks: 0, near: 0 };
  for (const [program, { source, change }] of sampleOf(programs, count)) {
    const file = path.join(folder, program);
    fs.writeFileSync(file, source);
    const words = [
      inProject('dist', 'cli.js'),
      'test',
      file,
      '--json',
      '--time-limit',
      String(limits.seconds),
    ];
    const { counterexample, lines } = JSON.parse(
      String(spawnSync(process.execPath, words, { maxBuffer: 1 << 26 }).stdout),
    );
    totals.failing += Number(counterexample !== null);
    if (!lines) continue;
    const isNear = lines.some(
      (line: number) => Math.abs(line - parseInt(change.slice('line '.length))) <= 2,
    );
    totals.speaks++;
    totals.near += Number(isNear);
    console.log(`${isNear ? 'near' : 'FAR'}: ${lines} for ${program}, ${change}`);
  }
  fs.rmSync(folder, { recursive: true });
  console.log(
    `${totals.failing} of ${count} mutants failed. Lines were named for ${totals.speaks}, and were near the change for ${totals.near}.`,
  );
}

async function printDiagnoses(programs: string[], count: number): Promise<void> {
  const totals = { failing: 0, diagnosed: 0 };
  for (const [program, { source, change }] of sampleOf(programs, count)) {
    const findings = await withSubject(
      program,
      source,
      async (subject) => {
        const failure = await subject.firstFailure((await subject.suite()).slice(0, -1));
        return failure && subject.investigate(failure);
      },
      { limits },
    );
    if (findings) totals.failing++;
    if (!findings?.diagnosis) continue;
    totals.diagnosed++;
    console.log(
      `${program}, ${change}\n    ${findings.diagnosis.id}: ${findings.diagnosis.message}`,
    );
  }
  console.log(
    `${totals.failing} of ${count} mutants failed, and ${totals.diagnosed} were diagnosed.`,
  );
}

const [mode, pattern = '.', count = '200'] = process.argv.slice(2);
const programs = fs
  .readdirSync(inProject('test', 'programs'))
  .filter((name) => !name.endsWith('.ts') && new RegExp(pattern).test(name));
const measure = { suite: measureSuite, lines: measureLines }[mode] ?? printDiagnoses;
void measure(programs, Number(count));
