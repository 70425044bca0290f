// Judges every wrong program of test/programs/diagnosed.ts as a user would, from start to report.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { diagnosed } from '../test/programs/diagnosed';
import { sourceOf } from '../test/programs/source';
import { inProject } from '../test/support/paths';
import { median, printHeading, printRow } from './report';

/** `only` picks programs by their file, title or id. Each miss is printed; `isVerbose` prints all. */
export function benchDiagnosis(folder: string, only = /./, isVerbose = false): void {
  const results = diagnosed
    .filter(({ program, title, id }) => only.test(`${program} ${title} ${id}`))
    .map(({ id, program, title, changes, says }) => {
      const file = path.join(folder, program);
      fs.writeFileSync(file, sourceOf(program, ...changes));
      const start = performance.now();
      const command = [inProject('dist', 'cli.js'), 'test', file, '--json'];
      const { stdout, stderr } = spawnSync(process.execPath, command, { encoding: 'utf8' });
      const seconds = (performance.now() - start) / 1000;
      if (stdout === '') throw new Error(`${program}, ${title}: ${stderr}`);
      const { verdict, diagnosis } = JSON.parse(stdout);
      const isCaught = verdict !== 'accepted' && verdict !== 'compile error';
      const isRight =
        isCaught && (diagnosis?.id ?? null) === id && (says?.test(diagnosis.message) ?? true);
      if (isVerbose || !isRight) {
        const found = diagnosis
          ? `${diagnosis.id}: ${diagnosis.message} ${diagnosis.evidence}`
          : 'none';
        console.log(
          `${isRight ? 'ok' : `NOT ${id}:`} ${program}, ${title} (${verdict}, ${seconds.toFixed(1)} s) ${found}`,
        );
      }
      return { id, extension: path.extname(program), isRight, seconds };
    });

  printHeading(
    'programs',
    'named faults found',
    'nameless left alone',
    'median to diagnosis',
    'longest',
  );
  for (const extension of new Set(results.map((result) => result.extension))) {
    const all = results.filter((result) => result.extension === extension);
    const [named, nameless] = [all.filter(({ id }) => id), all.filter(({ id }) => !id)];
    const share = (some: typeof all) =>
      `${some.filter(({ isRight }) => isRight).length} of ${some.length}`;
    const seconds = named.map((result) => result.seconds);
    const times = seconds.length > 0 ? [median(seconds), Math.max(...seconds)] : [];
    printRow(
      extension,
      share(named),
      share(nameless),
      ...times.map((each) => `${each.toFixed(1)} s`),
    );
  }
}

if (require.main === module) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'stepwise-bench-'));
  try {
    benchDiagnosis(folder, new RegExp(process.argv[2] ?? '.'), true);
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}
