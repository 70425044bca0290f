// What went wrong in a run apart from its output, in words.
import { counted, grouped, shortened } from '../base/text/words';
import { DEFAULT_LIMITS, type Limits } from './options';
import type { Outcome } from './report';
import type { Run } from './run/execution';
import { MAX_THREADS } from './run/sandbox';
import { crashLineIn } from './run/source-lines';

export type Ending = Pick<Outcome, 'verdict' | 'fault' | 'message' | 'crashLine'>;

const EXCEPTION = /\b(\w{1,60}(?:Error|Exception))\b.*/;
/** A program that printed after this part of its time was still at it. */
const STILL_PRINTING = 0.8;
const LINE_FEED = 10;

const WINDOWS_CODES: [code: number, meaning: string][] = [
  [0xc0000005, 'a bad index or pointer'],
  [0xc0000017, 'out of memory'],
  [0xc000001d, 'an illegal instruction, often from a function that returns no value'],
  [0xc000007b, 'a DLL on PATH is for another kind of processor'],
  [0xc0000094, 'a division by zero'],
  [0xc0000095, 'an overflow in a division'],
  [0xc00000fd, 'a stack overflow: recursion too deep, or a large local array'],
  [0xc0000135, 'a DLL that it needs was not found'],
  [0xc0000139, 'a DLL on PATH is not the version that it needs'],
  [0xc000013a, 'it was stopped with Ctrl-C'],
  [0xc0000142, 'a DLL could not start'],
  [0xc0000374, 'a damaged heap, often from a bad index'],
  [0xc0000409, 'an uncaught exception, a failed assertion or an overrun buffer'],
  [0xe0434352, 'an uncaught .NET exception'],
];

const HINTS: Record<string, string | undefined> = {
  SIGSEGV: 'a bad index or pointer, or a stack overflow',
  SIGBUS: 'a bad index or pointer, or a stack overflow',
  SIGFPE: 'a division by zero',
  SIGABRT: 'an uncaught exception, a failed assertion or a damaged heap',
  SIGILL: 'often a function that returns no value',
  SIGTRAP: 'often a function that returns no value',
  SIGKILL: 'perhaps out of memory',
  SIGXFSZ: 'it wrote too large a file',
  ...Object.fromEntries(WINDOWS_CODES.map(([code, meaning]) => [`exit code ${code}`, meaning])),
};

/** Undefined if it ended well, within its limits. */
export function endingOf(run: Run, limits: Limits, file: string): Ending | undefined {
  const { exceeded, failure, stderr } = run;
  if (exceeded) {
    const verdict = exceeded === 'process limit' ? 'runtime error' : exceeded;
    return { verdict, fault: exceeded, message: limitInWords(exceeded, run, limits) };
  }
  if (!failure) return undefined;
  const exceptions = stderr.split('\n').filter((line) => !/^\s/.test(line) && EXCEPTION.test(line));
  const exception = EXCEPTION.exec(exceptions.at(-1) ?? '');
  const cause = exception ? shortened(exception[0], 120) : HINTS[failure];
  return {
    verdict: 'runtime error',
    fault: `${failure} ${exception?.[1] ?? ''}`,
    message: `It ended with ${failure}${cause ? ` (${cause})` : ''}.`,
    crashLine: crashLineIn(stderr, file),
  };
}

function limitInWords(limit: NonNullable<Run['exceeded']>, run: Run, limits: Limits): string {
  switch (limit) {
    case 'time limit': {
      const running = `It was still running after ${limits.seconds} s`;
      if ((run.lastPrintedAt ?? 0) < STILL_PRINTING * limits.seconds) return `${running}.`;
      return `${running}, and still printing: ${counted(linesIn(run.stdout), 'line')} so far.`;
    }
    case 'output limit':
      return `It printed more than ${limits.outputMiB} MiB.`;
    case 'memory limit':
      return `It needed more than ${grouped(limits.memoryMiB ?? DEFAULT_LIMITS.memoryMiB)} MiB of memory.`;
    case 'process limit':
      return `It started more than ${MAX_THREADS} processes or threads.`;
  }
}

function linesIn(output: readonly Uint8Array[]): number {
  let lines = 0;
  for (const chunk of output)
    for (let at = 0; at < chunk.length; at++) if (chunk[at] === LINE_FEED) lines++;
  return lines;
}
