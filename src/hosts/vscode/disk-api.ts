import type { About, AnalysisApi, OutputRequest } from '../../language/api';
import type { JudgingApi } from '../../language/judging-api';
import type { Check } from '../../problems/common/judging/check';
import type { Job } from '../../base/rpc/api';

/** Streams files far larger than the editor could hold. Only a worker in Node has it. */
export interface DiskApi {
  saveOutput(request: About<OutputRequest & { path: string }>, job: Job): Promise<void>;
  checkFile(request: About<{ path: string }>, job: Job): Promise<Check>;
}

export type WorkerApi = AnalysisApi & JudgingApi & DiskApi;
