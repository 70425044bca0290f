import { Command, InvalidArgumentError, Option } from 'commander';
import { DEFAULT_SEED, isSeed, SEED_RULE } from '../core/judging/presets';
import { DEFAULT_LIMITS, HIGHEST_LIMITS } from '../judge/options';
import { problemOption } from './input';
import { testProgram } from './test-program';

const NOTES = `
The problem comes from the program's name, such as peg.py or laptopsE.java.
In a command, {source} is the program, {executable} a file to compile it to, and
{folder} the temporary folder that it runs in. This is not a sandbox: the program
runs with your rights.

Examples:
  stepwise test peg.py
  stepwise test laptopsH.java --out failures
  stepwise test Main.cs --problem tanoi --tests inputs
  stepwise test peg.rs --compile "rustc -O {source} -o {executable}"
  stepwise test peg.js --run "node {source}"`;

export function testCommand(): Command {
  return new Command('test')
    .description('judge a program, find the smallest input that breaks it, and say why')
    .argument('<program>', 'a Java, C++, Python or C# source file')
    .addOption(problemOption())
    .option('--tests <folder>', 'use the inputs in this folder, not the built-in suite')
    .addOption(
      new Option(
        '--seed <number>',
        `for the built-in suite's random inputs (default: ${DEFAULT_SEED})`,
      )
        .argParser(seedOf)
        .conflicts('tests'),
    )
    .option('--out <folder>', 'save the shrunk failing input in this folder')
    .option('--keep-looking', 'then try fresh random inputs, until one fails or Ctrl-C')
    .option(
      '--time-limit <seconds>',
      'for each input',
      upTo(HIGHEST_LIMITS.seconds),
      DEFAULT_LIMITS.seconds,
    )
    .option(
      '--output-limit <MiB>',
      'for each input',
      upTo(HIGHEST_LIMITS.outputMiB),
      DEFAULT_LIMITS.outputMiB,
    )
    .option(
      '--memory-limit <MiB>',
      'for each input, on Linux',
      upTo(HIGHEST_LIMITS.memoryMiB),
      DEFAULT_LIMITS.memoryMiB,
    )
    .option('--json', 'print the result as one JSON object')
    .option('--compile <command>', 'how to compile the program')
    .option('--run <command>', 'how to run the program')
    .addHelpText('after', NOTES)
    .action(testProgram);
}

export function seedOf(text: string): number {
  if (isSeed(text)) return Number(text);
  throw new InvalidArgumentError(SEED_RULE);
}

export function upTo(most: number): (text: string) => number {
  return (text) => {
    if (Number(text) > 0 && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a number above 0, up to ${most}.`);
  };
}
