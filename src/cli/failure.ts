import { CommanderError } from 'commander';
import { Refusal } from '../core/limits';
import { EXIT } from './input';

/** Says what went wrong, and returns the exit code. Only a bug gets a stack trace. */
export function explainFailure(error: unknown): number {
  // Commander has already printed its own message, or the help.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.success : EXIT.refused;
  const isExpected = error instanceof Refusal || (error instanceof Error && 'syscall' in error);
  console.error('stepwise:', isExpected ? error.message : error);
  return EXIT.refused;
}
