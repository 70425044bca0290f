// The legacy version of the Kattis problem package format, which DOMjudge reads too.
import { randomUUID } from 'node:crypto';
import { stringify } from 'yaml';
import { DEFAULT_LIMITS } from '../../judge/limits';
import { Analysis } from '../../language/analysis';
import { suiteOf, testInput } from '../../problems/common/judging/built-in';
import type { Judging } from '../../problems/common/judging/judging';
import type { Packaging } from '../../problems/common/judging/packaging';
import type { NewFile } from './new-folder';
import type { Solution } from './solution';

/** The format takes a problem's short name from its folder. */
export const SHORT_NAME = /^[a-z0-9]+$/;

export interface PackageParts {
  readonly judging: Judging;
  readonly packaging: Packaging;
  readonly seed: number;
  readonly solution?: Solution;
}

export function* packageFiles(parts: PackageParts): Generator<NewFile> {
  const { judging, packaging, seed, solution } = parts;
  const { statement, inputValidator, outputValidator } = packaging;
  yield {
    name: 'problem_statement/problem.en.tex',
    content: `\\problemname{${judging.problem.title}}\n\n${statement}`,
  };
  yield* testData(judging, seed);
  yield { name: 'input_validators/validate.py', content: inputValidator };
  if (outputValidator) {
    yield { name: 'output_validators/validate/validate.py', content: outputValidator };
  }
  if (solution) yield { name: `submissions/accepted/${solution.name}`, content: solution.text };
  // Last, so that no judge takes what a killed export leaves for a package.
  yield { name: 'problem.yaml', content: stringify(metadata(parts)) };
}

/** The tests are numbered as `generate --suite` numbers them. */
function* testData(judging: Judging, seed: number): Generator<NewFile> {
  for (const [index, test] of suiteOf(judging).entries()) {
    const group = index === 0 ? 'sample' : `secret/${test.isHard ? 'hard' : 'easy'}`;
    const stem = `data/${group}/${String(index + 1).padStart(2, '0')}-${test.name}`;
    const input = testInput(judging, test, seed);
    const answers = new Analysis(judging.problem, input).output();
    yield { name: `${stem}.in`, content: input };
    yield { name: `${stem}.ans`, content: answers.chunks('lf') };
  }
}

/** It has no time limit: the format derives one from the accepted solutions. */
function metadata({ judging, packaging }: PackageParts): object {
  return {
    name: judging.problem.title,
    uuid: randomUUID(),
    source: packaging.source,
    validation: packaging.outputValidator ? 'custom' : 'default',
    limits: { memory: DEFAULT_LIMITS.memoryMiB, output: DEFAULT_LIMITS.outputMiB },
  };
}
