import type { Problem } from '../core/problem';
import { infoOfFile } from './catalog';
import { laptops } from './laptops';
import { peg } from './peg';
import { tanoi } from './tanoi';

export const problems: readonly Problem[] = [peg, laptops, tanoi];

export function problemById(id: string): Problem {
  const problem = problems.find((each) => each.id === id);
  if (!problem) throw new Error(`There is no problem named ${id}.`);
  return problem;
}

export function problemOfFile(name: string): Problem | undefined {
  const info = infoOfFile(name);
  return info && problemById(info.id);
}
