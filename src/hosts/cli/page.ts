import { mkdir, readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { Command } from 'commander';
import { readInput, writeWhole } from '../../base/node/files';
import { decode } from '../../base/text/source';
import { UserError } from '../../base/user-error';
import { assignmentAround } from '../../judge/assignment/folder';
import { readLayout } from '../../judge/assignment/layout';
import { pictureOfInput } from '../../judge/assignment/picture';
import { withRunner } from '../../judge/run/runner';
import { Analysis } from '../../language/analysis';
import { catalog, infoOfFile, isBuiltIn } from '../../problems/catalog';
import { type DrawnInput, type PageInput, pageWith } from '../../viewer/session/web-page';
import { problemFor } from './program';
import { EXIT, print, report } from './terminal';

const EXAMPLES = `
Examples:
  stepwise page lecture.laptops --out lecture.html
  stepwise page week3/sample1.in --problem week3 --out sample1.html
  stepwise page --out samples.html`;

export function pageCommand(): Command {
  return new Command('page')
    .description('write one web page that holds an input and its picture, and needs no network')
    .argument('[file]', 'the input, or - for standard input; without one, the samples')
    .requiredOption('--out <file>', 'the HTML file to write')
    .option(
      '--problem <name>',
      `the problem, where the file name does not say: ${catalog.map(({ id }) => id).join(', ')}, or an assignment's folder`,
    )
    .addHelpText('after', EXAMPLES)
    .action(page);
}

async function page(
  file: string | undefined,
  options: { out: string; problem?: string },
): Promise<void> {
  const { out, problem } = options;
  if (file === undefined && problem !== undefined && !isBuiltIn(problem))
    throw new UserError(
      `Name the input to draw, as in: stepwise page FILE --problem ${problem} --out ${out}`,
    );
  const input = file === undefined ? undefined : await inputAt(file, problem);
  if (file !== undefined && (await isSameFile(file, out))) {
    throw new UserError(`${out} is the input itself. Give --out another name.`);
  }
  const html = pageWith(await readFile(path.join(__dirname, 'page.html'), 'utf8'), input);
  if (input && 'picture' in input) {
    const [{ error }] = input.picture.frames[0].inputs;
    if (error) throw new UserError(`${file} does not fit the format. ${error}`);
  } else if (file !== undefined && input) {
    const { diagnostics, errors } = new Analysis(problemFor(file, input.problem), input.text);
    report(file, input.text, diagnostics);
    if (errors > 0) return void (process.exitCode = EXIT.refused);
  }
  await mkdir(path.dirname(out), { recursive: true });
  await writeWhole(out, html);
  await print([`Wrote ${out}\n`]);
}

async function inputAt(file: string, named: string | undefined): Promise<PageInput | DrawnInput> {
  const folder = named ?? (file === '-' || infoOfFile(file) ? undefined : assignmentAround(file));
  if (folder !== undefined && !isBuiltIn(folder)) {
    const [name, text] = [
      file === '-' ? 'input.in' : path.basename(file),
      decode(await readInput(file)),
    ];
    const picture = await withRunner(async (runner) =>
      pictureOfInput(readLayout(folder, {}, runner.newFolder()), name, text),
    );
    return { name, text, picture };
  }
  const { id } = problemFor(file, named);
  const name = file === '-' ? `input.${id}` : path.basename(file);
  return { name, problem: id, text: decode(await readInput(file)) };
}

async function isSameFile(one: string, other: string): Promise<boolean> {
  const statOf = (file: string): Promise<{ dev: bigint; ino: bigint } | undefined> =>
    stat(file, { bigint: true }).catch(() => undefined);
  const [a, b] = await Promise.all([statOf(one), statOf(other)]);
  return a !== undefined && a.dev === b?.dev && a.ino === b.ino;
}
