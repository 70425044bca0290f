// The languages by file extension, and the user's own commands for any other.
import path from 'node:path';
import { UserError } from '../../../base/user-error';
import type { CustomCommands, SOURCE_EXTENSIONS } from '../../limits';
import type { Command } from '../execution';
import { c, cpp } from './c';
import { csharp } from './csharp';
import { java } from './java';
import { python } from './python';
import { EXECUTABLE, type Toolchain } from './toolchain';

const TOOLCHAINS: Record<string, Toolchain | undefined> = {
  py: python,
  c,
  java,
  cpp,
  cc: cpp,
  cxx: cpp,
  cs: csharp,
} satisfies Record<(typeof SOURCE_EXTENSIONS)[number], Toolchain>;

export function toolchainFor(file: string, commands: CustomCommands): Toolchain {
  if (commands.compile || commands.run) return custom(commands);
  const toolchain = TOOLCHAINS[path.extname(file).slice(1).toLowerCase()];
  if (toolchain) return toolchain;
  throw new UserError(
    `${path.basename(file)} is not Java, C, C++, Python or C#. Say how to run it, with the setting ` +
      'stepwise.judge.commands in VS Code, or with --compile and --run on the command line.',
  );
}

/** The user's own commands. Without one to run it, a program is whatever the compile command wrote. */
export function custom(commands: CustomCommands): Toolchain {
  return async (build, { file }) => {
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
    const { folder } = build;
    const needs = [file];
    const byHand = [...(compile ? [compile] : []), run].map((line) => commandOf(line, '.', '.'));
    return {
      fileName: file,
      compilation: compile
        ? await build.compile(commandOf(compile, folder, folder), { needs })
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
