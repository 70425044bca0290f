// Which lines of a program run on a failing input, and which of them set failing inputs apart from passing ones.
import { listed } from '../base/text/words';
import type { Counterexample } from './results';
import { Program } from './run/program';

/** More lines than this point at nothing in particular. */
const MAX_LINES = 3;
const INPUTS = { failing: 4, leastFailing: 2, near: 4, leastPassing: 4, passing: 12 };
const MAX_CHARACTERS = 20_000;

/** Inputs that the program has been run on. */
export interface KnownInputs {
  /** The counterexample first. */
  readonly failing: readonly string[];
  /** Those most like the counterexample first. */
  readonly passing: readonly string[];
  /** It crashes, so the lines that a failing input does not reach say nothing. */
  readonly endsEarly: boolean;
  /** Nobody will see the coverage itself, so a build is worth making only if it could name lines. */
  readonly isForLinesOnly: boolean;
}

/** Gives nothing where the language, or this machine, cannot tell which lines run. */
export async function coverageOf(
  program: Program,
  inputs: KnownInputs,
  signal: AbortSignal,
): Promise<Pick<Counterexample, 'coverage' | 'lines'>> {
  const [failing, passing] = [inputs.failing, inputs.passing].map((some) =>
    [...new Set(some)].filter(({ length }) => length <= MAX_CHARACTERS),
  );
  const areTooFew = failing.length < INPUTS.leastFailing || passing.length < INPUTS.leastPassing;
  if (failing[0] !== inputs.failing[0] || (areTooFew && inputs.isForLinesOnly)) return {};
  return program.withLineTracer(signal, async (trace) => {
    const coverage = await trace?.(failing[0]);
    if (!trace || !coverage) return {};
    if (areTooFew) return { coverage };

    // Each input can only rule lines out, so the runs stop once none is left.
    let [onlyFailing, onlyPassing] = [coverage.run, inputs.endsEarly ? [] : coverage.notRun];
    const tally = { failing: 1, passing: 0 };
    const others = passing.slice(INPUTS.near).sort((a, b) => b.length - a.length);
    const turns = [
      ...[...others.slice(0, INPUTS.passing - INPUTS.near), ...passing.slice(0, INPUTS.near)].map(
        (input) => ({ input, kind: 'passing' as const }),
      ),
      ...failing.slice(1, INPUTS.failing).map((input) => ({ input, kind: 'failing' as const })),
    ];
    for (const { input, kind } of turns) {
      const other = onlyFailing.length + onlyPassing.length > 0 && (await trace(input));
      if (!other) return { coverage };
      onlyFailing = onlyFailing.filter((line) => other.run.includes(line) === (kind === 'failing'));
      onlyPassing = onlyPassing.filter((line) => other.run.includes(line) === (kind === 'passing'));
      tally[kind]++;
    }
    const [suspects, all, none] =
      onlyFailing.length > 0
        ? ([onlyFailing, 'failing', 'passing'] as const)
        : ([onlyPassing, 'passing', 'failing'] as const);
    if (suspects.length === 0 || suspects.length > MAX_LINES) return { coverage };
    const subject =
      suspects.length === 1
        ? `Line ${suspects[0]} ran`
        : `Lines ${listed(suspects.map(String), 'and')} ran`;
    const message = `${subject} on all ${tally[all]} ${all} inputs that were traced, and on none of ${tally[none]} ${none} ones.`;
    return { coverage, lines: { numbers: suspects, message } };
  });
}
