// What an assignment's folder holds: a Kattis problem package, or a plain folder of tests. Nothing is run here.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { unzipSync } from 'fflate';
import { readInput } from '../../base/node/files';
import { decode } from '../../base/text/source';
import { grouped } from '../../base/text/words';
import { UserError } from '../../base/user-error';
import { draftFormat } from '../../format/draft';
import { MIB } from '../limits';
import { writeInto } from '../run/execution';
import type { ProgramSource } from '../run/program';
import { naturally } from '../tests';
import {
  FORMAT_FILE,
  formatFilesIn,
  isPackageAt,
  MARKER_FILES,
  RESULTS_MARKER,
  VALIDATOR_FOLDERS,
} from './folder';
import { type GroupSettings, readSettings, type Settings, settingsOfTest } from './settings';

export interface AssignmentLayout {
  readonly folder: string;
  readonly id: string;
  readonly isPackage: boolean;
  readonly settings: Settings;
  readonly tests: readonly TestFiles[];
  /** The paths of its `.ctd` files. */
  readonly formats: readonly string[];
  readonly validators: readonly ProgramFiles[];
  /** It has a validator in a language that Stepwise cannot run, so no new input can be known to be valid. */
  readonly hasUnknownValidator: boolean;
  readonly checkers: readonly ProgramFiles[];
  readonly generator?: ProgramFiles;
  readonly submissions: readonly SubmissionFiles[];
}

export interface TestFiles extends GroupSettings {
  readonly name: string;
  readonly group: string;
  readonly isPrivate: boolean;
  readonly input: string;
  readonly answer?: string;
}

export interface ProgramFiles extends ProgramSource {
  /** Its path in the assignment. */
  readonly name: string;
}

export interface SubmissionFiles extends ProgramFiles {
  /** As a package names its folder: `accepted`, `wrong_answer` and so on. */
  readonly expected: string;
}

/** Parts that the user gives in the place of the assignment's own. */
export interface Replacements {
  readonly reference?: string;
  readonly generator?: string;
  readonly format?: string;
}

const MAX_FILES = 20_000;
const MAX_UNPACKED_MIB = 1024;
/** Of the tests that are longer, a draft reads only the longest, which shows the bounds. */
const MAX_DRAFTED_BYTES = 200_000;
const ROLE = /(?<![a-z])(?:(inputs?|in)|outputs?|out|ans(?:wers?)?|expected)(?![a-z])/gi;
const TEST_FILE = /(^|\/)[^./]+$|\.(in|out|ans|txt|dat|input|output|expected)$/i;
const NOT_TESTS =
  /^(\.|__MACOSX$|__pycache__$|node_modules$|venv$|wrong$|suggested-tests$|Makefile\.in$)/;
const TESTS_FOLDER = /^(\.|in|inputs?|tests?|data)$/i;
const PUBLIC = /^(?!.*(secret|private|hidden)).*(?<![a-z])samples?(?![a-z])/i;
const EXECUTABLE = /^(.ELF|MZ|\xcf\xfa\xed\xfe)/;
const OTHER_LANGUAGES = /\.(viva|hs|rs|go|kt|js|rb|pl|php|scala|ml|sh|lisp)$/;
/** The reference that answers is the one that runs fastest. */
const BY_SPEED = ['cpp', 'cc', 'cxx', 'c', 'cs', 'java', 'py'];

/** A zip is unpacked into `scratch`, which need not exist yet. */
export function readLayout(
  given: string,
  replacements: Replacements = {},
  scratch?: string,
): AssignmentLayout {
  const stats = statSync(given, { throwIfNoEntry: false });
  if (!stats) throw new UserError(`There is no folder or built-in problem named ${given}.`);
  if (!stats.isDirectory() && !scratch) throw new UserError(`${given} is not a folder.`);
  const folder = stats.isDirectory() ? path.resolve(given) : unpacked(given, scratch!);
  const id = stats.isDirectory() ? path.basename(folder) : path.parse(given).name;
  const isPackage = isPackageAt(folder);
  const settings = readSettings(folder, isPackage);
  const own = {
    folder,
    id,
    isPackage,
    settings,
    ...(isPackage ? packageParts(folder, settings) : plainParts(folder, settings)),
  };

  const [reference, generator] = [replacements.reference, replacements.generator].map((file) =>
    file === undefined ? undefined : { name: file, file: existing(file) },
  );
  return {
    ...own,
    formats: replacements.format === undefined ? own.formats : [existing(replacements.format)],
    generator: generator ?? own.generator,
    submissions: reference
      ? [
          { ...reference, expected: 'accepted' },
          ...own.submissions.filter(({ expected }) => expected !== 'accepted'),
        ]
      : own.submissions,
  };
}

/** Drafts the format from the folder's tests. It never overwrites one. */
export async function draftInto(folder: string): Promise<{ file: string; source: string }> {
  const layout = readLayout(folder);
  const [present] = layout.formats;
  if (present)
    throw new UserError(`${present} is there already. To draft it afresh, remove it first.`);
  if (layout.tests.length === 0)
    throw new UserError(
      `${folder} has no tests. Save a sample's input there as sample1.in, and its output as sample1.ans.`,
    );
  const file = path.join(layout.folder, FORMAT_FILE);
  const inputs = layout.tests
    .map(({ input }) => ({ input, size: statSync(input).size }))
    .sort((a, b) => a.size - b.size)
    .filter(({ size }, at, all) => size <= MAX_DRAFTED_BYTES || at === all.length - 1);
  const source = draftFormat(
    await Promise.all(inputs.map(({ input }) => readInput(input).then(decode))),
  );
  await writeFile(file, source, { flag: 'wx' });
  return { file, source };
}

type Parts = Omit<AssignmentLayout, 'folder' | 'id' | 'isPackage' | 'settings'>;

function packageParts(folder: string, settings: Settings): Parts {
  const data = path.join(folder, 'data');
  const tests = ['sample', 'secret']
    .flatMap((top) => filesIn(path.join(data, top)).map((file) => `${top}/${file}`))
    .filter(
      (file) => file.endsWith('.in') && !/\.files\/|^sample\/(download|statement)\//.test(file),
    )
    .map((file): TestFiles => {
      const name = file.slice(0, -'.in'.length);
      const [input, answer] = ['in', 'ans'].map((ending) => path.join(data, `${name}.${ending}`));
      if (!existsSync(answer))
        throw new UserError(`${input} has no answer: ${path.basename(answer)} is missing.`);
      if (existsSync(path.join(data, `${name}.files`)))
        throw new UserError(
          `${input} comes with files for the program. Stepwise judges only standard input and output.`,
        );
      return {
        name,
        group: path.posix.dirname(name),
        isPrivate: name.startsWith('secret'),
        input,
        answer,
        ...settingsOfTest(data, name, settings),
      };
    });
  const validators = VALIDATOR_FOLDERS.flatMap((name) => entriesIn(path.join(folder, name)));
  const checker = path.join(folder, 'output_validator');
  const inside =
    existsSync(checker) && !programAt(folder, checker) ? entriesIn(checker) : [checker];
  const checkers = [
    ...inside,
    ...(settings.hasCheckers ? entriesIn(path.join(folder, 'output_validators')) : []),
  ].flatMap((each) => programAt(folder, each) ?? []);
  if (checkers.length === 0 && (settings.hasCheckers || existsSync(checker)))
    throw new UserError(
      `${path.join(folder, 'problem.yaml')} asks for an output validator, but the package has none in C, C++, Java, Python or C#.`,
    );
  return {
    tests,
    formats: formatFilesIn(folder),
    validators: validators.flatMap((each) => programAt(folder, each) ?? []),
    hasUnknownValidator: validators.some(
      (each) =>
        OTHER_LANGUAGES.test(each) || (statSync(each).isDirectory() && !programAt(folder, each)),
    ),
    checkers,
    submissions: entriesIn(path.join(folder, 'submissions')).flatMap((inner) =>
      bySpeed(entriesIn(inner).flatMap((each) => programAt(folder, each) ?? [])).map((program) => ({
        ...program,
        expected: path.basename(inner),
      })),
    ),
  };
}

function plainParts(folder: string, settings: Settings): Parts {
  const named = (stem: string): ProgramFiles[] =>
    bySpeed(
      entriesIn(folder)
        .filter((file) => path.parse(file).name.toLowerCase() === stem)
        .flatMap((file) => programAt(folder, file) ?? []),
    );
  const wrong = entriesIn(path.join(folder, 'wrong')).flatMap(
    (file) => programAt(folder, file) ?? [],
  );
  return {
    tests: pairedTests(folder).map((test) => ({
      ...test,
      checkerArgs: settings.checkerArgs,
      validatorArgs: [],
    })),
    formats: formatFilesIn(folder),
    validators: named('validator'),
    hasUnknownValidator: false,
    checkers: named('checker'),
    generator: named('generator').at(0),
    submissions: [
      ...named('reference').map((program) => ({ ...program, expected: 'accepted' })),
      ...wrong.map((program) => ({ ...program, expected: 'rejected' })),
    ],
  };
}

/** An input and its answer have the same path but for such words as "in" and "out". The last of those says which it is. */
function pairedTests(folder: string): Omit<TestFiles, keyof GroupSettings>[] {
  const files = filesIn(folder)
    .filter((file) => TEST_FILE.test(file) && !isCompiled(path.join(folder, file)))
    .flatMap((file) => {
      const role = [...file.matchAll(ROLE)].at(-1);
      const key = file
        .replace(ROLE, '')
        .replace(/\.(txt|dat)$/i, '')
        .replace(/[/._ -]+/g, '/')
        .replace(/^\/|\/$/g, '')
        .toLowerCase();
      const stem = file.replace(/\.\w+$/, '');
      return role ? { file, key, stem, isInput: role[1] !== undefined } : [];
    });
  // In point_in.in and point_out.in, only the ending is such a word.
  const inputKeys = files
    .filter(({ isInput }) => isInput)
    .map(({ key }) => key)
    .sort();
  const shared = new Set(inputKeys.filter((key, at) => key === inputKeys[at + 1]));
  const [inputs, others] = [true, false].map(
    (wanted) => new Set(files.filter(({ isInput }) => isInput === wanted).map(({ stem }) => stem)),
  );
  for (const each of files)
    if (shared.has(each.key) && inputs.has(each.stem) && others.has(each.stem))
      each.key = `${each.stem}.`;
  // Where both are there, NAME.out is more likely what some program printed.
  const answers = new Map(
    files
      .filter(({ isInput }) => !isInput)
      .sort((a, b) => Number(/ans|expected/i.test(a.file)) - Number(/ans|expected/i.test(b.file)))
      .map(({ key, file }) => [key, file]),
  );
  const tests = files
    .filter(
      ({ isInput, key, file }) =>
        isInput && (answers.has(key) || /\.in$|(^|\/)in(puts?)?[\d_/-]/i.test(file)),
    )
    .map(({ file, key }) => {
      const isPrivate = !PUBLIC.test(file);
      const inner = path.posix
        .dirname(file)
        .split('/')
        .filter((part) => !TESTS_FOLDER.test(part))
        .join('/');
      const answer = answers.get(key);
      return {
        name: file.replace(/\.(in|txt)$/i, ''),
        group: isPrivate ? inner || 'secret' : 'sample',
        isPrivate,
        input: path.join(folder, file),
        answer: answer && path.join(folder, answer),
      };
    });
  return tests.sort((a, b) => Number(a.isPrivate) - Number(b.isPrivate));
}

/** What a compiler writes is named like an answer. */
function isCompiled(file: string): boolean {
  return path.basename(file) === 'a.out' && EXECUTABLE.test(readFileSync(file, 'latin1'));
}

/** A source file, or a folder of them. Undefined if it is in no language that Stepwise knows. */
function programAt(folder: string, place: string): ProgramFiles | undefined {
  const name = path.relative(folder, place).replaceAll(path.sep, '/');
  const isSource = (file: string): boolean =>
    BY_SPEED.includes(path.extname(file).slice(1).toLowerCase());
  if (!statSync(place, { throwIfNoEntry: false })?.isDirectory())
    return isSource(place) ? { name, file: place } : undefined;
  const files = entriesIn(place).filter((file) => statSync(file).isFile());
  const sources = files.filter(isSource);
  const file =
    sources.find((each) => /^(__)?main/i.test(path.basename(each))) ??
    sources.find((each) => /\bmain\s*\(|__main__/i.test(readFileSync(each, 'latin1'))) ??
    sources.at(0);
  return file === undefined
    ? undefined
    : { name, file, others: files.filter((each) => each !== file) };
}

function bySpeed(programs: readonly ProgramFiles[]): ProgramFiles[] {
  const rank = ({ file }: ProgramFiles): number =>
    BY_SPEED.indexOf(path.extname(file).slice(1).toLowerCase());
  return programs.toSorted((a, b) => rank(a) - rank(b));
}

function entriesIn(folder: string): string[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(folder)
    .filter((name) => !NOT_TESTS.test(name))
    .sort(naturally)
    .map((name) => path.join(folder, name))
    .filter(existsSync);
}

/** At any depth, by their paths from the folder. */
function filesIn(folder: string): string[] {
  const files: string[] = [];
  let entries = 0;
  const visit = (inner: string): void => {
    for (const entry of entriesIn(inner)) {
      if (++entries > MAX_FILES)
        throw new UserError(
          `${folder} holds more than ${grouped(MAX_FILES)} files, which is too many for an assignment.`,
        );
      if (!statSync(entry).isDirectory())
        files.push(path.relative(folder, entry).replaceAll(path.sep, '/'));
      else if (!isForeign(entry)) visit(entry);
    }
  };
  visit(folder);
  return files;
}

/** Whether a folder inside an assignment holds a class's work, its marks, or another assignment. */
function isForeign(folder: string): boolean {
  const [name, names] = [path.basename(folder), readdirSync(folder)];
  if (/^submissions$/i.test(name) || names.includes(RESULTS_MARKER)) return true;
  if (TESTS_FOLDER.test(name) || !MARKER_FILES.some((each) => names.includes(each))) return false;
  return isPackageAt(folder) || names.some((each) => /^(reference\.|sample1\.in$)/i.test(each));
}

function existing(file: string): string {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile())
    throw new UserError(`${file} is not a file.`);
  return path.resolve(file);
}

function unpacked(zip: string, scratch: string): string {
  let bytes = 0;
  let entries;
  try {
    entries = unzipSync(readFileSync(zip), {
      filter({ name, originalSize }) {
        if ((bytes += originalSize) > MAX_UNPACKED_MIB * MIB)
          throw new UserError(`${zip} unpacks to more than ${grouped(MAX_UNPACKED_MIB)} MiB.`);
        return !/[/\\]$/.test(name);
      },
    });
  } catch (error) {
    throw error instanceof UserError
      ? error
      : new UserError(
          `${zip} is neither a folder nor a zip that can be opened (${(error as Error).message}).`,
        );
  }
  for (const [name, content] of Object.entries(entries)) {
    const parts = name.split(/[/\\]/);
    if (!parts.some((part) => part === '..' || part.includes(':')))
      writeInto(scratch, path.join(...parts), content);
  }
  const [only, ...rest] = entriesIn(scratch);
  return only &&
    rest.length === 0 &&
    statSync(only).isDirectory() &&
    !/sample/i.test(path.basename(only))
    ? only
    : scratch;
}
