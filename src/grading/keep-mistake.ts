// Turns one of the report's mistakes into a program in its assignment's `wrong/`, under the tutor's sentence.
import { mkdir, readdir, readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { writeWhole } from '../base/node/files';
import { decode } from '../base/text/source';
import { quoted, unusedName } from '../base/text/words';
import { UserError } from '../base/user-error';
import { isPackageAt } from '../judge/assignment/folder';
import { languageOf } from '../judge/run/languages';
import { MISTAKES_FOLDER } from './request';
import type { TaskRule } from './scheme';
import { keyOf } from './submissions/names';

/** `request` is "RANK=sentence", and `out` the folder of the last run's results. */
export async function keepMistake(
  request: string,
  out: string,
  rules: readonly TaskRule[],
): Promise<void> {
  const [, rank, sentence] = /^\s*(\d+)\s*[=:]\s*(\S.*?)\s*$/s.exec(request) ?? [];
  if (!rank)
    throw new UserError(
      `${quoted(request)} is not like NUMBER=SENTENCE, as in "2=You count the last day twice."`,
    );
  const [file] = globSync('*/*', { cwd: path.join(out, MISTAKES_FOLDER, rank), absolute: true });
  const task = file && keyOf(path.basename(path.dirname(file)));
  const folder = rules.find(({ name }) => keyOf(name) === task)?.problem;
  if (!file || !folder || !(await stat(folder)).isDirectory() || isPackageAt(folder))
    throw new UserError(
      `Mistake ${rank} of the last report cannot be kept. That needs wrong answers from a program of one file, and a plain folder.`,
    );
  const into = path.join(folder, 'wrong');
  await mkdir(into, { recursive: true });
  const name = unusedName(await readdir(into), 'mistake', path.extname(file).slice(1));
  // A backslash at the end of a comment would join the next line to it.
  const comment = `${languageOf(file)?.comment ?? '//'} ${sentence.replace(/\s+/g, ' ').replace(/\\$/, '')}`;
  await writeWhole(path.join(into, name), `${comment}\n${decode(await readFile(file))}`);
}
