import type { About, AnalysisApi, OutputRequest } from '../analysis/api';
import type { JudgingApi } from '../analysis/judging-api';
import type { Check } from '../core/judging/check';
import type { Job } from '../rpc/api';

/** Streams files far larger than the editor could hold. Only a worker in Node has it. */
export interface DiskApi {
  saveOutput(request: About<OutputRequest & { path: string }>, job: Job): Promise<void>;
  checkFile(request: About<{ path: string }>, job: Job): Promise<Check>;
}

export type WorkerApi = AnalysisApi & JudgingApi & DiskApi;
