// Tells a broken compiler from a broken program, so that the first is no student's zero.
import { UserError } from '../base/user-error';
import { DEFAULT_LIMITS } from '../judge/limits';
import { writeInto } from '../judge/run/execution';
import type { Language } from '../judge/run/languages';
import { Program } from '../judge/run/program';
import type { Runner } from '../judge/run/runner';

/** Refuses unless a right program runs in this language. */
export async function requireToolchain(
  runner: Runner,
  { extensions: [extension], printsOne }: Language,
  signal: AbortSignal,
): Promise<void> {
  const file = writeInto(runner.newFolder(), `one.${extension}`, printsOne);
  const program = await Program.compile(runner, { file }, signal);
  const run = program.compileError ? undefined : await program.run('', DEFAULT_LIMITS, signal);
  if (run && !run.failure && Buffer.concat(run.stdout).toString().trim() === '1') return;
  const [said] = (program.compileError?.output ?? run?.stderr ?? '').trim().split('\n');
  throw new UserError(
    `Even a one-line .${extension} program does not ${run ? 'run' : 'compile'} here. ${said}`.trim(),
  );
}
