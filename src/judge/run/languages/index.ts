// The table of languages, and the user's own commands for any other.
import path from 'node:path';
import { listed } from '../../../base/text/words';
import { UserError } from '../../../base/user-error';
import type { CustomCommands } from '../../limits';
import type { Command } from '../execution';
import { c, cpp } from './c';
import { csharp } from './csharp';
import { java } from './java';
import { C_FILES, type FileRules, JAVA_FILES, JS_FILES, PYTHON_FILES, RUST_FILES } from './files';
import { python } from './python';
import { simpleToolchain } from './simple';
import { EXECUTABLE, type Toolchain } from './toolchain';

export interface Language {
  readonly name: string;
  /** Without the dot. */
  readonly extensions: readonly string[];
  /** Debian's and Ubuntu's packages for it. */
  readonly packages: readonly string[];
  /** What a problem package calls it, as a folder of `include/`. */
  readonly codes: readonly string[];
  /** Compiles, runs and debugs it. */
  readonly toolchain: Toolchain;
  /** What starts a comment, if not `//`. */
  readonly comment?: string;
  /** How a program names its other files. */
  readonly files: FileRules;
  /** A program that prints 1, saved as one.EXTENSION. It shows whether the toolchain works. */
  readonly printsOne: string;
}

/** The fastest first, as that is the order in which references are tried. */
export const LANGUAGES: readonly Language[] = [
  {
    name: 'C++',
    extensions: ['cpp', 'cc', 'cxx'],
    packages: ['g++'],
    codes: ['cpp'],
    toolchain: cpp,
    printsOne: '#include <iostream>\nint main() { std::cout << 1; }',
    files: C_FILES,
  },
  {
    name: 'C',
    extensions: ['c'],
    packages: ['gcc'],
    codes: ['c'],
    toolchain: c,
    printsOne: '#include <stdio.h>\nint main() { putchar(49); }',
    files: C_FILES,
  },
  {
    name: 'Rust',
    extensions: ['rs'],
    packages: ['rustc'],
    codes: ['rust'],
    toolchain: simpleToolchain({
      title: 'Rust compiler (rustc)',
      // rustup's own rustc is only a launcher, which a sandbox could not run.
      printsHome: ['rustc', '--print', 'sysroot'],
      install: 'it from rustup.rs',
      compile: ['--edition=2021', '-O', '-o', EXECUTABLE],
      checksOverflow: ['-C', 'overflow-checks=on'],
    }),
    files: RUST_FILES,
    printsOne: 'fn main() { print!("1"); }',
  },
  {
    name: 'C#',
    extensions: ['cs'],
    packages: ['mono-mcs'],
    codes: ['csharp'],
    toolchain: csharp,
    printsOne: 'class one { static void Main() { System.Console.Write(1); } }',
    files: JAVA_FILES,
  },
  {
    name: 'Java',
    extensions: ['java'],
    packages: ['default-jdk-headless'],
    codes: ['java'],
    toolchain: java,
    printsOne: 'class one { public static void main(String[] a) { System.out.print(1); } }',
    files: JAVA_FILES,
  },
  {
    name: 'JavaScript',
    extensions: ['js', 'mjs', 'cjs'],
    packages: ['nodejs'],
    codes: ['javascript'],
    toolchain: simpleToolchain({
      title: 'JavaScript runtime (node)',
      printsHome: ['node', '-p', 'path.join(process.execPath, "../..")'],
      install: 'Node.js from nodejs.org',
      compile: ['--check'],
      run: [],
    }),
    files: JS_FILES,
    printsOne: 'console.log(1);',
  },
  {
    name: 'Python',
    extensions: ['py'],
    packages: ['python3'],
    codes: ['python3', 'python'],
    comment: '#',
    toolchain: python,
    printsOne: 'print(1)',
    files: PYTHON_FILES,
  },
];

export const SOURCE_EXTENSIONS = LANGUAGES.flatMap(({ extensions }) => extensions);

/** "C++, C, … or Python". */
export const ANY_LANGUAGE = listed(
  LANGUAGES.map(({ name }) => name),
  'or',
  Infinity,
);

export function languageOf(file: string): Language | undefined {
  const extension = path.extname(file).slice(1).toLowerCase();
  return LANGUAGES.find(({ extensions }) => extensions.includes(extension));
}

export function toolchainFor(file: string, commands: CustomCommands): Toolchain {
  if (commands.compile || commands.run) return custom(commands);
  const language = languageOf(file);
  if (language) return language.toolchain;
  throw new UserError(
    `${path.basename(file)} is not ${ANY_LANGUAGE}. Say how to run it, with the setting ` +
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
