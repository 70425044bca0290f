import path from 'node:path';
import { UserError } from '../../../base/user-error';
import type { CustomCommands } from '../../options';
import type { Command } from '../execution';
import { EXECUTABLE, type Toolchain } from './toolchain';

/** The user's own commands. Without one to run it, a program is whatever the compile command wrote. */
export function custom(commands: CustomCommands): Toolchain {
  return async (workshop, { file }) => {
    refuseRelativeSource(file, `${commands.compile ?? ''} ${commands.run ?? ''}`);
    // Placeholders are filled in after splitting, so a path with spaces stays one argument.
    const commandOf = (line: string, folder: string, buildFolder: string): Command => {
      const places: Record<string, string> = {
        source: file,
        executable: buildFolder + path.sep + EXECUTABLE,
        folder,
      };
      return wordsOf(line).map((word) =>
        word.replace(/\{(source|executable|folder)\}/g, (_, name: string) => places[name]),
      );
    };
    const { compile } = commands;
    const run = commands.run || '{executable}';
    const { folder } = workshop;
    const needs = [file];
    const byHand = [...(compile ? [compile] : []), run].map((line) => commandOf(line, '.', '.'));
    return {
      fileName: file,
      compilation: compile
        ? await workshop.compile(commandOf(compile, folder, folder), { needs })
        : undefined,
      warnings: [],
      run: (_, runFolder) => commandOf(run, runFolder, folder),
      needs,
      byHand,
    };
  };
}

/** Otherwise the program would be blamed for a file that is not found. */
function refuseRelativeSource(file: string, lines: string): void {
  if (lines.includes('{source}') || lines.includes(path.dirname(file))) return;
  const relative = wordsOf(lines).find((word) => file.endsWith(path.sep + path.normalize(word)));
  if (relative === undefined) return;
  throw new UserError(
    `Commands run in a temporary folder. Write {source} in place of ${relative}.`,
  );
}

/** Splits at spaces outside quotes. A backslash is an ordinary character, as Windows paths need. */
function wordsOf(line: string): string[] {
  const words = line.match(/("[^"]*"|'[^']*'|\S)+/g);
  if (!words) throw new UserError('A command to compile or run the program is empty.');
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}
