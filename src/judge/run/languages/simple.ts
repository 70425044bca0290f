// The toolchain of a language that one tool compiles, or checks and runs.
import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Command } from '../execution';
import { partsOf } from '../sandbox';
import { EXECUTABLE, type Tool, type Toolchain } from './toolchain';

interface SimpleLanguage {
  readonly title: string;
  /** Prints the folder that the tool is installed in. Its first word is the tool. */
  readonly printsHome: Command;
  /** Completes "Install …". */
  readonly install: string;
  /** The tool's options, before the source's name. */
  readonly compile: Command;
  /** The same, to run the source. If absent, compiling writes the executable. */
  readonly run?: Command;
  /** Further options to compile with, so that an overflow stops the program. */
  readonly checksOverflow?: Command;
}

export function simpleToolchain(language: SimpleLanguage): Toolchain {
  const { title, printsHome, install, compile, run, checksOverflow } = language;
  const tool: Tool = {
    title,
    probes: () => [printsHome],
    install: { linux: install, darwin: install, win32: install },
  };
  const toolchainWith =
    (options: Command): Toolchain =>
    async (build, source) => {
      const found = await build.find(tool);
      const own = path.join(found.stdout, 'bin', found.name);
      const command = existsSync(own) ? own : found.path;
      const needs = [...found.needs, ...partsOf(found.stdout)];
      const fileName = `submitted${path.extname(source.file).toLowerCase()}`;
      build.write(fileName, source.text);
      return {
        fileName,
        needs,
        warnings: [],
        compilation: await build.compile([command, ...options, fileName], { needs }),
        run: () => (run ? [command, ...run, fileName] : [path.join(build.folder, EXECUTABLE)]),
        runsInPlace: !run,
        byHand: run
          ? [[found.name, ...run, source.file]]
          : [[found.name, ...compile, source.file], [`.${path.sep}${EXECUTABLE}`]],
        checked: checksOverflow && toolchainWith([...compile, ...checksOverflow]),
      };
    };
  return toolchainWith(compile);
}
