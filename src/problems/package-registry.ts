import { infoOf } from './catalog';
import type { Packaging } from './common/judging/packaging';

export function packagingOf(id: string): Packaging {
  return require(`./${infoOf(id).id}/package/packaging.ts`).packaging;
}
