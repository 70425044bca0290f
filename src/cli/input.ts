import { Option } from 'commander';
import { Refusal } from '../core/refusal';
import type { Problem } from '../core/problem';
import { listed } from '../core/text/words';
import { problemById, problemOfFile, problems } from '../problems/registry';
import { nameOf } from './print';

export function problemOption(): Option {
  return new Option('--problem <name>', 'the problem, where the file name does not say').choices(
    problems.map(({ id }) => id),
  );
}

export function problemFor(path: string, named: string | undefined): Problem {
  const problem = named === undefined ? problemOfFile(path) : problemById(named);
  if (problem) return problem;
  const ids = problems.map(({ id }) => id);
  throw new Refusal(`Which problem is ${nameOf(path)}? Add --problem ${listed(ids, 'or')}.`);
}
