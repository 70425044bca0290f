// The built-in tasks, as marking names them. This file loads no solver, so the editor's own bundle may use it.
import type { ProblemLibrary } from '../grading/tasks';
import { catalog } from '../problems/catalog';
import { titleOf } from '../problems/tasks';

/** The handout gives 2 and 3. How the 3 are split between the data sets is a guess. */
export const DEFAULT_MARKS = 'peg=2,laptopsE=2,laptopsH=1';

export const BUILT_IN_TASKS: ProblemLibrary['tasks'] = catalog.flatMap((info) =>
  info.programs.map(({ name, skippedGroups }) => ({
    name,
    skippedGroups,
    problemId: info.id,
    title: titleOf(info, { skippedGroups }),
  })),
);

/** An autograder takes these, unless the tutor or the assignment's own programs name others. */
export const HANDOUT_LANGUAGES = ['Python', 'C', 'C++', 'Java', 'C#'];
