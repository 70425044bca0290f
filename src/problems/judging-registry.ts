import { infoOf } from './catalog';
import type { Judging } from './common/judging/judging';

export function judgingOf(id: string): Judging {
  return require(`./${infoOf(id).id}/judging/judge.ts`).judging;
}
