import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { Analysis } from '../language/analysis';
import { checkOutput } from '../language/check-output';
import type { BlackBox, RunFile } from '../problems/common/judging/black-box';
import type { Judging } from '../problems/common/judging/judging';
import { endingOf } from './endings';
import type { Limits } from './options';
import { excerptOf } from './printable';
import type { Outcome } from './report';
import type { Program } from './run/program';
import type { TestInput } from './suite';

const MARK_BYTES = 3;

/** Runs one program on inputs, and judges what it does. */
export class Trial implements BlackBox<Outcome> {
  constructor(
    private readonly program: Program,
    private readonly judging: Judging,
    private readonly limits: Limits,
    private readonly signal: AbortSignal,
  ) {}

  get source(): string {
    return this.program.source.text;
  }

  /** `lowered` replaces the limits that it names. */
  async run(
    input: string | TestInput,
    lowered?: Limits,
    files?: readonly RunFile[],
  ): Promise<Outcome> {
    const { program, judging } = this;
    const limits = { ...this.limits, ...lowered };
    const isText = typeof input === 'string';
    const run = await program.run(isText ? input : input.text, limits, this.signal, files);
    const solved = isText ? new Analysis(judging.problem, input) : input.solved;
    const check = await checkOutput(judging.checker(solved), run.stdout);
    const ending = endingOf(run, limits, program.source.file);
    const isAccepted = !ending && check.verdict === 'accepted';
    const { seconds, cpuSeconds, memoryMiB, filesMade } = run;
    return {
      // After a crash or a limit, the check still tells how far the program got.
      ...check,
      ...ending,
      ...{ seconds, cpuSeconds, memoryMiB, filesMade },
      expectedOutput: isAccepted ? '' : excerptOf(solved.output().chunks('lf')),
      actualOutput: excerptOf(run.stdout),
      isMarked: getBOMEncoding(Buffer.concat(run.stdout.slice(0, MARK_BYTES), MARK_BYTES)) !== null,
      stderr: run.stderr.trimEnd(),
    };
  }
}
