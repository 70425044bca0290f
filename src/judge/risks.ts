// The warnings that a program earns by how it runs.
import { grouped } from '../base/text/words';
import type { Limits } from './options';
import type { TestResult } from './report';
import type { SourceLine } from './run/source-lines';
import type { SanitizerFinding } from './sanitizer';
import type { Warning } from './warning';
import { timeOf } from './wording';

/** What automarkers commonly allow. */
const USUAL_MEMORY_MIB = 256;
const MAX_COMPILER_WARNINGS = 5;
/** These are nearly always bugs, so remarks on style must not crowd them out. */
const SERIOUS =
  /-W(return-type|(maybe-)?uninitialized|array-bounds|format|aggressive-loop|overflow|infinite-recursion)/;

/** The most that a program needed on any test that it passed. */
export class Peaks {
  private time = { test: '', seconds: 0 };
  private memory = { test: '', mib: 0 };

  note(result: TestResult): void {
    if (result.verdict !== 'accepted') return;
    const { name: test, seconds, memoryMiB } = result;
    if (seconds > this.time.seconds) this.time = { test, seconds };
    if (memoryMiB !== null && memoryMiB > this.memory.mib) this.memory = { test, mib: memoryMiB };
  }

  warnings(limits: Limits): Warning[] {
    const { time, memory } = this;
    const warnings: Warning[] = [];
    if (time.seconds > limits.seconds / 2) {
      const message =
        `It took ${timeOf(time.seconds)} on ${time.test}, over half of the time limit of ${limits.seconds} s. ` +
        'The automarker may be slower than this machine.';
      warnings.push({ id: 'time', message });
    }
    if (memory.mib > USUAL_MEMORY_MIB) {
      const message =
        `It needed ${grouped(Math.ceil(memory.mib))} MiB of memory on ${memory.test}. ` +
        `Automarkers often allow only ${USUAL_MEMORY_MIB} MiB.`;
      warnings.push({ id: 'memory', message });
    }
    return warnings;
  }
}

export const MARKED_OUTPUT: Warning = {
  id: 'output-encoding',
  message:
    'Its output starts with a byte-order mark, which does not show, and which an automarker may ' +
    'take for part of the first answer. Write the output without one.',
};

export function slowWarning(
  test: string,
  input: string,
  inputInWords: string,
  limits: Limits,
): Warning {
  const message =
    `It took more than ${limits.seconds} s on the test ${test}, which the assignment's bounds allow, ` +
    `though the automarker may have nothing like it. ${inputInWords.replaceAll('\n', ' ')}`;
  return { id: 'slow', message, input };
}

export function compilerWarnings(remarks: readonly SourceLine[]): Warning[] {
  const rank = ({ message }: SourceLine): number => Number(!SERIOUS.test(message));
  return remarks
    .toSorted((a, b) => rank(a) - rank(b))
    .slice(0, MAX_COMPILER_WARNINGS)
    .map(({ line, message }) => ({
      id: 'compiler-warning',
      message: `The compiler warns of line ${line}: ${message}`,
      line,
    }));
}

export function undefinedBehaviour({ line, fault, input }: SanitizerFinding): Warning {
  const message =
    `A build with sanitizers stops at line ${line}: ${fault}. ` +
    'What happens there can differ from one machine to the next.';
  return { id: 'undefined-behaviour', message, line, input };
}
