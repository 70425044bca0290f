import type { Problem } from '../core/problem';
import { laptops } from './laptops';
import { peg } from './peg';
import { tanoi } from './tanoi';

export const problems: readonly Problem[] = [peg, laptops, tanoi];

export function problemById(id: string): Problem | undefined {
  return problems.find((problem) => problem.id === id);
}

export function problemOfFile(name: string): Problem | undefined {
  return problems.find(({ id }) => name.toLowerCase().endsWith(`.${id}`));
}
