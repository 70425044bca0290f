import type { ProblemInfo } from '../core/problem-info';
import { laptopsInfo } from './laptops/info';
import { pegInfo } from './peg/info';
import { tanoiInfo } from './tanoi/info';

/** The problems by name, for hosts that leave reading and solving to a worker. */
export const catalog: readonly ProblemInfo[] = [pegInfo, laptopsInfo, tanoiInfo];

export function infoOfFile(name: string): ProblemInfo | undefined {
  return catalog.find(({ id }) => name.toLowerCase().endsWith(`.${id}`));
}
