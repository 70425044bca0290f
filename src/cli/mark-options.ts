// The options that `mark` has as `test` does: which inputs a program gets, and within what limits.
import { type Command, Option } from 'commander';
import { DEFAULT_SEED } from '../core/judging/presets';
import { DEFAULT_LIMITS, HIGHEST_LIMITS, type Limits } from '../judge/options';
import { seedOf, upTo } from './test';

export interface SuiteOptions {
  readonly tests?: string;
  readonly seed?: number;
  readonly timeLimit: number;
  readonly outputLimit: number;
  readonly memoryLimit: number;
}

export function withSuiteOptions(command: Command): Command {
  const limit = (flags: string, description: string, key: keyof Limits): Option =>
    new Option(flags, description)
      .argParser(upTo(HIGHEST_LIMITS[key]))
      .default(DEFAULT_LIMITS[key]);
  return command
    .option('--tests <folder>', 'use the inputs in this folder, not the built-in suite')
    .addOption(
      new Option(
        '--seed <number>',
        `for the built-in suite's random inputs (default: ${DEFAULT_SEED})`,
      )
        .argParser(seedOf)
        .conflicts('tests'),
    )
    .addOption(limit('--time-limit <seconds>', 'for each input', 'seconds'))
    .addOption(limit('--output-limit <MiB>', 'for each input', 'outputMiB'))
    .addOption(limit('--memory-limit <MiB>', 'for each input, on Linux', 'memoryMiB'));
}

export function limitsOf({ timeLimit, outputLimit, memoryLimit }: SuiteOptions): Limits {
  return { seconds: timeLimit, outputMiB: outputLimit, memoryMiB: memoryLimit };
}
