import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { Analysis } from '../language/analysis';
import { UserError } from '../base/user-error';
import { decode } from '../base/text/source';
import type { Diagnostic } from '../base/text/diagnostics';
import { readInput } from '../base/node/files';
import { judgingOf } from '../problems/judging-registry';
import type { TestRequest } from './report';

/** The inputs in a folder, in natural order. One with an error is refused, once `report` has told of it. */
export async function testsInFolder(
  folder: string,
  problem: string,
  report: (file: string, text: string, diagnostics: readonly Diagnostic[]) => void,
): Promise<TestRequest[]> {
  const names = (await readdir(folder, { withFileTypes: true }))
    .filter((entry) => !entry.isDirectory())
    .map(({ name }) => name)
    .filter((name) => [problem, 'in'].some((ending) => name.toLowerCase().endsWith(`.${ending}`)))
    .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
  if (names.length === 0) throw new UserError(`${folder} has no .${problem} or .in files.`);

  const tests: TestRequest[] = [];
  for (const name of names) {
    const file = path.join(folder, name);
    const text = decode(await readInput(file));
    const { diagnostics, errors } = new Analysis(judgingOf(problem).problem, text);
    report(file, text, diagnostics);
    if (errors > 0) throw new UserError(`${file} has an error, so it cannot be a test.`);
    tests.push({ kind: 'given', name, text, file });
  }
  return tests;
}
