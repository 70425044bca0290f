// Recognises an assignment's folder. It is light enough for the editor to load at once.
import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';

export const FORMAT_FILE = 'input.ctd';
/** A folder with one of these is plainly an assignment's. */
export const MARKER_FILES = [FORMAT_FILE, 'problem.yaml'];
export const VALIDATOR_FOLDERS = ['input_validators', 'input_format_validators'];
/** Lists what marking wrote, a JSON line a file. It lies outside the store, which a tutor may delete. */
export const RESULTS_MARKER = '.stepwise-files';
const MAX_DEPTH = 4;
const PACKAGE_FOLDERS = [
  ...VALIDATOR_FOLDERS,
  'output_validator',
  'output_validators',
  'submissions/accepted',
];
/** An input under `data` that a package would not run. */
const PLAIN_TEST = /^(?!(sample|secret|(in)?valid_\w+)([/\\]|$)).*(?<![a-z])in(puts?)?(?![a-z])/i;
const PLAIN_PROGRAM = /^(reference|checker|generator|validator)\./i;

/** The nearest folder above a file that is an assignment's. */
export function assignmentAround(file: string): string | undefined {
  let folder = path.resolve(file);
  for (let depth = 0; depth < MAX_DEPTH; depth++) {
    folder = path.dirname(folder);
    if (MARKER_FILES.some((name) => existsSync(path.join(folder, name)))) return folder;
  }
  return undefined;
}

/** A plain folder may have a problem.yaml and a `data` folder too. What else it holds then tells them apart. */
export function isPackageAt(folder: string): boolean {
  const has = (name: string): boolean => existsSync(path.join(folder, name));
  if (!has('problem.yaml') || !['data/sample', 'data/secret'].some(has)) return false;
  if (PACKAGE_FOLDERS.some(has)) return true;
  return (
    !readdirSync(folder).some((name) => PLAIN_PROGRAM.test(name)) &&
    !readdirSync(path.join(folder, 'data'), { recursive: true, encoding: 'utf8' }).some((file) =>
      PLAIN_TEST.test(file),
    )
  );
}

export function formatFilesIn(folder: string): string[] {
  const inner = VALIDATOR_FOLDERS.map((name) => path.join(folder, name)).filter(existsSync);
  const files = inner.flatMap((each) =>
    readdirSync(each)
      .sort()
      .map((name) => path.join(each, name)),
  );
  return [...files, path.join(folder, FORMAT_FILE)].filter(
    (file) => /^[^.].*\.ctd$/.test(path.basename(file)) && existsSync(file),
  );
}
