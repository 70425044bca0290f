import type { Blob } from 'node:buffer';
import { Analysis } from '../analysis/analysis';
import { decode } from '../core/text/decode';
import { casesOf, suiteOf, testInput } from '../analysis/generate';
import type { Judging } from '../core/judging/judging';
import { Refusal } from '../core/refusal';
import { LineIndex } from '../core/text/lines';
import { leastBytes } from '../core/output';
import type { Checkpoint } from '../core/problem';
import { validate } from '../analysis/validate';
import { counted } from '../core/text/words';
import { readInput } from '../node/input-file';
import type { Limits } from './options';
import type { TestRequest } from './report';

/** The text that the program gets. A refusal says why the test should be skipped. */
export async function inputOf(
  test: TestRequest,
  judging: Judging,
  limits: Limits,
  checkpoint: Checkpoint,
): Promise<string> {
  if (test.kind === 'built-in') {
    const known = suiteOf(judging).find(({ name }) => name === test.name);
    if (!known) throw new Refusal(`The suite has no test named ${test.name}.`);
    return testInput(judging, known, test.seed);
  }

  const text = await (test.kind === 'given' ? textOf(test.text) : readText(test.file));
  const input = readWithoutErrors(judging, text, checkpoint);
  const output = input.output();
  const { lines, noun } = output;
  if (lines === 0n) throw new Refusal('It has no cases.');
  if (leastBytes(output, lines, 'lf') > limits.outputMiB * 2 ** 20) {
    throw new Refusal(`Its ${counted(lines, noun)} cannot fit in the output limit.`);
  }
  // Stepwise reads many forms of an input; a program need only read the assignment's.
  const cases = casesOf(input);
  const strict = judging.write(cases);
  const unfairness = test.kind === 'found' && unfairnessOf(judging, cases, strict);
  if (unfairness) throw new Refusal(`It is not a fair test. ${unfairness}`);
  return strict;
}

export function readWithoutErrors(
  judging: Judging,
  text: string,
  checkpoint: Checkpoint,
): Analysis {
  const input = new Analysis(judging.problem, text, {
    onProgress: checkpoint,
    forOutputOnly: true,
  });
  const error = input.diagnostics.find(({ severity }) => severity === 'error');
  if (!error) return input;
  const { line } = new LineIndex(text).positionAt(error.start);
  throw new Refusal(`The input has an error on line ${line}. ${error.message}`);
}

async function textOf(given: string | Blob): Promise<string> {
  return typeof given === 'string' ? given : given.text();
}

async function readText(file: string): Promise<string> {
  try {
    return decode(await readInput(file));
  } catch (error) {
    throw new Refusal(`It cannot be read. ${error instanceof Error ? error.message : ''}`);
  }
}

function unfairnessOf(judging: Judging, cases: unknown[], strict: string): string | undefined {
  const { violations } = validate(judging.problem, Buffer.from(strict));
  return (
    violations.at(0)?.message ?? cases.map((found) => judging.unfairness?.(found)).find(Boolean)
  );
}
