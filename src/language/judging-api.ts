import type { Preset } from '../base/random';
import type { Job } from '../base/rpc/connection';
import { UserError } from '../base/user-error';
import { nextTurn } from '../base/work';
import type { Check } from '../judge/results';
import { presetInput } from '../problems/common/judging/built-in';
import { checkOutput, type ChunkStream } from '../problems/common/judging/checker';
import { judgingOf } from '../problems/judging-registry';
import type { About, Versions } from './api';
import type { DocumentAnalysis } from './document-analysis';

export const CHUNK_BYTES = 1 << 20;

/** The part of judging that runs no program, and so works in a browser too. */
export interface JudgingApi {
  generate(request: { problem: string; preset: Preset; seed: number }): string;
  check(request: About<{ output: Blob }>, job: Job): Promise<Check>;
}

export function judgingApi(versions: Versions): JudgingApi {
  return {
    generate: ({ problem, preset, seed }) => presetInput(judgingOf(problem), preset, seed),
    check: ({ snapshot, output }, job) =>
      checkAgainst(versions.get(snapshot), chunksOf(output), job),
  };
}

export function checkAgainst(
  input: DocumentAnalysis,
  output: ChunkStream,
  job: Job,
): Promise<Check> {
  const { firstError } = input.summary();
  if (firstError) {
    const { from, message } = firstError;
    throw new UserError(`The input has an error on line ${from.line}. ${message}`);
  }
  async function* untilCancelled(): AsyncGenerator<Uint8Array> {
    for await (const chunk of output) {
      await nextTurn();
      job.signal.throwIfAborted();
      yield chunk;
    }
  }
  const { analysis } = input;
  return checkOutput(judgingOf(analysis.problem.id).checker(analysis), untilCancelled());
}

async function* chunksOf(blob: Blob): AsyncGenerator<Uint8Array> {
  for (let start = 0; start < blob.size; start += CHUNK_BYTES) {
    yield new Uint8Array(await blob.slice(start, start + CHUNK_BYTES).arrayBuffer());
  }
}
