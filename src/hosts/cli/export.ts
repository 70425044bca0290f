import path from 'node:path';
import { Argument, Command } from 'commander';
import { DEFAULT_SEED } from '../../base/random';
import { counted, quoted } from '../../base/text/words';
import { packageFiles, type PackageParts, SHORT_NAME } from '../../grading/export/layout';
import { refuseUnlessEmpty, writeNewFolder } from '../../grading/export/new-folder';
import {
  objectionTo,
  readSolution,
  refuseIfChanged,
  type Solution,
} from '../../grading/export/solution';
import { withRunner } from '../../judge/run/runner';
import { judge, TestSession } from '../../judge/session';
import { catalog } from '../../problems/catalog';
import type { Judging } from '../../problems/common/judging/judging';
import { builtInProblem, judgingOf } from '../../problems/judging-registry';
import { packagingOf } from '../../problems/package-registry';
import { interruptibly } from './program';
import { seedOf } from './suite-options';
import { EXIT, print } from './terminal';
import { TestView } from './test-view';

interface ExportOptions {
  readonly solution?: string;
  readonly seed: number;
}

const NOTES = `
The package is in the legacy version of the Kattis format. The solution runs with
your rights, and if it is not accepted, nothing is written.

Examples:
  stepwise export peg packages/peg
  stepwise export tanoi tanoi --solution tanoi.cpp --seed 8231`;

export function exportCommand(): Command {
  return new Command('export')
    .description('write a problem package for DOMjudge or Kattis')
    .addArgument(new Argument('<problem>', 'the problem').choices(catalog.map(({ id }) => id)))
    .argument('<folder>', 'a new or empty folder')
    .option('--solution <file>', 'judge your own program, and include it as the accepted one')
    .option('--seed <number>', "for the suite's random inputs", seedOf, DEFAULT_SEED)
    .addHelpText('after', NOTES)
    .action(exportPackage);
}

async function exportPackage(
  problem: string,
  folder: string,
  { solution: file, seed }: ExportOptions,
): Promise<void> {
  // Before the wait for a verdict.
  await refuseUnlessEmpty(folder);
  const judging = judgingOf(problem);
  const solution = file === undefined ? undefined : await readSolution(file, problem);
  const parts = { judging, packaging: packagingOf(problem), seed, solution };

  await interruptibly(async (signal) => {
    if (solution && !(await isAccepted(solution, judging, seed, signal))) {
      process.exitCode = EXIT.negative;
      return;
    }
    await writeNewFolder(folder, packageFiles(parts), signal);
    await print([summaryOf(parts, folder)]);
  });
}

async function isAccepted(
  solution: Solution,
  judging: Judging,
  seed: number,
  signal: AbortSignal,
): Promise<boolean> {
  const problem = builtInProblem(judging.problem.id);
  const tests = problem.tests(seed).filter(({ isDensest }) => !isDensest);
  const options = { file: path.resolve(solution.file), submittedAs: solution.name };
  const view = new TestView(solution.file, problem.title, tests, { isQuiet: false });
  const job = { signal, progress: view.progress, emit: view.hear };
  const report = await withRunner((runner) =>
    judge(new TestSession(problem, options, runner, job), tests),
  ).finally(() => view.clearStatus());
  view.showReport(report);
  await refuseIfChanged(solution, problem.id);
  const objection = objectionTo(report);
  await print(['\n']);
  if (objection === undefined) return true;
  const name = path.basename(solution.file);
  console.error(`stepwise: No package was written. ${name} cannot be its solution: ${objection}.`);
  return false;
}

function summaryOf({ judging, solution }: PackageParts, folder: string): string {
  const hard = judging.suite.filter(({ isHard }) => isHard).length;
  const tests = `the sample, ${counted(judging.suite.length - hard, 'easy test')} and ${counted(hard, 'hard test')}`;
  const lines = [
    `Wrote ${judging.problem.title} to ${folder}, with ${tests}.`,
    solution
      ? `Its solution is submissions/accepted/${solution.name}.`
      : 'It has no accepted solution, which Kattis requires: give yours with --solution FILE.',
  ];
  const shortName = path.basename(path.resolve(folder));
  if (!SHORT_NAME.test(shortName)) {
    lines.push(`Rename ${quoted(shortName)} for Kattis, which takes only a-z and 0-9 in a name.`);
  }
  return `${lines.join('\n')}\n`;
}
