// Tries the class's counterexamples on the programs that passed. What breaks one program often breaks
// another, and an input on which most of them agree against the reference shows the reference to be wrong.
import { countBy, maxBy, uniq } from 'es-toolkit';
import { counted, quoted } from '../base/text/words';
import type { Counterexample } from '../judge/results';
import type { Entry, Grader } from './grader';
import type { Note } from './request';
import type { Task } from './tasks';

/** Of the counterexamples for one task, this many of the smallest are tried on other programs. */
const MAX_TRIED = 20;
const LEAST_AGREEING = 2;

export interface SuggestedTest {
  readonly task: Task;
  readonly input: string;
  /** Absent where the assignment has no reference. */
  readonly answer?: Uint8Array;
  /** How many different programs it catches. */
  readonly catches: number;
}

export interface CrossTesting {
  /** Together they catch every program that passed but is wrong. */
  readonly suggested: readonly SuggestedTest[];
  /** Present if the reference is wrong. `upheld` has the inputs on which the class still agrees with it. */
  readonly fault?: { readonly note: Note; readonly input: string; readonly upheld: string[] };
}

type InParallel = <Item>(items: Item[], work: (item: Item) => Promise<unknown>) => Promise<void>;

export async function crossTest(
  task: Task,
  entries: readonly Entry[],
  grader: Grader,
  inParallel: InParallel,
  signal: AbortSignal,
): Promise<CrossTesting> {
  const passed = entries.filter(
    (entry) => grader.reportOf(entry, task, entry.answer)?.verdict === 'accepted',
  );
  const examplesOf = (some: readonly Entry[]): Counterexample[] =>
    some.flatMap((entry) => grader.explanationOf(entry, task)?.counterexample ?? []);
  let tried: string[] = [];
  // The first round gives more of the passing programs a counterexample, which the second tries.
  for (const authors of [entries, passed]) {
    tried = uniq([...tried, ...smallestInputs(examplesOf(authors))]);
    await inParallel(passed, (entry) => grader.tryInputs(entry, task, tried));
  }

  const agreeingOn = (input: string): number => {
    const outputs = passed.flatMap(
      (entry) => grader.trialOf(entry, task, input)?.wrongOutput ?? [],
    );
    return Math.max(0, ...Object.values(countBy(outputs, (output) => output)));
  };
  const isDisputed = (input: string): boolean =>
    agreeingOn(input) >= LEAST_AGREEING && 2 * agreeingOn(input) > passed.length;
  // A problem has nothing to cross-check if its answers come from Stepwise's own solver.
  const disputed = task.problem.crossCheck ? tried.filter(isDisputed) : [];
  const upheld = tried.filter((input) => !disputed.includes(input));
  const failing = passed.flatMap((entry) => {
    const [example] = examplesOf([entry]);
    if (!example || example.isWithheld) return [];
    if (disputed.length > 0 && !upheld.includes(example.input)) return [];
    const caught = upheld.filter((input) => grader.trialOf(entry, task, input)?.fails);
    return [uniq([example.input, ...caught])];
  });
  const suggested = await suggestedTests(task, failing, signal);
  if (disputed.length === 0) return { suggested };
  const [input] = bySize(disputed);
  const message =
    `The reference of ${task.name} is probably wrong: on the input ${quoted(input.trim().replace(/\s+/g, ' '))}, ` +
    `${agreeingOn(input)} of the ${counted(passed.length, 'different program')} that passed agree on another answer. ` +
    'That counts against nobody. Mend the reference, or the bounds in the format, and mark again.';
  return { suggested, fault: { note: { message }, input, upheld } };
}

function smallestInputs(examples: readonly Counterexample[]): string[] {
  const inputs = examples.flatMap(({ isWithheld, input }) => (isWithheld ? [] : input));
  return bySize(uniq(inputs)).slice(0, MAX_TRIED);
}

function bySize(inputs: readonly string[]): string[] {
  return inputs.toSorted().sort((a, b) => a.length - b.length);
}

/** `failing` has, for each program that passed but is wrong, the inputs that it fails on. */
async function suggestedTests(
  task: Task,
  failing: readonly string[][],
  signal: AbortSignal,
): Promise<SuggestedTest[]> {
  const tests: SuggestedTest[] = [];
  for (const input of bySize(greedyCover(failing))) {
    const chunks = await task.problem.answer?.(input, signal);
    const answer = chunks && Buffer.concat(Array.from(chunks, (chunk) => Buffer.from(chunk)));
    tests.push({ task, input, answer, catches: catchesOf(input, failing) });
  }
  return tests;
}

/** Takes the input that catches the most programs, the shorter of equals, until none is left. */
export function greedyCover(failing: readonly (readonly string[])[]): string[] {
  const best = maxBy(bySize(uniq(failing.flat())), (input) => catchesOf(input, failing));
  if (best === undefined) return [];
  return [best, ...greedyCover(failing.filter((inputs) => !inputs.includes(best)))];
}

function catchesOf(input: string, failing: readonly (readonly string[])[]): number {
  return failing.filter((inputs) => inputs.includes(input)).length;
}
