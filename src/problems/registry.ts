import { catalog, infoOf, infoOfFile } from './catalog';
import type { Problem } from './common/definition';

export function problemById(id: string): Problem {
  return require(`./${infoOf(id).id}/problem.ts`).problem;
}

export function problemOfFile(name: string): Problem | undefined {
  const info = infoOfFile(name);
  return info && problemById(info.id);
}

export function allProblems(): Problem[] {
  return catalog.map(({ id }) => problemById(id));
}
