import { type Command, IS_WINDOWS } from './run/execution';

/** PowerShell has no `<`. */
export const RERUN_TITLE = `To run it on this input${IS_WINDOWS ? ', in Command Prompt' : ''}`;

/** One line for the user's shell, which builds a program and runs it on an input file. */
export function rerunLine(
  steps: readonly Command[],
  input: string,
  isWindows = IS_WINDOWS,
): string {
  const quoted = isWindows ? quotedForCmd : quotedForSh;
  return `${steps.map((words) => words.map(quoted).join(' ')).join(' && ')} < ${quoted(input)}`;
}

function quotedForSh(word: string): string {
  return /^[\w+,./:=@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function quotedForCmd(word: string): string {
  return /^[\w+./:=@\\-]+$/.test(word) ? word : `"${word}"`;
}
