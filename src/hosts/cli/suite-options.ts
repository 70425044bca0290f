// The options that `test` and `mark` share: which inputs a program gets, and within what limits.
import { type Command, InvalidArgumentError, Option } from 'commander';
import { DEFAULT_SEED, isSeed, SEED_RULE } from '../../base/random';
import { DEFAULT_LIMITS, HIGHEST_LIMITS, type LimitName, type Limits } from '../../judge/limits';

export interface SuiteOptions {
  readonly tests?: string;
  readonly seed?: number;
  readonly timeLimit?: number;
  readonly outputLimit?: number;
  readonly memoryLimit?: number;
}

export function withSuiteOptions(command: Command, defaultSeed = String(DEFAULT_SEED)): Command {
  const limit = (flags: string, description: string, key: LimitName): Option =>
    new Option(
      flags,
      `${description} (default: the assignment's own, or ${DEFAULT_LIMITS[key]})`,
    ).argParser(upTo(HIGHEST_LIMITS[key]));
  return command
    .option('--tests <folder>', 'use the inputs in this folder, not the built-in suite')
    .addOption(
      new Option(
        '--seed <number>',
        `for the built-in suite's random inputs (default: ${defaultSeed})`,
      )
        .argParser(seedOf)
        .conflicts('tests'),
    )
    .addOption(limit('--time-limit <seconds>', 'for each input', 'seconds'))
    .addOption(limit('--output-limit <MiB>', 'for each input', 'outputMiB'))
    .addOption(limit('--memory-limit <MiB>', 'for each input, on Linux', 'memoryMiB'));
}

export function limitsOf({ timeLimit, outputLimit, memoryLimit }: SuiteOptions): Partial<Limits> {
  return { seconds: timeLimit, outputMiB: outputLimit, memoryMiB: memoryLimit };
}

export function seedOf(text: string): number {
  if (isSeed(text)) return Number(text);
  throw new InvalidArgumentError(SEED_RULE);
}

function upTo(most: number): (text: string) => number {
  return (text) => {
    if (Number(text) > 0 && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a number above 0, up to ${most}.`);
  };
}

export function secondsOf(text: string): number {
  if (/^\d{1,4}(\.\d+)?$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a number of seconds; 0 turns the search off.');
}
