// The judge's own thread in VS Code, so that neither the editor nor its answers wait for a program.
import type { Blob } from 'node:buffer';
import { createReadStream } from 'node:fs';
import type { Check } from '../core/judging/check';
import { checkOutput } from '../analysis/check-output';
import { presetInput } from '../analysis/generate';
import type { Preset } from '../core/judging/presets';
import { judgingOf } from '../problems/judging-registry';
import type { Job } from '../worker/channel/messages';
import { serve } from '../worker/channel/serve';
import { judge } from './judge';
import { readWithoutErrors } from './test-inputs';

export interface CheckRequest {
  readonly problem: string;
  readonly input: Blob;
  /** A file is streamed, as it may be far larger than the editor can open. */
  readonly output: { readonly file: string } | { readonly text: Blob };
}

function generate(request: { problem: string; preset: Preset; seed: number }): string {
  return presetInput(judgingOf(request.problem), request.preset, request.seed);
}

async function check({ problem, input, output }: CheckRequest, job: Job): Promise<Check> {
  const judging = judgingOf(problem);
  const checker = judging.checker(
    readWithoutErrors(judging, await input.text(), job.checkpoint),
    job.checkpoint,
  );
  const chunks =
    'file' in output ? createReadStream(output.file, { signal: job.signal }) : output.text.stream();
  return checkOutput(checker, chunks);
}

const handlers = { generate, check, judge };
export type JudgeApi = typeof handlers;

serve(handlers);
