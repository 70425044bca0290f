// Writes a problem in the legacy version of the Kattis package format, which DOMjudge reads too.
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { stringify } from 'yaml';
import { listed } from '../../base/text/words';
import { UserError } from '../../base/user-error';
import { structuresInPlain } from '../../format/plain';
import { parseFormat } from '../../format/syntax';
import type { Comparison } from '../../judge/assignment/compare';
import type { AssignmentLayout, ProgramFiles } from '../../judge/assignment/layout';
import { sourceIn } from '../../judge/assignment/settings';
import { SOURCE_EXTENSIONS } from '../../judge/run/languages';
import type { JudgeProblem, Test } from '../../judge/problem';
import type { Report } from '../../judge/results';
import { javaNames } from '../../judge/run/languages/java';
import { readSource } from '../../judge/run/languages/source';
import { limitsFor } from '../../judge/limits';
import { filesToCopy, type NewFile, otherFilesOf } from './new-folder';

/** The format takes a problem's short name from its folder. */
export const SHORT_NAME = /^[a-z0-9]+$/;
/** A judge ignores a program with any other name. */
const ALLOWED_STEM = /^\w[\w.-]*$/;

export interface PackageParts {
  readonly problem: JudgeProblem;
  /** Each with its path under `data/`, less the ending. */
  readonly tests: readonly { readonly path: string; readonly test: Test }[];
  /** LaTeX, without the title and the sample, which the judge adds. */
  readonly statement: string;
  /** Where the problem was first set. */
  readonly source?: string;
  /** For the comparison of outputs. */
  readonly validatorFlags?: readonly string[];
  /** The validators and the submissions, at their places in the package. */
  readonly programs: readonly NewFile[];
}

export async function* packageFiles(
  parts: PackageParts,
  signal: AbortSignal,
): AsyncGenerator<NewFile> {
  const { problem, tests, statement, source, programs, validatorFlags } = parts;
  const title = problem.title.replace(/[#$%&_{}]/g, '\\$&');
  yield {
    name: 'problem_statement/problem.en.tex',
    content: `\\problemname{${title}}\n\n${statement}`,
  };
  for (const { path: stem, test } of tests) {
    const { input, answer } = await test.load(signal);
    const content = answer ?? (await problem.answer?.(input, signal));
    if (content === undefined)
      throw new UserError(`${test.name} has no answer, and there is no reference to give one.`);
    yield { name: `data/${stem}.in`, content: input };
    yield { name: `data/${stem}.ans`, content };
  }
  yield* programs;
  // DOMjudge reads this file.
  if (problem.limits?.seconds) yield { name: '.timelimit', content: `${problem.limits.seconds}\n` };
  const { memoryMiB, outputMiB } = limitsFor(problem);
  // The format has no time limit: a judge derives one from the accepted solutions.
  const metadata = {
    name: problem.title,
    uuid: randomUUID(),
    source,
    validation: programs.some(({ name }) => name.startsWith('output_validators/'))
      ? 'custom'
      : 'default',
    validator_flags: validatorFlags?.join(' ') || undefined,
    limits: { memory: memoryMiB, output: outputMiB },
  };
  // Last, so that no judge takes what a killed export leaves for a package.
  yield { name: 'problem.yaml', content: stringify(metadata) };
}

/** Puts each part of a plain folder where a package has it. `compareScript` is the text of compare.py. */
export async function partsOfFolder(
  problem: JudgeProblem,
  layout: AssignmentLayout,
  comparison: Comparison,
  compareScript: string,
): Promise<PackageParts> {
  const { formats, validators, checkers, examples, settings } = layout;
  const programs = formats.map((file) => copyOf(file, `input_validators/${path.basename(file)}`));
  programs.push(...structureValidators(layout));
  const add = async (into: string, program: ProgramFiles): Promise<void> => {
    const { name, text } = await readSolution(program.file, 'program');
    const others = otherFilesOf(program);
    const place = others.length > 0 ? `${into}/${path.parse(program.name).name}` : into;
    programs.push({ name: `${place}/${name}`, content: text });
    programs.push(...others.map((other) => copyOf(other.file, `${place}/${other.name}`)));
  };
  for (const each of validators) await add('input_validators', each);
  for (const each of checkers) await add('output_validators', each);
  for (const each of examples)
    await add(`submissions/${each.expected === 'accepted' ? 'accepted' : 'wrong_answer'}`, each);
  const { mode, ignoresCase, absolute, relative } = comparison;
  const flags = [...(ignoresCase ? [] : ['case_sensitive']), ...settings.checkerArgs];
  // The default validator knows only words and exact spacing, and finds no number inside a word.
  const isDefault = mode === 'spaces' || (mode === 'words' && (absolute ?? relative) === undefined);
  if (checkers.length === 0 && !isDefault) {
    programs.push({ name: 'output_validators/compare/compare.py', content: compareScript });
    flags.unshift(mode);
  }
  const portable = (text: string): string => text.replace(/[^\w/-]+/g, '_');
  return {
    problem,
    programs,
    statement: '% Write the statement here.\n',
    validatorFlags: checkers.length > 0 ? settings.checkerArgs : flags,
    tests: problem.tests().map((test, at, { length }) => {
      const group = test.isPrivate ? `secret/${test.group.replace(/^secret\b/, '')}` : 'sample';
      const number = String(at + 1).padStart(String(length).length, '0');
      const stem = `${number}-${path.posix.basename(test.name)}`;
      return { test, path: path.posix.join(portable(group), portable(stem)) };
    }),
  };
}

/** What is a package already is copied unchanged. */
export function* copyOfPackage(
  layout: AssignmentLayout,
  added: readonly NewFile[],
): Generator<NewFile> {
  const { folder } = layout;
  added = [...added, ...structureValidators(layout)];
  const last = ['problem.yaml', ...added.map(({ name }) => name)];
  for (const name of filesToCopy(layout))
    if (!last.includes(name)) yield copyOf(path.join(folder, name), name);
  yield* added;
  yield copyOf(path.join(folder, 'problem.yaml'), 'problem.yaml');
}

/** Another judge takes a structure for a comment, so each format that has any gets a second that spells them out. */
function structureValidators({
  formats,
  settings,
  folder,
  isPackage,
}: AssignmentLayout): NewFile[] {
  return formats.flatMap((file) => {
    const content = structuresInPlain(parseFormat(sourceIn(settings, file)));
    const into = (isPackage && path.relative(folder, path.dirname(file))) || 'input_validators';
    return content ? { name: `${into}/${path.parse(file).name}_structures.ctd`, content } : [];
  });
}

function copyOf(file: string, name: string): NewFile {
  return { name, content: [readFileSync(file)] };
}

/** A program of the tutor's, as a package holds it. */
export interface Solution {
  /** The absolute path of the original. */
  readonly file: string;
  /** Its name in the package. */
  readonly name: string;
  /** With LF after every line, as the format asks. */
  readonly text: string;
}

export async function readSolution(file: string, problem: string): Promise<Solution> {
  const extension = path.extname(file).slice(1).toLowerCase();
  if (!SOURCE_EXTENSIONS.some((known) => known === extension)) {
    const endings = SOURCE_EXTENSIONS.map((known) => `.${known}`);
    throw new UserError(
      `${file} is no solution: its name must end in ${listed(endings, 'or', Infinity)}.`,
    );
  }
  const { stem, text } = await readSource(file);
  const java = extension === 'java' ? javaNames(text, stem) : {};
  const wanted = java.publicType ?? java.mainClass ?? stem;
  return {
    file: path.resolve(file),
    name: `${ALLOWED_STEM.test(wanted) ? wanted : problem}.${extension}`,
    text: text.replace(/\r\n?|(?<![\r\n])$/g, '\n'),
  };
}

/** Why a judged program cannot be the accepted one. Another judge forgives less than ours. */
export function objectionTo({ verdict, tests, warnings }: Report): string | undefined {
  if (verdict !== 'accepted') return `its verdict is ${verdict}`;
  if (warnings.some(({ id }) => id === 'package' || id === 'class-name')) {
    return 'another judge could not start it, as the warning above says';
  }
  const slow = tests.filter((test) => test.verdict !== 'accepted').map(({ name }) => name);
  return slow.length === 0 ? undefined : `it is too slow on ${listed(slow, 'and')}`;
}

export async function refuseIfChanged(solution: Solution, problem: string): Promise<void> {
  if ((await readSolution(solution.file, problem)).text === solution.text) return;
  throw new UserError(`${solution.file} changed while it was being judged. Export again.`);
}
