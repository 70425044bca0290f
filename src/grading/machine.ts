// Checks of the machine, so that its faults never pass for a student's.
import path from 'node:path';
import { UserError } from '../base/user-error';
import { DEFAULT_LIMITS } from '../judge/limits';
import { writeInto } from '../judge/run/execution';
import { Program } from '../judge/run/program';
import type { Runner } from '../judge/run/runner';

const CPP = '#include <iostream>\nint main() { std::cout << 1; }';
const PRINTS_ONE: Record<string, string> = {
  py: 'print(1)',
  java: 'class one { public static void main(String[] a) { System.out.print(1); } }',
  cs: 'class one { static void Main() { System.Console.Write(1); } }',
  c: '#include <stdio.h>\nint main() { putchar(49); }',
  cpp: CPP,
  cc: CPP,
  cxx: CPP,
};

/** Why the runner's sandbox cannot be used, with what to install; undefined if it can. */
export async function sandboxTrouble(
  runner: Runner,
  signal: AbortSignal,
): Promise<string | undefined> {
  try {
    await runner.execute(
      { command: () => ['/bin/true'], needs: [], limits: DEFAULT_LIMITS },
      signal,
    );
    return undefined;
  } catch (error) {
    if (error instanceof UserError) return error.message;
    throw error;
  }
}

/** Refuses unless a program that is known to be right compiles and runs in this language. */
export async function requireToolchain(
  runner: Runner,
  extension: string,
  signal: AbortSignal,
): Promise<void> {
  const folder = runner.newFolder();
  const name = `one.${extension}`;
  writeInto(folder, name, PRINTS_ONE[extension]);
  const program = await Program.compile(runner, { file: path.join(folder, name) }, signal);
  const run = program.compileError ? undefined : await program.run('', DEFAULT_LIMITS, signal);
  if (run && !run.failure && Buffer.concat(run.stdout).toString().trim() === '1') return;
  const [said] = (program.compileError?.output ?? run?.stderr ?? '').trim().split('\n');
  throw new UserError(
    `Even a one-line .${extension} program does not ${run ? 'run' : 'compile'} here. ${said}`.trim(),
  );
}
