// What an assignment's folder holds: a Kattis problem package, or a plain folder of tests. Nothing is run here.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { readInput, writeWhole } from '../../base/node/files';
import { unzip } from '../../base/node/zip';
import { decode } from '../../base/text/source';
import { grouped, listed } from '../../base/text/words';
import { UserError } from '../../base/user-error';
import { draftFormat } from '../../format/draft/from-samples';
import { ANY_LANGUAGE, languageOf, LANGUAGES } from '../run/languages';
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
import { pairTests } from './pairing';
import { type GroupSettings, readSettings, type ProblemSettings, settingsOfTest } from './settings';

export interface AssignmentLayout {
  readonly folder: string;
  readonly id: string;
  readonly isPackage: boolean;
  readonly settings: ProblemSettings;
  readonly tests: readonly TestFiles[];
  /** The paths of its `.ctd` files. */
  readonly formats: readonly string[];
  readonly validators: readonly ProgramFiles[];
  /** It has a validator in a language that Stepwise cannot run, so no new input can be known to be valid. */
  readonly hasUnknownValidator: boolean;
  readonly checkers: readonly ProgramFiles[];
  readonly generator?: ProgramFiles;
  readonly examples: readonly ExampleProgram[];
  /** The files of a package's `include` folder, which join each program. */
  readonly included: readonly string[];
  /** Each names something that looks like a test, and says why it is not used. */
  readonly remarks: readonly string[];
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

/** A program whose verdict is known: a reference, one in `wrong/`, or a package's submission. */
export interface ExampleProgram extends ProgramFiles {
  /** As a package names its folder: `accepted`, `wrong_answer` and so on. */
  readonly expected: string;
}

/** Parts that the user gives in the place of the assignment's own. */
export interface Replacements {
  readonly reference?: string;
  readonly generator?: string;
  readonly format?: string;
  /** Folders inside it that hold no tests, such as a class's work. */
  readonly skipped?: readonly string[];
}

const MAX_FILES = 20_000;
/** Of the tests that are longer, a draft reads only the longest, which shows the bounds. */
const MAX_DRAFTED_BYTES = 200_000;
const NOT_TESTS =
  /^(\.|__MACOSX$|__pycache__$|node_modules$|venv$|wrong$|suggested-tests$|Makefile\.in$)/;
const TESTS_FOLDER = /^(\.|in|inputs?|tests?|data)$/i;
const HOLDS_TESTS =
  /test|sample|example|case|data|secret|public|private|hidden|(?<![a-z])(in|out)(puts?)?(?![a-z])/i;
/** Beside the word "sample", only these may stand in the name of a public test or of its folder. */
const FILLER =
  /(?<![a-z])(tests?|cases?|data|public|easy|in|inp|inputs?|txt|dat|[a-z])(?![a-z])|[^a-z]/g;
const ROLES = /^(reference|brute([_-]?force)?|naive|slow|validator|checker|generator)$/i;
const EXECUTABLE = /^(.ELF|MZ|\xcf\xfa\xed\xfe)/;
const OTHER_LANGUAGES = /\.(viva|hs|go|kt|rb|pl|php|scala|ml|sh|lisp)$/;
/** A program that comes with its own `build` and `run` scripts. */
const SCRIPTED = {
  compile: `sh -c "if [ -f build ]; then chmod +x build && ./build; fi && chmod +x run"`,
  run: '{folder}/run',
};

/** `place` is a folder, or a zip. That is unpacked into `scratch`, which need not exist yet. */
export async function openLayout(
  place: string,
  scratch: string,
  replacements?: Replacements,
): Promise<AssignmentLayout> {
  if (!statSync(place, { throwIfNoEntry: false })?.isFile()) return readLayout(place, replacements);
  await unzip(place, scratch);
  const [only, ...rest] = entriesIn(scratch);
  const isWrapped =
    only &&
    rest.length === 0 &&
    statSync(only).isDirectory() &&
    !/sample/i.test(path.basename(only));
  return { ...readLayout(isWrapped ? only : scratch, replacements), id: path.parse(place).name };
}

export function readLayout(given: string, replacements: Replacements = {}): AssignmentLayout {
  const stats = statSync(given, { throwIfNoEntry: false });
  if (!stats) throw new UserError(`There is no folder or built-in problem named ${given}.`);
  if (!stats.isDirectory()) throw new UserError(`${given} is not a folder.`);
  const folder = path.resolve(given);
  const isPackage = isPackageAt(folder);
  const settings = readSettings(folder);
  if (isPackage && (settings.compare || settings.ignoresCase))
    throw new UserError(
      `${path.join(folder, 'problem.yaml')}: compare is for a plain folder. A package has validator_flags.`,
    );
  const own = isPackage
    ? packageParts(folder, settings)
    : plainParts(folder, settings, replacements.skipped ?? []);

  const [reference, generator] = [replacements.reference, replacements.generator].map((file) =>
    file === undefined ? undefined : { name: file, file: existing(file) },
  );
  const wrong = own.examples.filter(({ expected }) => expected !== 'accepted');
  return {
    ...own,
    folder,
    id: path.basename(folder),
    isPackage,
    settings,
    formats: replacements.format === undefined ? own.formats : [existing(replacements.format)],
    generator: generator ?? own.generator,
    examples: reference ? [{ ...reference, expected: 'accepted' }, ...wrong] : own.examples,
  };
}

/** The files that a package adds to a program: those for its language, or else the default ones. */
export function includedFiles(
  { folder, included, settings }: AssignmentLayout,
  program: string,
): string[] {
  const language = languageOf(program);
  if (
    language &&
    settings.languages.length > 0 &&
    !language.codes.some((code) => settings.languages.includes(code))
  )
    throw new UserError(`The package takes only programs in ${listed(settings.languages, 'or')}.`);
  const files = [...(language?.codes ?? []), 'default']
    .map((code) =>
      included.filter((file) => file.startsWith(path.join(folder, 'include', code, path.sep))),
    )
    .find(({ length }) => length > 0);
  const driver = files?.find((file) =>
    /^(__)?main(__)?\.(py|java|js|rs)$/i.test(path.basename(file)),
  );
  if (driver)
    throw new UserError(
      `${driver} takes the place of a program's own start. Stepwise can do that only in C, C++ and C#.`,
    );
  return files ?? [];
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
  await writeWhole(file, source);
  return { file, source };
}

type Parts = Omit<AssignmentLayout, 'folder' | 'id' | 'isPackage' | 'settings'>;

function packageParts(folder: string, settings: ProblemSettings): Parts {
  const data = path.join(folder, 'data');
  const files = ['sample', 'secret']
    .flatMap((top) => filesIn(path.join(data, top)).map((file) => `${top}/${file}`))
    .filter((file) => !/\.files\/|^sample\/(download|statement)\//.test(file));
  const tests = files
    .filter((file) => file.endsWith('.in'))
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
      `${path.join(folder, 'problem.yaml')} asks for an output validator, but the package has none in ${ANY_LANGUAGE}.`,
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
    included: filesIn(path.join(folder, 'include')).map((file) =>
      path.join(folder, 'include', file),
    ),
    remarks: files
      .filter((file) => file.endsWith('.ans') && !files.includes(file.replace(/ans$/, 'in')))
      .map(strayRemark),
    examples: entriesIn(path.join(folder, 'submissions')).flatMap((inner) =>
      bySpeed(entriesIn(inner).flatMap((each) => programAt(folder, each) ?? [])).map((program) => ({
        ...program,
        expected: path.basename(inner),
      })),
    ),
  };
}

function plainParts(folder: string, settings: ProblemSettings, skipped: readonly string[]): Parts {
  const programs = bySpeed(
    entriesIn(folder).flatMap((file) =>
      ROLES.test(path.parse(file).name) ? (programAt(folder, file) ?? []) : [],
    ),
  );
  const named = (stem: RegExp): ProgramFiles[] => programs.filter(({ name }) => stem.test(name));
  const wrong = entriesIn(path.join(folder, 'wrong')).flatMap(
    (file) => programAt(folder, file) ?? [],
  );
  const references =
    named(/^reference/i).length > 0 ? named(/^reference/i) : named(/^(brute|naive|slow)/i);

  const { files, passedOver } = plainFiles(folder, skipped);
  const textOf = (file: string): string => readFileSync(path.join(folder, file), 'latin1').trim();
  const { pairs, strays } = pairTests(files, (a, b) => textOf(a) === textOf(b));
  const tests = pairs.map(({ input, answer }) => {
    const isPrivate = !isSample(input, path.basename(folder));
    const inner = input
      .split('/')
      .slice(0, -1)
      .filter((part) => !TESTS_FOLDER.test(part));
    return {
      name: input.replace(/\.(inp?|txt|dat)$/i, ''),
      group: isPrivate ? inner.join('/') || 'secret' : 'sample',
      isPrivate,
      input: path.join(folder, input),
      answer: answer && path.join(folder, answer),
      checkerArgs: settings.checkerArgs,
      validatorArgs: [],
    };
  });
  return {
    tests: tests.sort((a, b) => Number(a.isPrivate) - Number(b.isPrivate)),
    formats: formatFilesIn(folder),
    validators: named(/^validator/i),
    hasUnknownValidator: false,
    checkers: named(/^checker/i),
    generator: named(/^generator/i).at(0),
    included: [],
    examples: [
      ...references.map((program) => ({ ...program, expected: 'accepted' })),
      ...wrong.map((program) => ({ ...program, expected: 'rejected' })),
    ],
    remarks: [
      ...strays.map(strayRemark),
      ...passedOver.map(
        (name) =>
          `No tests are taken from ${name}/, as it holds programs. Move any tests to a folder named tests.`,
      ),
    ],
  };
}

/** A folder that holds programs is somebody's work, and the inputs and outputs in it are their own. */
function plainFiles(
  folder: string,
  skipped: readonly string[],
): { files: string[]; passedOver: string[] } {
  const all = filesIn(folder).filter((name) => {
    const file = path.join(folder, name);
    return !isCompiled(file) && !skipped.some((other) => file.startsWith(other + path.sep));
  });
  const topOf = (file: string): string => file.slice(0, Math.max(0, file.indexOf('/')));
  const work = new Set(
    all
      .filter(
        (file) =>
          /^late/i.test(file) || (languageOf(file) && !/^(gen|make)/i.test(path.basename(file))),
      )
      .map(topOf)
      .filter((top) => top !== '' && !HOLDS_TESTS.test(top)),
  );
  const hasInputs = (top: string): boolean =>
    all.some((file) => topOf(file) === top && /^[^/]+\/[^/]+\.in$/.test(file));
  return {
    files: all.filter((file) => !work.has(topOf(file))),
    passedOver: [...work].filter((top) => !/^late/i.test(top) && hasInputs(top)),
  };
}

/** `sample2.in` is one, and `07-large-random-sample.in` is not. */
function isSample(file: string, assignment: string): boolean {
  const own = new Set(assignment.toLowerCase().match(/[a-z]+/g));
  const rest = (part: string): string =>
    part
      .replace(/[a-z]+/g, (word) => (own.has(word) && !/^samples?$/.test(word) ? '' : word))
      .replace(FILLER, '');
  const parts = file.toLowerCase().split('/');
  return (
    !/secret|private|hidden/i.test(file) && parts.some((part) => /^samples?$/.test(rest(part)))
  );
}

function strayRemark(file: string): string {
  return `${file} looks like a test's answer, but no input has a name to match, so it is not used.`;
}

/** Recognises an executable such as `a.out`, whose name would pass for a test's. */
function isCompiled(file: string): boolean {
  return (
    /^(a\.out|[^.\d]+)$/.test(path.basename(file)) && EXECUTABLE.test(readFileSync(file, 'latin1'))
  );
}

/** A source file, or a folder of them. Undefined if it is in no language that Stepwise knows. */
function programAt(folder: string, place: string): ProgramFiles | undefined {
  const name = path.relative(folder, place).replaceAll(path.sep, '/');
  const isSource = (file: string): boolean => languageOf(file) !== undefined;
  if (!statSync(place, { throwIfNoEntry: false })?.isDirectory())
    return isSource(place) ? { name, file: place } : undefined;
  const files = entriesIn(place).filter((file) => statSync(file).isFile());
  const script = files.find((each) => /^(build|run)$/.test(path.basename(each)));
  // The script is among the others too, as a user's own commands get no copy of their source.
  if (script) return { name, file: script, others: files, commands: SCRIPTED };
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
  const rank = ({ file }: ProgramFiles): number => LANGUAGES.indexOf(languageOf(file)!);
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
  const name = path.basename(folder);
  const names = readdirSync(folder);
  if (/^submissions$/i.test(name) || names.includes(RESULTS_MARKER)) return true;
  if (TESTS_FOLDER.test(name) || !MARKER_FILES.some((each) => names.includes(each))) return false;
  return isPackageAt(folder) || names.some((each) => /^(reference\.|sample1\.in$)/i.test(each));
}

function existing(file: string): string {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile())
    throw new UserError(`${file} is not a file.`);
  return path.resolve(file);
}
