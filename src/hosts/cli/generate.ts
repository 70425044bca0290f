import { mkdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { Command, Option } from 'commander';
import { writeWhole } from '../../base/node/files';
import type { Output } from '../../base/output';
import { DEFAULT_SEED, type Preset, PRESETS } from '../../base/random';
import { counted } from '../../base/text/words';
import type { Replacements } from '../../judge/assignment/layout';
import { Analysis } from '../../language/analysis';
import { groupOf, presetInput, suiteOf, testInput } from '../../problems/common/judging/built-in';
import type { Judging } from '../../problems/common/judging/judging';
import { judgingOf } from '../../problems/judging-registry';
import { namesAssignment, withReplacements } from './program';
import { seedOf } from './suite-options';
import { print } from './terminal';

interface GenerateOptions extends Replacements {
  readonly preset: Preset;
  readonly seed: number;
  readonly suite?: string;
}

const EXAMPLES = `
Examples:
  stepwise generate laptops --preset hard --seed 7 > big.laptops
  stepwise generate peg --suite tests`;

export function generateCommand(): Command {
  return withReplacements(new Command('generate'))
    .description('print an input, or write the whole test suite with its answers')
    .argument('<problem>', "a built-in problem, or an assignment's folder or zip")
    .addOption(new Option('--preset <name>', 'the kind of input').choices(PRESETS).default('easy'))
    .option('--seed <number>', 'the same seed gives the same input', seedOf, DEFAULT_SEED)
    .addOption(
      new Option('--suite <folder>', 'write every test X, and its answers as X.out').conflicts(
        'preset',
      ),
    )
    .addHelpText('after', EXAMPLES)
    .action(generate);
}

async function generate(problem: string, options: GenerateOptions): Promise<void> {
  if (namesAssignment({ ...options, problem }))
    return (await import('./assignment')).generateWith(problem, options);
  const { preset, seed, suite } = options;
  const judging = judgingOf(problem);
  if (suite !== undefined) return writeSuite(judging, suite, seed);
  await print([presetInput(judging, preset, seed)]);
}

async function writeSuite(judging: Judging, folder: string, seed: number): Promise<void> {
  const { problem } = judging;
  const tests = suiteOf(judging);
  await mkdir(folder, { recursive: true });
  for (const [index, test] of tests.entries()) {
    const number = String(index + 1).padStart(2, '0');
    const name = `${number}-${groupOf(test.isHard)}-${test.name}.${problem.id}`;
    const input = testInput(judging, test, seed);
    await writeTest(path.join(folder, name), input, new Analysis(problem, input).output());
  }
  await print([`Wrote ${counted(tests.length, 'input')} and their answers to ${folder}\n`]);
}

/** An input is never left without its answers, nor beside those of an earlier suite. */
async function writeTest(file: string, input: string, answers: Output): Promise<void> {
  await writeWhole(file, input);
  try {
    await writeWhole(`${file}.out`, answers.chunks('lf'));
  } catch (error) {
    await Promise.allSettled([rm(file), rm(`${file}.out`)]);
    throw error;
  }
}
