// What a program prints besides its answers.
import { namedCharacter, shortened } from '../base/text/words';

const ESCAPE = '\u001b';
const COLOUR_CODE = new RegExp(`${ESCAPE}\\[[\\d;?]*[A-Za-z]`, 'g');
const INVISIBLE = /(?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}]/gu;
const LONGEST_QUOTE = 50;

export function withoutColours(line: string): string {
  return line.replace(COLOUR_CODE, '');
}

/** What follows the last prompt on a line: a prompt is not ended, so an answer lands beside it. */
export function afterPrompts(line: string): string {
  return line.slice(Math.max(...[':', '?', '> '].map((end) => line.lastIndexOf(end))) + 1);
}

/** In quotes, with every character that would not show spelled out. */
export function spelledOut(text: string): string {
  return `"${shortened(text, LONGEST_QUOTE).replace(INVISIBLE, (each) => `<${nameOf(each)}>`)}"`;
}

/** A line in quotes, and what is in it that a terminal would not show. */
export function describedLine(line: string): string {
  if (withoutColours(line) !== line) return `${spelledOut(line)}, with terminal colour codes`;
  const hidden = line.replaceAll('\t', '').match(INVISIBLE)?.[0];
  return spelledOut(line) + (hidden ? `, with the invisible character ${nameOf(hidden)}` : '');
}

function nameOf(character: string): string {
  if (character === ESCAPE) return 'Esc';
  return character === '\t' ? 'Tab' : namedCharacter(character).replace(/^".*\((.*)\)$/s, '$1');
}

// Ways to find the answers in an output that has other text too.

export const TIDY = /^(0|[1-9]\d*)$/;
const NUMBER = /-?\d+(\.\d+)?/g;
const LONE_NUMBER = /^\s*(-?\d+(\.\d+)?)$/;
/** A number that labels an answer. */
const LABEL = new RegExp(
  [
    /(?<=[a-z]\s{0,3})(#\d+|\d+\s{0,3}:)/, // "Scenario #3" and "Answer 3:", perhaps alone on a line
    /\b(case|test|board|game)\s{0,3}\d+\b(?=.*\d)/, // "Case 3 leaves 2"
    /^\s*#?\d+[:.)]\s+(?=\S)/, // "3) 2"
  ]
    .map(({ source }) => source)
    .join('|'),
  'gi',
);

export type AnswerFinder = (line: string) => string[];

const loneNumber: AnswerFinder = (line) => LONE_NUMBER.exec(line)?.slice(1, 2) ?? [];

/** Every number but the labels; only lines that are a number; those, and numbers after a prompt. */
export const ANSWER_FINDERS: readonly AnswerFinder[] = [
  (line) => withoutColours(line).replace(LABEL, ' ').match(NUMBER) ?? [],
  (line) => loneNumber(withoutColours(line)),
  (line) => loneNumber(afterPrompts(withoutColours(line))),
];

/** The answers in an output, if some way of reading it finds just so many. */
export function answersIn(output: string, count: number): number[] | undefined {
  const lines = output.split(/\r\n?|\n/).map((line) => line.trimEnd());
  const readings = ANSWER_FINDERS.map((find) => lines.flatMap(find));
  return readings.find(({ length }) => length === count)?.map(Number);
}
