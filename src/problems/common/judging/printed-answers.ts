// Ways to find the answers in an output that has other text too.
import { afterPrompts, withoutColours } from './printed-text';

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
