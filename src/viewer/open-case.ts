import type { TraceId } from '../language/document-analysis';
import type { DocumentState } from './session/protocol';
import { RemoteTrace } from './player/remote-trace';
import { type CaseIdentity, fingerprintOf } from './saved-state';

export interface OpenCase {
  readonly trace: RemoteTrace;
  readonly identity: CaseIdentity;
}

/** Whichever trace is wanted, a case is recognised by the overview of its solution. */
export async function openCase(
  { snapshot, cases }: DocumentState,
  id: TraceId,
  signal: AbortSignal,
): Promise<OpenCase> {
  const solution = await RemoteTrace.open(snapshot, { ...id, name: 'solution' }, signal);
  const fingerprint = fingerprintOf(JSON.stringify(solution.overview));
  return {
    trace: id.name === 'solution' ? solution : await RemoteTrace.open(snapshot, id, signal),
    identity: { index: id.index, cases, fingerprint },
  };
}
