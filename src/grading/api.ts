import { UserError } from '../base/user-error';
import type { Job } from '../base/rpc/connection';
import { Gradebook } from './gradebook';
import { sandboxTrouble } from './machine';
import { markClass, type WithRunner } from './mark';
import type { MarkRequest, MarkSummary, MarksWritten } from './request';

/** What the editor asks of the thread that marks. */
export interface MarkingApi {
  /** Why there is no sandbox; undefined if there is one. */
  sandboxTrouble(request: undefined, job: Job): Promise<string | undefined>;
  /** The titles of the columns that could take the marks, unless one plainly does. */
  doubtfulColumns(request: { gradebook: string; outOf: number }): Promise<string[]>;
  mark(request: MarkRequest, job: Job<MarksWritten>): Promise<MarkSummary>;
}

export function markingHandlers(withRunner: WithRunner): MarkingApi {
  return {
    sandboxTrouble: (_, { signal }) =>
      withRunner((runner) => sandboxTrouble(runner, signal), { sandbox: {} }),
    async doubtfulColumns({ gradebook: file, outOf }) {
      const gradebook = await Gradebook.read(file).catch(refuseForSystem);
      return gradebook.likelyColumn(outOf) ? [] : gradebook.titles;
    },
    mark: (request, job) => markClass(request, withRunner, job).catch(refuseForSystem),
  };
}

/** A file that has moved, or is open in Excel, is no bug. */
function refuseForSystem(error: Error): never {
  throw 'syscall' in error ? new UserError(error.message) : error;
}
