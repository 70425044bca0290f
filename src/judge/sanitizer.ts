// Runs a build that stops at undefined behaviour, and reads what it says.
import { grouped, shortened } from '../base/text/words';
import { DEFAULT_LIMITS, MIB } from './limits';
import type { Program } from './run/program';
import { placesIn } from './run/source-lines';

/** That build is several times slower, and its findings are not worth a long wait. */
const LIMITS = { ...DEFAULT_LIMITS, seconds: 3, outputMiB: 8, stackMiB: 256 };
const REPORT =
  /^.*(?:runtime error: (?<undefined>.*)|ERROR: AddressSanitizer:? (?<kind>[\w-]+)(?<rest>.*))/m;
/** As the checked builds of C#, Java and Rust stop. */
const CHECKED_OVERFLOW =
  /OverflowException|ArithmeticException: \w+ overflow|attempt to .* with overflow/;
const LARGE_OBJECT = /size of [‘'](.+?)[’'] (?:is )?(\d+) bytes/;
/** A trace with this many frames in the program is a recursion. */
const RECURSION_FRAMES = 20;

const KINDS: Record<string, string | undefined> = {
  'heap-buffer-overflow': 'an index outside an array or a vector',
  'stack-buffer-overflow': 'an index outside a local array',
  'dynamic-stack-buffer-overflow': 'an index outside a local array',
  'stack-buffer-underflow': 'an index outside a local array',
  'global-buffer-overflow': 'an index outside a global array',
  'heap-use-after-free': 'a use of memory that was freed, or that a vector has moved from',
  'stack-use-after-scope': 'a use of a variable that no longer exists',
  'stack-use-after-return': 'a use of a variable that no longer exists',
  attempting: 'a bad free or delete',
  'container-overflow': 'an index past the end of a vector, inside the room that it has reserved',
  SEGV: 'a bad index or pointer',
  FPE: 'a division by zero',
};

export interface SanitizerFinding {
  /** Of the source, from 1. */
  readonly line: number;
  /** A noun phrase. Absent for a crash that is well defined, such as an uncaught exception. */
  readonly fault?: string;
  readonly isStackOverflow: boolean;
  /** Recursion overflowed the stack, and not one large array. */
  readonly isRecursion?: boolean;
  readonly input: string;
}

/** The first fault that the sanitized program meets on some inputs. */
export async function firstFinding(
  program: Program,
  inputs: readonly string[],
  signal: AbortSignal,
): Promise<SanitizerFinding | undefined> {
  for (const input of inputs) {
    const { failure, exceeded, stderr } = await program.run(input, LIMITS, signal);
    if (exceeded) return undefined;
    const finding = failure && findingIn(stderr, program);
    if (finding) return { ...finding, input };
  }
  return undefined;
}

function findingIn(stderr: string, program: Program): Omit<SanitizerFinding, 'input'> | undefined {
  const overflow = CHECKED_OVERFLOW.exec(stderr);
  // Java's checks are in a class that is added to the source.
  const ownFrames = stderr.replace(/^\s*at Checked_\..*/gm, '');
  const [place] = overflow ? placesIn(ownFrames, program.source.file) : [];
  if (place) return { line: place.line, fault: 'an integer overflow', isStackOverflow: false };
  const report = REPORT.exec(stderr);
  const frames = report ? placesIn(stderr.slice(report.index), program.source.file) : [];
  if (!report?.groups || frames.length === 0) return undefined;
  const { line } = frames[0];
  const { undefined: words, kind } = report.groups;
  if (kind === 'stack-overflow')
    return { ...stackOverflow(program, line, frames.length), isStackOverflow: true };
  const isLibraryCheck = /\/c\+\+\/.*Assertion .* failed/.test(stderr);
  const fault =
    words?.replace(/0x[\da-f]+/g, '…') ??
    (isLibraryCheck ? 'an index outside a container, or a use of an empty one' : KINDS[kind]);
  return { line, fault: fault && shortened(fault, 160), isStackOverflow: false };
}

/** A frame that is too large fails at the top of its function, a little above the array. */
function stackOverflow(
  program: Program,
  line: number,
  depth: number,
): Pick<SanitizerFinding, 'line' | 'fault' | 'isRecursion'> {
  if (depth >= RECURSION_FRAMES)
    return {
      line,
      fault: 'a stack overflow, from recursion that goes too deep',
      isRecursion: true,
    };
  for (const warning of program.compilerWarnings) {
    const [, name, bytes] = LARGE_OBJECT.exec(warning.message) ?? [];
    if (!name || warning.line < line) continue;
    const size = `${grouped(Math.ceil(Number(bytes) / MIB))} MiB`;
    const fault = `a stack overflow, as the local array ${name} takes ${size}`;
    return { line: warning.line, fault };
  }
  return { line, fault: 'a stack overflow' };
}
