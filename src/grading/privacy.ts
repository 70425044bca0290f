// Keeps the tutor's private tests out of all that the judge generates, shrinks and shows.
import { hashOf } from '../base/node/hash';
import type { JudgeProblem, Test } from '../judge/problem';
import { type Counterexample, withheld } from '../judge/results';

/** Tutors make their tests with the seeds 1, 2, 3 and so on, so a search starts far from those. */
const SEED_OFFSET = 1_000_020;
/** A shorter case, such as one peg board among hundreds, could be anyone's. */
const TELLING_CASE_LENGTH = 64;

/** Knows the private tests' inputs by their hashes, whatever their spacing. */
export class PrivateInputs {
  private readonly hidden = new Set<string>();
  private readonly published = new Set<string>();
  private readonly concealed = new WeakMap<Counterexample, Counterexample>();

  constructor(private readonly problem: JudgeProblem) {}

  hide(input: string): void {
    const cases = this.casesOf(input).filter(({ length }) => length >= TELLING_CASE_LENGTH);
    for (const text of [input, ...cases]) this.hidden.add(keyOf(text));
  }

  /** What the students already have is no secret, even if a private test repeats it. */
  publish(input: string): void {
    for (const text of [input, ...this.casesOf(input)]) this.published.add(keyOf(text));
  }

  /** Whether an input is a private test, or holds one or a telling part of one. */
  isGivenAwayBy(input: string): boolean {
    return this.hidden.size > 0 && [input, ...this.casesOf(input)].some(this.isSecret);
  }

  /** The same counterexample, without any input that would give a private test away. */
  concealedIn(example: Counterexample): Counterexample {
    const concealed = this.concealed.get(example) ?? this.conceal(example);
    this.concealed.set(example, concealed);
    return concealed;
  }

  private conceal(example: Counterexample): Counterexample {
    if (example.isWithheld) return example;
    if (this.isGivenAwayBy(example.input)) return withheld(example);
    const isSafe = (input = ''): boolean => input !== '' && !this.isGivenAwayBy(input);
    const { steps, nearestPassing } = example;
    return {
      ...example,
      steps: steps?.filter(isSafe),
      nearestPassing: isSafe(nearestPassing) ? nearestPassing : undefined,
    };
  }

  /** The problem, changed so that no search, shrinking or experiment arrives at a private test. */
  async avoidedBy(signal: AbortSignal): Promise<JudgeProblem> {
    const { problem, isSecret } = this;
    if (this.hidden.size === 0) return problem;
    // The judge looks among these for a failure to show, and `generate --suite` writes the same ones.
    const tests: Test[] = [];
    for (const test of problem.tests()) {
      if (test.isPrivate || !this.isGivenAwayBy((await test.load(signal)).input)) tests.push(test);
    }
    const { generate, shrinkCandidates } = problem;
    return changed(problem, {
      tests: () => tests,
      accepts: async (input, signal) =>
        !isSecret(input) && ((await problem.accepts?.(input, signal)) ?? true),
      generate:
        generate &&
        (async (seed, ...rest) => {
          const made = await generate.call(problem, seed + SEED_OFFSET, ...rest);
          return made && !this.isGivenAwayBy(made.input) ? made : undefined;
        }),
      shrinkCandidates:
        shrinkCandidates &&
        function* (input) {
          for (const candidate of shrinkCandidates.call(problem, input)) {
            yield () => {
              const simpler = typeof candidate === 'string' ? candidate : candidate();
              return simpler === undefined || isSecret(simpler) ? undefined : simpler;
            };
          }
        },
    });
  }

  private readonly isSecret = (text: string): boolean => {
    const key = keyOf(text);
    return this.hidden.has(key) && !this.published.has(key);
  };

  private casesOf(input: string): string[] {
    return this.problem.cases?.split(input) ?? [];
  }
}

/** A problem with some of its members replaced. */
export function changed(problem: JudgeProblem, members: Partial<JudgeProblem>): JudgeProblem {
  return Object.create(problem, Object.getOwnPropertyDescriptors(members));
}

function keyOf(text: string): string {
  return hashOf(text.replace(/\s{2,}|[^\S ]/g, ' ').trim());
}
