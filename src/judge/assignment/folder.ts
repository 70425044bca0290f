// Recognises an assignment's folder, and makes one from samples. It is light enough for the editor to load at once.
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../../base/user-error';

export const FORMAT_FILE = 'input.ctd';
/** A folder with one of these is plainly an assignment's. */
export const MARKER_FILES = [FORMAT_FILE, 'problem.yaml'];
export const VALIDATOR_FOLDERS = ['input_validators', 'input_format_validators'];
/** Lists what marking wrote, a JSON line a file. It lies outside the store, which a tutor may delete. */
export const RESULTS_MARKER = '.stepwise-files';
const MAX_DEPTH = 4;
/** As handouts and online judges title their samples: "Sample Input 2", "Output:", "inputCopy". */
const HEADING =
  /^[^\p{L}\d\n]*(?:(?:sample|example|expected)[ \t]*\d*[ \t]*)?(input|output)(?:[ \t]*#?\d+)?(?:[^\p{L}\d\n]*\n?copy)?[^\p{L}\d\n]*$/gimu;
/** Above it, a whole handout's "Input" and "Output" are sections of prose. */
const FIRST_SAMPLE = /^[^\p{L}\d\n]*(sample|example)s?[ \t\d]*(input)?[^\p{L}\n]*$/imu;
/** The title of what follows a sample's output in a handout. */
const NEXT_SECTION =
  /^[^\p{L}\d\n]*(Notes?|Explanation|Constraints|Hints?|Scoring|Subtasks|Example|Sample( Explanation)?)([^\p{L}\n]*$|[ \d]*[*:])/mu;

export interface Sample {
  readonly input: string;
  readonly output?: string;
}

/** The nearest folder above a file that is an assignment's. */
export function assignmentAround(file: string): string | undefined {
  let folder = path.resolve(file);
  for (let depth = 0; depth < MAX_DEPTH; depth++) {
    folder = path.dirname(folder);
    if (MARKER_FILES.some((name) => existsSync(path.join(folder, name)))) return folder;
  }
  return undefined;
}

/** A plain folder may have a problem.yaml and a `data` folder too. Its programs then tell them apart. */
export function isPackageAt(folder: string): boolean {
  const has = (name: string): boolean => existsSync(path.join(folder, name));
  if (!has('problem.yaml') || !['data/sample', 'data/secret'].some(has)) return false;
  const names = readdirSync(folder);
  return (
    names.some((name) => /^(submissions|(input|output)_\w*validators?)$/.test(name)) ||
    !names.some((name) => /^(reference|checker|generator|validator)\./i.test(name))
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

/** The samples in pasted text, each under the headings "Input" and "Output". */
export function samplesIn(text: string): Sample[] {
  const lines = text.replace(/\r\n?/g, '\n');
  const fromFirst = lines.slice(Math.max(0, lines.search(FIRST_SAMPLE))).split(HEADING);
  const [, ...parts] = fromFirst.length > 1 ? fromFirst : lines.split(HEADING);
  const samples: Sample[] = [];
  for (let at = 0; at < parts.length; at += 2) {
    const isInput = /input/i.test(parts[at]);
    const [own] = isInput ? [parts[at + 1]] : parts[at + 1].split(NEXT_SECTION);
    const body = `${own.replace(/^\s*\n/, '').trimEnd()}\n`;
    if (body === '\n') continue;
    const last = samples.at(-1);
    if (isInput) samples.push({ input: body });
    else if (last && last.output === undefined)
      samples[samples.length - 1] = { ...last, output: body };
    else throw new UserError(`The output of sample ${samples.length + 1} has no input above it.`);
  }
  if (samples.length === 0)
    throw new UserError(
      'No sample was found. Put each input under a line "Input", and its output under a line "Output".',
    );
  return samples;
}

/** It overwrites nothing, and writes nothing if it would have to. `settings` go into problem.yaml. */
export function writeSamples(folder: string, samples: readonly Sample[], settings?: object): void {
  const files = samples.flatMap(({ input, output }, at) => [
    [`sample${at + 1}.in`, input],
    ...(output === undefined ? [] : [[`sample${at + 1}.ans`, output]]),
  ]);
  // JSON is YAML too.
  if (settings) files.push(['problem.yaml', `${JSON.stringify(settings, null, 2)}\n`]);
  const taken = [FORMAT_FILE, ...files.map(([name]) => name)]
    .map((name) => path.join(folder, name))
    .find(existsSync);
  if (taken) throw new UserError(`${taken} is there already. Choose another folder.`);
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of files) writeFileSync(path.join(folder, name), text, { flag: 'wx' });
}
