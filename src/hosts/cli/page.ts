import { mkdir, readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { Command, Option } from 'commander';
import { readInput, writeWhole } from '../../base/node/files';
import { decode } from '../../base/text/source';
import { UserError } from '../../base/user-error';
import { Analysis } from '../../language/analysis';
import { catalog } from '../../problems/catalog';
import { type PageInput, pageWith } from '../../viewer/session/web-page';
import { problemFor } from './program';
import { EXIT, print, report } from './terminal';

const EXAMPLES = `
Examples:
  stepwise page lecture.laptops --out lecture.html
  stepwise page --out samples.html`;

export function pageCommand(): Command {
  return new Command('page')
    .description('write one web page that holds an input and its picture, and needs no network')
    .argument('[file]', 'the input, or - for standard input; without one, the samples')
    .requiredOption('--out <file>', 'the HTML file to write')
    .addOption(
      new Option('--problem <name>', 'the problem, where the file name does not say').choices(
        catalog.map(({ id }) => id),
      ),
    )
    .addHelpText('after', EXAMPLES)
    .action(page);
}

async function page(
  file: string | undefined,
  options: { out: string; problem?: string },
): Promise<void> {
  const { out } = options;
  const input = file === undefined ? undefined : await inputAt(file, options.problem);
  if (file !== undefined && (await isSameFile(file, out))) {
    throw new UserError(`${out} is the input itself. Give --out another name.`);
  }
  const html = pageWith(await readFile(path.join(__dirname, 'page.html'), 'utf8'), input);
  if (file !== undefined && input) {
    const { diagnostics, errors } = new Analysis(problemFor(file, input.problem), input.text);
    report(file, input.text, diagnostics);
    if (errors > 0) return void (process.exitCode = EXIT.refused);
  }
  await mkdir(path.dirname(out), { recursive: true });
  await writeWhole(out, html);
  await print([`Wrote ${out}\n`]);
}

async function inputAt(file: string, named: string | undefined): Promise<PageInput> {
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
