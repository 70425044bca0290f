import { Option } from 'commander';
import { UserError } from '../../base/user-error';
import type { Problem } from '../../problems/common/definition';
import { listed } from '../../base/text/words';
import { catalog } from '../../problems/catalog';
import { problemById, problemOfFile } from '../../problems/registry';
import { nameOf } from './print';

export function problemOption(): Option {
  return new Option('--problem <name>', 'the problem, where the file name does not say').choices(
    catalog.map(({ id }) => id),
  );
}

export function problemFor(path: string, named: string | undefined): Problem {
  const problem = named === undefined ? problemOfFile(path) : problemById(named);
  if (problem) return problem;
  const ids = catalog.map(({ id }) => id);
  throw new UserError(`Which problem is ${nameOf(path)}? Add --problem ${listed(ids, 'or')}.`);
}
