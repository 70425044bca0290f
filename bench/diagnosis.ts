// Judges every wrong program of test/programs/diagnosed.ts as a user would, from start to report.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { diffLines } from 'diff';
import { range } from 'es-toolkit';
import { diagnosed } from '../test/programs/diagnosed';
import { sourceOf } from '../test/programs/source';
import { inProject } from '../test/support/paths';
import { median, printHeading, printRow } from './report';

/** Any other reason, such as "Out by one", is no claim about what the program believes. */
const NAMED = new Set(diagnosed.map(({ id }) => id));

/** The lines that a fault was put into or, where some were taken out, those on either side. */
function faultyLines(right: string, wrong: string): number[] {
  let line = 1;
  return diffLines(right, wrong).flatMap(({ added, removed, count }, at, parts) => {
    if (removed) return parts[at + 1]?.added ? [] : [line - 1, line];
    line += count;
    return added ? range(line - count, line) : [];
  });
}

/** `only` picks programs by their file, title or id. Each miss is printed; `isVerbose` prints all. */
export function benchDiagnosis(folder: string, only = /./, isVerbose = false): void {
  const results = diagnosed
    .filter(({ program, title, id }) => only.test(`${program} ${title} ${id}`))
    .map(({ id, program, title, changes, says }) => {
      const file = path.join(folder, program);
      const source = sourceOf(program, ...changes);
      fs.writeFileSync(file, source);
      const start = performance.now();
      const command = [inProject('dist', 'cli.js'), 'test', file, '--json'];
      const { stdout, stderr } = spawnSync(process.execPath, command, { encoding: 'utf8' });
      const seconds = (performance.now() - start) / 1000;
      if (stdout === '') throw new Error(`${program}, ${title}: ${stderr}`);
      const { verdict, diagnosis, lines = [] } = JSON.parse(stdout);
      const isCaught = verdict !== 'accepted' && verdict !== 'compile error';
      const claim = NAMED.has(diagnosis?.id) ? diagnosis.id : null;
      const isRight = isCaught && claim === id && (says?.test(diagnosis.message) ?? true);
      if (isVerbose || !isRight) {
        const found = diagnosis
          ? `${diagnosis.id}: ${diagnosis.message} ${diagnosis.evidence}`
          : 'none';
        console.log(
          `${isRight ? 'ok' : `NOT ${id}:`} ${program}, ${title} (${verdict}, ${seconds.toFixed(1)} s) ${found}`,
        );
      }
      const faulty = faultyLines(sourceOf(program), source);
      const rank = lines.findIndex((line: number) => faulty.includes(line));
      return { id, extension: path.extname(program), isRight, seconds, rank, named: lines.length };
    });

  printHeading(
    'programs',
    'named faults found',
    'nameless left alone',
    'any line named',
    'line first',
    'among three',
    'whole command, median',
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
      `${all.filter((result) => result.named > 0).length} of ${all.length}`,
      ...[1, 3].map((most) => String(all.filter(({ rank }) => rank >= 0 && rank < most).length)),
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
