import { mkdir, readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { Command } from 'commander';
import { readInput, writeWhole } from '../../base/node/files';
import { decode } from '../../base/text/source';
import { UserError } from '../../base/user-error';
import { assignmentAround } from '../../judge/assignment/folder';
import { openLayout } from '../../judge/assignment/layout';
import { chartedInput } from '../../judge/assignment/picture';
import { withRunner } from '../../judge/run/runner';
import { Analysis } from '../../language/analysis';
import { CHARTS } from '../../language/charted-snapshot';
import { catalog, infoOfFile, isBuiltIn } from '../../problems/catalog';
import { type PageInput, pageWith, requireFit } from '../../viewer/session/web-page';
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
  if (file !== undefined && (await isSameFile(file, out))) {
    throw new UserError(`${out} is the input itself. Give --out another name.`);
  }
  const input = file === undefined ? undefined : await inputAt(file, problem);
  if (file !== undefined && !input) return void (process.exitCode = EXIT.refused);
  await writePage(out, ...(input ? [input] : []));
  await print([`Wrote ${out}\n`]);
}

export async function writePage(out: string, ...inputs: readonly PageInput[]): Promise<void> {
  const html = pageWith(await readFile(path.join(__dirname, 'page.html'), 'utf8'), ...inputs);
  await mkdir(path.dirname(out), { recursive: true });
  await writeWhole(out, html);
}

/** Undefined for an input with errors, which have been reported. */
function inputAt(file: string, named: string | undefined): Promise<PageInput | undefined> {
  const folder = named ?? (file === '-' || infoOfFile(file) ? undefined : assignmentAround(file));
  return folder === undefined || isBuiltIn(folder)
    ? solvedInputAt(file, named)
    : chartedInputAt(file, folder);
}

async function solvedInputAt(
  file: string,
  named: string | undefined,
): Promise<PageInput | undefined> {
  const problem = problemFor(file, named);
  const input = await textAt(file, problem.id);
  const { diagnostics, errors } = new Analysis(problem, input.text);
  report(file, input.text, diagnostics);
  return errors > 0 ? undefined : { ...input, problem: problem.id };
}

async function chartedInputAt(file: string, folder: string): Promise<PageInput> {
  const input = await textAt(file, 'in');
  const charted = await withRunner(async (runner) =>
    chartedInput(await openLayout(folder, runner.newFolder()), input.text),
  );
  const { error } = charted;
  if (error)
    throw new UserError(
      `${file} does not fit the format. Line ${error.from.line}: ${error.message}`,
    );
  return { ...input, problem: CHARTS, charted };
}

async function textAt(file: string, extension: string): Promise<Pick<PageInput, 'name' | 'text'>> {
  const name = file === '-' ? `input.${extension}` : path.basename(file);
  const input = { name, text: decode(await readInput(file)) };
  requireFit(input);
  return input;
}

export async function isSameFile(one: string, other: string): Promise<boolean> {
  const statOf = (file: string): Promise<{ dev: bigint; ino: bigint } | undefined> =>
    stat(file, { bigint: true }).catch(() => undefined);
  const [a, b] = await Promise.all([statOf(one), statOf(other)]);
  return a !== undefined && a.dev === b?.dev && a.ino === b.ino;
}
