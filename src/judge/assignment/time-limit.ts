// The time limit of a package that states none: a multiple of its slowest accepted submission's time.
import { mkdirSync, readFileSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import envPaths from 'env-paths';
import { sortBy } from 'es-toolkit';
import pLimit from 'p-limit';
import * as v from 'valibot';
import { writeWhole } from '../../base/node/files';
import { hashOf } from '../../base/node/hash';
import { DEFAULT_LIMITS } from '../limits';
import { unlessFault } from '../problem';
import type { AssignmentLayout, ExampleProgram, TestFiles } from './layout';
import { type AssignmentPrograms, OWN_LIMITS } from './programs';
import { readTestFile } from './test-files';

/** Among the timings, this key has the longest run that was stopped. The slowest takes at least that. */
const CUT_SHORT = '';
const TimingsSchema = v.object({
  version: v.literal(1),
  secondsByTest: v.record(v.string(), v.number()),
});

export class TimeLimitMeter {
  private readonly oneAtATime = pLimit(1);
  private readonly accepted: readonly ExampleProgram[];

  constructor(
    private readonly layout: AssignmentLayout,
    private readonly programs: AssignmentPrograms,
  ) {
    this.accepted = layout.examples.filter(({ expected }) => expected === 'accepted');
  }

  /**
   * Timing every submission on every test takes minutes. So this starts with the test that `input`
   * is, stops once it knows the limit to be over `exceeded`, and keeps the timings on disk.
   */
  measure(input: string, exceeded: number, signal: AbortSignal): Promise<number> {
    return this.oneAtATime(async () => {
      const { tests, settings } = this.layout;
      const { timeMultiplier, timeResolution } = settings;
      const file = this.timingsFile();
      const secondsByTest = storedTimings(file);
      const limit = (): number => {
        const slowest = Math.max(0, ...Object.values(secondsByTest));
        return Math.max(1, Math.ceil((timeMultiplier * slowest) / timeResolution)) * timeResolution;
      };
      // Each run stops once it shows the limit to be at least twice `exceeded`, which is enough for now.
      const seconds = Math.min(OWN_LIMITS.seconds, (2 * exceeded) / timeMultiplier);
      const turnOf = (test: TestFiles): number =>
        readTestFile(test.input) === input ? -Infinity : -statSync(test.input).size;
      const turns = new Map(tests.map((test) => [test, turnOf(test)]));
      for (const test of sortBy(tests, [(each) => turns.get(each)])) {
        if (limit() > exceeded) break;
        if (Object.hasOwn(secondsByTest, test.name)) continue;
        const slowest = await this.slowestOn(readTestFile(test.input), seconds, signal);
        // With no accepted submission that runs here, there is nothing to measure by.
        if (slowest === undefined) return DEFAULT_LIMITS.seconds;
        const isCutShort = slowest === seconds && seconds < OWN_LIMITS.seconds;
        secondsByTest[isCutShort ? CUT_SHORT : test.name] = slowest;
        await keepTimings(file, secondsByTest);
      }
      return limit();
    });
  }

  private async slowestOn(
    input: string,
    seconds: number,
    signal: AbortSignal,
  ): Promise<number | undefined> {
    let slowest: number | undefined;
    await pLimit(availableParallelism()).map(this.accepted.toReversed(), async (each) => {
      if (slowest === seconds) return;
      const run = await this.programs.run(each, input, signal, { seconds }).catch(unlessFault);
      if (run?.exceeded === 'time limit') slowest = seconds;
      else if (run) slowest = Math.max(slowest ?? 0, run.failure ? 0 : run.seconds);
    });
    return slowest;
  }

  private timingsFile(): string {
    const files = [
      ...this.accepted.map(({ file }) => file),
      ...this.layout.tests.map(({ input }) => input),
    ];
    return path.join(envPaths('stepwise').cache, 'timings', `${hashOf('', files)}.json`);
  }
}

function storedTimings(file: string): Record<string, number> {
  try {
    return v.parse(TimingsSchema, JSON.parse(readFileSync(file, 'utf8'))).secondsByTest;
  } catch {
    return {};
  }
}

/** A failure to save is ignored, as the timings can be measured again. */
async function keepTimings(file: string, secondsByTest: Record<string, number>): Promise<void> {
  try {
    mkdirSync(path.dirname(file), { recursive: true });
    await writeWhole(file, JSON.stringify({ version: 1, secondsByTest }));
  } catch {
    return;
  }
}
