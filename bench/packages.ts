// Judges the submissions of other people's problem packages, and drafts their formats.
// npx tsx bench/packages.ts verdicts|counterexamples|search|drafts PACKAGE...
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { draftFormat } from '../src/format/draft/from-samples';
import { parseFormat } from '../src/format/syntax';
import { tidied, validateInput } from '../src/format/validate';
import { type AssignmentLayout, readLayout } from '../src/judge/assignment/layout';
import type { Report } from '../src/judge/results';
import { inProject } from '../test/support/paths';

const GOAL = { bytes: 200, seconds: 30 };
const VERDICTS: Record<string, RegExp> = {
  accepted: /accepted/,
  wrong_answer: /wrong/,
  time_limit_exceeded: /time limit/,
  run_time_error: /runtime error|memory limit/,
};

function stepwise(words: string[], input?: string) {
  const start = performance.now();
  const run = spawnSync(process.execPath, [inProject('dist', 'cli.js'), ...words], {
    encoding: 'utf8',
    input,
    maxBuffer: 1 << 28,
  });
  return { ...run, seconds: (performance.now() - start) / 1000 };
}

type Judged = Report & { verdict: string; seconds: number; isValid: boolean; bytes: number };

/** For each submission in some folders: whether its result `meets` the goal. */
function judged(
  layout: AssignmentLayout,
  folders: string[],
  options: string[],
  meets: (result: Judged, expected: string) => boolean,
): boolean[] {
  return layout.examples
    .filter(({ expected, others }) => folders.includes(expected) && !others?.length)
    .map(({ file, name, expected }) => {
      const { stdout, stderr, seconds } = stepwise([
        'test',
        file,
        '--problem',
        layout.folder,
        '--json',
        ...options,
      ]);
      const report: Report & { diagnosis?: { id: string } } = stdout
        ? JSON.parse(stdout)
        : { verdict: stderr.trim(), warnings: [] };
      const input = report.counterexample?.input;
      const isValid =
        input !== undefined &&
        stepwise(['validate', '-', '--problem', layout.folder], input).status === 0;
      const isMet = meets(
        { ...report, seconds, isValid, bytes: input?.length ?? Infinity },
        expected,
      );
      const faults = report.warnings
        .filter(({ id }) => id === 'assignment')
        .map(({ message }) => message);
      const cells = [
        isMet ? 'ok' : 'NOT',
        layout.id,
        name,
        report.verdict,
        `${seconds.toFixed(0)} s`,
        input && `${input.length} B`,
        report.diagnosis?.id,
        ...faults,
      ];
      console.log(cells.filter(Boolean).join('  '));
      return isMet;
    });
}

const MEASURES: Record<string, (layout: AssignmentLayout) => boolean[]> = {
  verdicts: (layout) =>
    judged(
      layout,
      Object.keys(VERDICTS).filter((folder) => folder !== 'wrong_answer'),
      [],
      ({ verdict }, expected) => VERDICTS[expected].test(verdict),
    ),

  counterexamples: (layout) =>
    judged(
      layout,
      ['wrong_answer'],
      [],
      ({ verdict, isValid, bytes, seconds }) =>
        /wrong/.test(verdict) && isValid && bytes <= GOAL.bytes && seconds <= GOAL.seconds,
    ),

  search(layout) {
    const copy = path.join(fs.mkdtempSync(path.join(os.tmpdir(), 'stepwise-bench-')), layout.id);
    fs.cpSync(layout.folder, copy, {
      recursive: true,
      filter: (file) => !file.endsWith(path.join('data', 'secret')),
    });
    try {
      return judged(
        readLayout(copy),
        Object.keys(VERDICTS).filter((folder) => folder !== 'accepted'),
        [],
        ({ isValid }) => isValid,
      );
    } finally {
      fs.rmSync(path.dirname(copy), { recursive: true });
    }
  },

  drafts({ id, tests }) {
    const [samples, secrets] = [false, true].map((isSecret) =>
      tests
        .filter(({ isPrivate }) => isPrivate === isSecret)
        .map(({ input }) => fs.readFileSync(input, 'utf8')),
    );
    if (samples.length === 0) return [];
    const format = parseFormat(draftFormat(samples, { isWide: true }));
    const [error] = [...samples, ...secrets].flatMap(
      (input) => validateInput(format, tidied(input, format)) ?? [],
    );
    console.log(
      `${error ? 'NOT' : 'ok'}  ${id}  ${error?.message ?? ''}\n${draftFormat(samples).replace(/^#.*\n/, '')}`,
    );
    return [!error];
  },
};

const [measure, ...folders] = process.argv.slice(2);
const results = folders.flatMap((folder) => MEASURES[measure](readLayout(folder)));
console.log(`${results.filter(Boolean).length} of ${results.length}`);
