import { getSystemErrorMap } from 'node:util';
import { UserError } from '../../base/user-error';

export const EXIT = { success: 0, negative: 1, refused: 2 } as const;

/** Says what went wrong, and returns the exit code. Only a bug gets a stack trace. */
export function explainFailure(error: unknown): number {
  console.error('stepwise:', error instanceof Error ? (inWords(error) ?? error) : error);
  return EXIT.refused;
}

function inWords(error: NodeJS.ErrnoException): string | undefined {
  if (error instanceof UserError) return error.message;
  const description = getSystemErrorMap().get(error.errno ?? 0)?.[1];
  return description && (error.path ? `${error.path}: ${description}` : description);
}
