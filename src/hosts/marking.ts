// Gives marking its problems, and a way to run programs.
import type { MarkingHost } from '../grading/mark';
import { openAssignment } from '../judge/assignment/assignment';
import { withRunner } from '../judge/run/runner';
import { builtInProblem } from '../problems/judging-registry';
import { BUILT_IN_TASKS, DEFAULT_MARKS } from './tasks';
import { illustrator } from './illustrator';

export const markingHost: MarkingHost = {
  withRunner,
  illustrator,
  library: {
    tasks: BUILT_IN_TASKS,
    defaultMarks: DEFAULT_MARKS,
    open: builtInProblem,
    openFolder: async (folder, runner, skipped) => openAssignment(folder, runner, { skipped }),
  },
};
