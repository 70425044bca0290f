import type { ProblemInfo } from './common/definition';
import { laptopsInfo } from './laptops/info';
import { pegInfo } from './peg/info';
import { tanoiInfo } from './tanoi/info';

/**
 * The one list of the built-in problems. A problem's solver, judge, scene and package are loaded
 * from fixed paths in the folder that has its id, so a bundle holds only the parts that it uses.
 */
export const catalog: readonly ProblemInfo[] = [pegInfo, laptopsInfo, tanoiInfo];

export function infoOfFile(name: string): ProblemInfo | undefined {
  return catalog.find(({ id }) => name.toLowerCase().endsWith(`.${id}`));
}

export function infoOf(id: string): ProblemInfo {
  const info = catalog.find((each) => each.id === id);
  if (!info) throw new Error(`There is no problem named ${id}.`);
  return info;
}

/** Any other name is that of an assignment's folder. */
export function isBuiltIn(named: string): boolean {
  return catalog.some(({ id }) => id === named);
}
