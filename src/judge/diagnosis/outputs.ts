// Faults that show in the outputs alone: one relation holds between each wrong output and its answer.
import { diffChars } from 'diff';
import { isEqual, sumBy, uniqBy } from 'es-toolkit';
import { counted, shortened } from '../../base/text/words';
import { spelledOut } from '../output';
import type { Diagnosis, RunResult } from '../results';

/** An output or an answer, taken apart in the ways that the relations need. */
interface Parts {
  readonly text: string;
  readonly words: string[];
  /** Its words and numbers, without punctuation. */
  readonly items: string[];
  readonly numbers: number[];
  /** The text around its numbers. */
  readonly prose: string;
}

interface Relation {
  readonly id: string;
  readonly title: string;
  readonly message: string;
  /** How many different outputs it must hold on, to rule out chance. */
  readonly least: number;
  holds(got: Parts, wanted: Parts): boolean;
}

const NUMBER = /-?\d+(?:\.\d+)?/g;
const relation = (
  id: string,
  title: string,
  least: number,
  message: string,
  holds: Relation['holds'],
): Relation => ({ id, title, least, message, holds });

/** The same text around the same number of numbers, of which each that differs is in this relation. */
const numbersThat =
  (differ: (got: number, wanted: number) => boolean): Relation['holds'] =>
  (got, wanted) =>
    got.prose === wanted.prose &&
    !isEqual(got.numbers, wanted.numbers) &&
    got.numbers.every(
      (number, at) => number === wanted.numbers[at] || differ(number, wanted.numbers[at]),
    );

/** The more particular first. */
const RELATIONS: readonly Relation[] = [
  relation(
    'no-output',
    'Prints nothing',
    1,
    'Your program prints nothing at all for some inputs.',
    ({ text }) => text === '',
  ),
  relation(
    'letter-case',
    'Wrong letter case',
    1,
    'Your output has capital letters where the answer has small ones, or the other way round.',
    (got, wanted) =>
      got.text !== wanted.text &&
      got.words.join().toLowerCase() === wanted.words.join().toLowerCase() &&
      !isEqual(got.words, wanted.words),
  ),
  relation(
    'separator',
    'Wrong separator',
    1,
    'Your values are right, but the spaces, line ends or punctuation between them are not.',
    (got, wanted) =>
      got.items.length > 0
        ? isEqual(got.items, wanted.items) || got.words.join('') === wanted.words.join('')
        : got.words.join('') === wanted.words.join(''),
  ),
  relation(
    'decimals',
    'Wrong number of decimals',
    1,
    'Your numbers are right, but they do not have the number of decimals that the task asks for.',
    (got, wanted) => got.prose === wanted.prose && hasOtherDecimals(got.text, wanted.text),
  ),
  relation(
    'misspelt',
    'A word is misspelt',
    1,
    'Your values are right, but a word around them is not spelled as in the answer.',
    (got, wanted) => isEqual(got.numbers, wanted.numbers) && isMisspelt(got.words, wanted.words),
  ),
  relation(
    'prompt',
    'Prints a prompt',
    1,
    'Your program prints a prompt before it reads. That is part of its output, so the output is not the answer.',
    (got, wanted) =>
      /enter|input|type|give|\?/i.test(got.text) &&
      isEqual(
        partsOf(
          got.text.replace(/[^\n:?]*\b(enter|input|type|give|how|what)\b[^\n:?]*[:?\n]/gi, ''),
        ).words,
        wanted.words,
      ),
  ),
  relation(
    'extra-last',
    'One item too many',
    2,
    'Your output is right, but for one item too many at its end.',
    (got, wanted) => wanted.items.length > 0 && isEqual(got.items.slice(0, -1), wanted.items),
  ),
  relation(
    'missing-last',
    'The last item is missing',
    2,
    'Your output is right, but its last item is missing.',
    (got, wanted) => wanted.items.length > 0 && isEqual(got.items, wanted.items.slice(0, -1)),
  ),
  relation(
    'extra-output',
    'Prints too much',
    2,
    'Your output has the whole answer in it, and more besides.',
    (got, wanted) =>
      got.items.length > wanted.items.length &&
      (got.text.endsWith(wanted.text) ||
        got.text.startsWith(wanted.text) ||
        isAmong(wanted.text.split('\n'), got.text.split('\n'))) &&
      isAmong(wanted.items, got.items),
  ),
  relation(
    'wrong-order',
    'Wrong order',
    2,
    'Your program prints the right items in the wrong order.',
    (got, wanted) => isEqual(got.items.toSorted(), wanted.items.toSorted()),
  ),
  relation(
    'stops-early',
    'Stops early',
    2,
    'Your output is right as far as it goes, but it stops early.',
    (got, wanted) =>
      got.items.length > 0 &&
      got.items.length < wanted.items.length &&
      isEqual(got.items, wanted.items.slice(0, got.items.length)),
  ),
  relation(
    'sign',
    'Wrong sign',
    2,
    'Where your number is wrong, only its sign is.',
    numbersThat((got, wanted) => got === -wanted),
  ),
  relation(
    'off-by-one',
    'Out by one',
    3,
    'Where your number is wrong, it is always one too many.',
    numbersThat((got, wanted) => got === wanted + 1),
  ),
  relation(
    'off-by-one',
    'Out by one',
    3,
    'Where your number is wrong, it is always one too few.',
    numbersThat((got, wanted) => got === wanted - 1),
  ),
  relation(
    'integer-division',
    'The fraction is lost',
    2,
    'Your number is the answer without its fraction, as when whole numbers are divided.',
    numbersThat((got, wanted) => got === Math.trunc(wanted)),
  ),
];

/** `failures` are runs of one program on different inputs. */
export function diagnoseOutputs(failures: readonly RunResult[]): Diagnosis | undefined {
  const wrong = failures.filter(({ verdict }) => verdict.startsWith('wrong'));
  if (wrong.length < failures.length || wrong.some(({ expectedOutput }) => expectedOutput === ''))
    return undefined;
  const pairs = uniqBy(
    wrong,
    ({ actualOutput, expectedOutput }) => `${actualOutput}\0${expectedOutput}`,
  ).map(({ actualOutput, expectedOutput }) => [partsOf(actualOutput), partsOf(expectedOutput)]);
  const found = RELATIONS.find(
    ({ least, holds }) =>
      pairs.length >= least && pairs.every(([got, wanted]) => holds(got, wanted)),
  );
  if (!found) return undefined;
  const { id, title, message } = found;
  const [got, wanted] = pairs[0].map(({ text }) =>
    spelledOut(shortened(text.replace(/\s+/g, ' '), 40)),
  );
  const example =
    got === wanted || got === '""' ? '' : ` For one, it printed ${got} for ${wanted}.`;
  const inputs = wrong.length === 1 ? 'the one input' : `all ${counted(wrong.length, 'input')}`;
  return {
    id,
    title,
    message,
    evidence: `That holds on ${inputs} on which it was seen to fail.${example}`,
  };
}

function partsOf(output: string): Parts {
  const text = output.trimEnd();
  return {
    text,
    words: text.match(/\S+/g) ?? [],
    items: text.match(/-?\d+(?:\.\d+)?|\p{L}+|[*#@]/gu) ?? [],
    numbers: (text.match(NUMBER) ?? []).map(Number),
    prose: text.replace(NUMBER, '#').replace(/\s+/g, ' ').trim(),
  };
}

/** Each number is the other, rounded to the fewer decimals of the two. */
function hasOtherDecimals(got: string, wanted: string): boolean {
  const [ours, theirs] = [got, wanted].map((text) => text.match(NUMBER) ?? []);
  const decimalsOf = (number: string): number => number.split('.')[1]?.length ?? 0;
  return (
    ours.some((number, at) => number !== theirs[at]) &&
    ours.every((number, at) => {
      const [fewer, more] = [number, theirs[at]].map(decimalsOf).sort((a, b) => a - b);
      const error = Math.abs(Number(number) - Number(theirs[at]));
      return (
        number === theirs[at] || (fewer < more && error <= (fewer === 0 ? 0 : 0.51 * 10 ** -fewer))
      );
    })
  );
}

/** A word that means the opposite, such as "invalid" for "valid", is no slip of spelling. */
function isMisspelt(got: readonly string[], wanted: readonly string[]): boolean {
  const isSlip = (a: string, b: string): boolean => {
    const edits = sumBy(diffChars(a.toLowerCase(), b.toLowerCase()), ({ added, removed, count }) =>
      added || removed ? count : 0,
    );
    // Two long numbers can be equal as doubles.
    const hasSameDigits = a.replace(/\D/g, '') === b.replace(/\D/g, '');
    return hasSameDigits && b.length > 3 && edits <= 2 && a[0].toLowerCase() === b[0].toLowerCase();
  };
  return (
    got.length === wanted.length &&
    got.length < 50 &&
    got.every((word, at) => word === wanted[at] || isSlip(word, wanted[at]))
  );
}

/** In the same order, with others between them. */
function isAmong(some: readonly string[], all: readonly string[]): boolean {
  return all.reduce((found, each) => found + Number(each === some[found]), 0) === some.length;
}
