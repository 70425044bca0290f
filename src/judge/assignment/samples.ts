// Finds the samples in a pasted handout, and makes an assignment's folder from them.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../../base/user-error';
import { FORMAT_FILE } from './folder';

/** As handouts and online judges title their samples: "Sample Input 2", "Output:", "inputCopy". */
const HEADING =
  /^[^\p{L}\d\n]*(?:(?:sample|example|expected)[ \t]*\d*[ \t]*)?(input|output)(?:[ \t]*#?\d+)?(?:[^\p{L}\d\n]*\n?copy){0,2}[^\p{L}\d\n]*$/gimu;
const SIDE_BY_SIDE = /^[^\p{L}\d\n]*(sample )?input[ #\d]*[\t |]+(sample )?output[^\p{L}\n]*$/imu;
/** Above it, a whole handout's "Input" and "Output" are sections of prose. */
const FIRST_SAMPLE =
  /^[^\p{L}\d\n]*(?:sample|example|for example)s?[ \t#01]*(input)?[ \t#01]*(?:copy)?[^\p{L}\d\n]*$/gimu;
const SECTIONS = 'Notes?|Explanations?|Constraints|Hints?|Scoring|Subtasks|Examples?|Sample';
/** The title of what follows a sample's output: on a line of its own, or before a sentence. */
const NEXT_SECTION = RegExp(
  String.raw`\n[^\p{L}\d\n]*(?:For example|(?:Sample )?(?:${SECTIONS})|${SECTIONS.toUpperCase()})[ #\d]*(?:[^\p{L}\d\n]*$|[*:].*\p{L}{2} \p{L})`,
  'mu',
);
/** Words, or a title such as "Case 1:", show that an output may go on in sentences. */
const WORDS = /\p{L} \p{L}|:$/mu;
const SENTENCE = /^(?=.*\p{L}{2} \p{L}).*[.:] *(\n|$)/u;
const FENCE = /^ *```\w* *$\n?/m;

export interface Sample {
  readonly input: string;
  readonly output?: string;
}

/** The samples in pasted text, each under the headings "Input" and "Output". */
export function samplesIn(pasted: string): Sample[] {
  const text = pasted.replace(/\r\n?/g, '\n');
  const advice = 'Put each input under a line "Input", and its output under a line "Output".';
  if (SIDE_BY_SIDE.test(text))
    throw new UserError(
      `The samples' inputs and outputs stand side by side, so they cannot be told apart. ${advice}`,
    );
  const [, ...parts] = text.slice(startOfSamples(text)).split(HEADING);
  const samples: Sample[] = [];
  for (let at = 0; at < parts.length; at += 2) {
    const isInput = /input/i.test(parts[at]);
    const body = `${dataIn(parts[at + 1], isInput).trimEnd()}\n`;
    if (body === '\n') continue;
    const last = samples.at(-1);
    if (isInput) samples.push({ input: body });
    else if (last && last.output === undefined)
      samples[samples.length - 1] = { ...last, output: body };
    else throw new UserError(`The output of sample ${samples.length + 1} has no input above it.`);
  }
  if (samples.length === 0) throw new UserError(`No sample was found. ${advice}`);
  return samples;
}

/** A line "Example" is data if it is in lower case, or if an output comes next. */
function startOfSamples(text: string): number {
  for (const { index, 0: line, 1: isHeading } of text.matchAll(FIRST_SAMPLE)) {
    const [, next = ''] = text.slice(index).split(HEADING, 2);
    if (isHeading || (/[A-Z]/.test(line) && !/output/i.test(next))) return index;
  }
  return 0;
}

/** What stands under a heading, less Markdown's fences and any prose after it. */
function dataIn(section: string, isInput: boolean): string {
  const [before, fenced = ''] = section.split(FENCE).map((part) => part.replace(/^\s*\n/, ''));
  if (before.trim() === '') return fenced;
  if (isInput) return before;
  const [output] = before.split(NEXT_SECTION);
  // AtCoder's explanation has no title, and follows the answer after a blank line.
  const [answer, next = ''] = output.split(/\n\s*\n/, 2);
  return !WORDS.test(answer) && SENTENCE.test(next) ? answer : output;
}

/**
 * Returns each file's name and text. It overwrites nothing, and writes nothing if it would have to.
 * `settings` go into problem.yaml.
 */
export function writeSamples(
  folder: string,
  samples: readonly Sample[],
  settings?: object,
): string[][] {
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
  return files;
}
