import type { JudgeProblem } from '../judge/problem';
import { infoOf } from './catalog';
import { BuiltInProblem } from './common/judging/built-in';
import type { Judging } from './common/judging/judging';

export function builtInProblem(id: string): JudgeProblem {
  return new BuiltInProblem(judgingOf(id));
}

export function judgingOf(id: string): Judging {
  return require(`./${infoOf(id).id}/judging/judge.ts`).judging;
}
