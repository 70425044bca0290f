import { catalog } from '../../../src/problems/catalog';
import { judgingOf } from '../../../src/problems/judging-registry';
import { problemById } from '../../../src/problems/registry';

export const problems = catalog.map(({ id }) => problemById(id));
export const judgings = catalog.map(({ id }) => judgingOf(id));
