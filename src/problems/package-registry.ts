import type { Packaging } from '../core/judging/packaging';
import { laptopsInfo } from './laptops/info';
import { laptopsPackaging } from './laptops/package';
import { pegInfo } from './peg/info';
import { pegPackaging } from './peg/package';
import { tanoiInfo } from './tanoi/info';
import { tanoiPackaging } from './tanoi/package';

/** The problems that can be exported, by id. Apart from the judgings, so that only `export` bundles them. */
export const packagings: Readonly<Record<string, Packaging>> = {
  [pegInfo.id]: pegPackaging,
  [laptopsInfo.id]: laptopsPackaging,
  [tanoiInfo.id]: tanoiPackaging,
};
