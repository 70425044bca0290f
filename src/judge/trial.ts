import { Analysis } from '../analysis/analysis';
import { checkOutput } from '../analysis/check-output';
import type { Judging } from '../core/judging/judging';
import { shortened } from '../core/text/words';
import type { Limits } from './options';
import { excerptOf } from './printable';
import type { Program } from './program';
import type { Outcome } from './report';
import type { Run } from './scratch';
import { crashLineIn } from './source-lines';

/** Runs one program on an input, and judges what it does. */
export type Trial = (input: string, limits: Limits) => Promise<Outcome>;

const EXCEPTION = /\b(\w{1,60}(?:Error|Exception))\b.*/;
const ENDING_HINTS: Record<string, string | undefined> = {
  SIGSEGV: 'a bad index or pointer, or recursion too deep',
  SIGFPE: 'a division by zero',
  SIGABRT: 'an uncaught exception, a failed assertion or a damaged heap',
  SIGKILL: 'perhaps out of memory',
  // Windows has exit codes for these.
  [`exit code ${0xc0000005}`]: 'a bad index or pointer',
  [`exit code ${0xc00000fd}`]: 'recursion too deep',
  [`exit code ${0xc0000094}`]: 'a division by zero',
};

export function trialOf(program: Program, judging: Judging): Trial {
  return async (text, limits) => {
    const run = await program.run(text, limits);
    const input = new Analysis(judging.problem, text);
    const check = await checkOutput(
      judging.checker(input),
      run.exceeded === 'output limit' ? [] : run.stdout,
    );
    const mishap = mishapOf(run, limits, program.file);
    const isAccepted = !mishap && check.verdict === 'accepted';
    return {
      // After a mishap the check still tells how far the program got.
      ...check,
      ...mishap,
      seconds: run.seconds,
      expectedOutput: isAccepted ? '' : excerptOf(input.output().chunks('lf')),
      actualOutput: isAccepted ? '' : excerptOf(run.stdout),
      stderr: run.stderr.trimEnd(),
    };
  };
}

/** Whatever went wrong apart from the output, which is then beside the point. */
function mishapOf(
  { exceeded, failure, stderr }: Run,
  limits: Limits,
  file: string,
): Pick<Outcome, 'verdict' | 'fault' | 'message' | 'crashLine'> | undefined {
  if (exceeded) {
    const message =
      exceeded === 'time limit'
        ? `It was still running after ${limits.seconds} s.`
        : `It printed more than ${limits.outputMiB} MiB.`;
    return { verdict: exceeded, fault: exceeded, message };
  }
  if (!failure) return undefined;
  const exceptions = stderr.split('\n').filter((line) => !/^\s/.test(line) && EXCEPTION.test(line));
  const exception = EXCEPTION.exec(exceptions.at(-1) ?? '');
  const cause = exception ? shortened(exception[0], 120) : ENDING_HINTS[failure];
  return {
    verdict: 'runtime error',
    fault: `${failure} ${exception?.[1] ?? ''}`,
    message: `It ended with ${failure}${cause ? ` (${cause})` : ''}.`,
    crashLine: crashLineIn(stderr, file),
  };
}
