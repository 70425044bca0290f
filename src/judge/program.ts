import path from 'node:path';
import { decode } from '../core/text/decode';
import { Refusal } from '../core/refusal';
import { readInput } from '../node/input-file';
import { type Build, customBuild, languageOf } from './languages';
import type { CustomCommands, Limits } from './options';
import { excerptOf, printable } from './printable';
import type { CompileError } from './report';
import type { Command, Run, Scratch } from './scratch';
import { compileErrorsIn } from './source-lines';
import { TOOL_LIMITS } from './tools';

/** A source file, set up in a scratch folder to be compiled once and run many times. */
export class Program {
  private constructor(
    readonly file: string,
    private readonly scratch: Scratch,
    private readonly build: Build,
  ) {}

  static async prepare(file: string, scratch: Scratch, commands: CustomCommands): Promise<Program> {
    if (commands.compile || commands.run) {
      return new Program(file, scratch, customBuild(scratch, file, commands));
    }
    const language = languageOf(file);
    const source = decode(await readInput(file));
    const build = await language(scratch, source);
    scratch.write(build.fileName, source);
    return new Program(file, scratch, build);
  }

  async compile(): Promise<CompileError | undefined> {
    if (!this.build.compile) return undefined;
    const run = await this.start(this.build.compile, TOOL_LIMITS);
    if (!run.failure) return undefined;
    const printed = `${this.readable(excerptOf(run.stdout))}\n${run.stderr}`.trim();
    const ending = `The compiler ended with ${run.exceeded ? `its ${run.exceeded}` : run.failure}.`;
    const output = printed || ending;
    return { seconds: run.seconds, output, errors: compileErrorsIn(output, this.file) };
  }

  run(input: string, limits: Limits): Promise<Run> {
    return this.start(this.build.run, limits, input);
  }

  private async start(command: Command, limits: Limits, input?: string): Promise<Run> {
    const run = await this.scratch.run(command, limits, input);
    if (run.started) return { ...run, stderr: this.readable(run.stderr) };
    if (command[0].startsWith(this.scratch.folder)) {
      throw new Refusal(
        `The command to compile left nothing to run (${run.failure}). It should write {executable}.`,
      );
    }
    throw new Refusal(
      `${command[0]} could not be started (${run.failure}). Install it, or give its full path.`,
    );
  }

  /** Messages name the user's own file rather than the copy, so that they link to its lines. */
  private readable(text: string): string {
    const { fileName } = this.build;
    return printable(text)
      .replaceAll(path.join(this.scratch.folder, fileName), () => fileName)
      .replaceAll(fileName, () => this.file);
  }
}
