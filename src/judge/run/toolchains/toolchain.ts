import type { Limits } from '../../options';
import type { Warning } from '../../warning';
import { type Command, IS_WINDOWS } from '../execution';
import type { Source } from './source';
import type { FoundTool, Tool } from './tools';

export const EXECUTABLE = IS_WINDOWS ? 'program.exe' : 'program';

/**
 * Builds a copy of a source. The copy has a plain name, as some compilers trip on other letters, and
 * is safe from edits made while the tests run.
 */
export type Toolchain = (workshop: Workshop, source: Source) => Promise<Build>;

/** An empty build folder, and the means to work in it. */
export interface Workshop {
  readonly folder: string;
  find(tool: Tool): Promise<FoundTool>;
  write(name: string, content: string | Uint8Array): void;
  compile(command: Command, surroundings?: Surroundings): Promise<Compilation>;
}

export interface Surroundings {
  /** The files and folders that the command reads, for a sandbox to show. */
  readonly needs?: readonly string[];
  readonly environment?: Readonly<Record<string, string>>;
}

export interface Compilation {
  readonly hasFailed: boolean;
  readonly seconds: number;
  readonly output: string;
}

export interface Build extends Surroundings {
  /** What the commands call the source file, and so what their messages call it. */
  readonly fileName: string;
  readonly compilation?: Compilation;
  readonly standard?: string;
  readonly warnings: readonly Warning[];
  /** The command for one run. Its folder starts as a copy of the build folder. */
  run(limits: Required<Limits>, folder: string): Command;
  /** The command names all that it needs, so its folder starts empty. */
  readonly runsInPlace?: boolean;
  /** What a runtime says on standard error when it has reached the limit that it was given. */
  readonly outOfMemory?: RegExp;
  /** Empty where no short commands would do. */
  readonly byHand: readonly Command[];
  readonly sanitized?: Toolchain;
}
