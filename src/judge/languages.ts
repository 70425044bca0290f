import path from 'node:path';
import { Refusal } from '../core/limits';
import { javaNames } from './java';
import type { CustomCommands } from './options';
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
  return {
    fileName,
    compile: [name, '-O2', '-std=gnu++17', '-o', EXECUTABLE, fileName],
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
  '.py': python,
  '.cpp': cpp,
  '.cc': cpp,
  '.cxx': cpp,
  '.java': java,
  '.cs': csharp,
};

export function languageOf(file: string): Language {
  const language = LANGUAGES[path.extname(file).toLowerCase()];
  if (language) return language;
  throw new Refusal(
    `${path.basename(file)} is not Java, C++, Python or C#. Say how to run it, with the setting ` +
      'stepwise.judge.commands in VS Code, or with --compile and --run on the command line.',
  );
}

/** Without a command to run it, a program is whatever the compile command wrote. */
export function customBuild(scratch: Scratch, file: string, commands: CustomCommands): Build {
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

/** Splits at spaces outside quotes. A backslash is an ordinary character, as Windows paths need. */
function wordsOf(line: string): string[] {
  const words = line.match(/("[^"]*"|'[^']*'|\S)+/g);
  if (!words) throw new Refusal('A command to compile or run the program is empty.');
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}
