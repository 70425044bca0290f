import path from 'node:path';
import { Refusal } from '../core/refusal';
import { EVERYTHING_HEADER } from './cpp-headers';
import { javaNames } from './java';
import type { CustomCommands, SOURCE_EXTENSIONS } from './options';
import { IS_WINDOWS } from './process-tree';
import type { Command, Scratch } from './scratch';
import { findTool, TOOLS } from './tools';

export interface Build {
  /** What the commands call the source file, and so what their messages call it. */
  readonly fileName: string;
  readonly compile?: Command;
  readonly run: Command;
}

/**
 * Says how to build a copy of the source in the scratch folder. The copy has a plain name, as some
 * compilers trip on other letters, and is safe from edits made while the tests run.
 */
type Language = (scratch: Scratch, source: string) => Promise<Build>;

const EXECUTABLE = IS_WINDOWS ? 'program.exe' : 'program';
const CHECK_SYNTAX =
  "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

const python: Language = async (scratch) => {
  const { name, printed } = await findTool(scratch, TOOLS.python);
  const interpreter = [printed || name, '-X', 'utf8'];
  const fileName = 'submitted.py';
  return {
    fileName,
    compile: [...interpreter, '-c', CHECK_SYNTAX, fileName],
    run: [...interpreter, fileName],
  };
};

const cpp: Language = async (scratch) => {
  const { name } = await findTool(scratch, TOOLS.cpp);
  const fileName = 'submitted.cpp';
  scratch.write('fallback/bits/stdc++.h', EVERYTHING_HEADER);
  const options = ['-O2', '-std=gnu++17', '-idirafter', 'fallback'];
  // The automarker's stack is four times that of g++ for Windows.
  if (IS_WINDOWS && name === 'g++') options.push('-Wl,--stack,8388608');
  return {
    fileName,
    compile: [name, ...options, '-o', EXECUTABLE, fileName],
    run: [path.join(scratch.folder, EXECUTABLE)],
  };
};

const java: Language = async (scratch, source) => {
  await findTool(scratch, TOOLS.javac);
  await findTool(scratch, TOOLS.java);
  const { publicType = 'Submitted', mainClass = publicType } = javaNames(source);
  const fileName = `${publicType}.java`;
  return {
    fileName,
    compile: ['javac', '-J-Duser.language=en', '-encoding', 'UTF-8', '-d', '.', fileName],
    // A killed JVM would leave its performance data behind, outside the scratch folder.
    run: ['java', '-XX:-UsePerfData', '-XX:+UseSerialGC', '-cp', '.', mainClass],
  };
};

const csharp: Language = async (scratch) => {
  await findTool(scratch, TOOLS.mcs);
  await findTool(scratch, TOOLS.mono);
  const fileName = 'submitted.cs';
  return {
    fileName,
    compile: ['mcs', '-optimize+', '-debug', '-r:System.Numerics', '-out:program.exe', fileName],
    run: ['mono', '--debug', 'program.exe'],
  };
};

const LANGUAGES: Record<string, Language | undefined> = {
  py: python,
  java,
  cpp,
  cc: cpp,
  cxx: cpp,
  cs: csharp,
} satisfies Record<(typeof SOURCE_EXTENSIONS)[number], Language>;

export function languageOf(file: string): Language {
  const language = LANGUAGES[path.extname(file).slice(1).toLowerCase()];
  if (language) return language;
  throw new Refusal(
    `${path.basename(file)} is not Java, C++, Python or C#. Say how to run it, with the setting ` +
      'stepwise.judge.commands in VS Code, or with --compile and --run on the command line.',
  );
}

/** Without a command to run it, a program is whatever the compile command wrote. */
export function customBuild(scratch: Scratch, file: string, commands: CustomCommands): Build {
  refuseRelativeSource(file, `${commands.compile ?? ''} ${commands.run ?? ''}`);
  const places: Record<string, string> = {
    source: file,
    executable: path.join(scratch.folder, EXECUTABLE),
    folder: scratch.folder,
  };
  // Placeholders are filled in after splitting, so a path with spaces stays one argument.
  const commandOf = (line: string): Command =>
    wordsOf(line).map((word) =>
      word.replace(/\{(source|executable|folder)\}/g, (_, name: string) => places[name]),
    );
  return {
    fileName: file,
    compile: commands.compile ? commandOf(commands.compile) : undefined,
    run: commandOf(commands.run || '{executable}'),
  };
}

/** Otherwise the program would be blamed for a file that is not found. */
function refuseRelativeSource(file: string, lines: string): void {
  if (lines.includes('{source}') || lines.includes(path.dirname(file))) return;
  const relative = wordsOf(lines).find((word) => file.endsWith(path.sep + path.normalize(word)));
  if (relative === undefined) return;
  throw new Refusal(`Commands run in a temporary folder. Write {source} in place of ${relative}.`);
}

/** Splits at spaces outside quotes. A backslash is an ordinary character, as Windows paths need. */
function wordsOf(line: string): string[] {
  const words = line.match(/("[^"]*"|'[^']*'|\S)+/g);
  if (!words) throw new Refusal('A command to compile or run the program is empty.');
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}
