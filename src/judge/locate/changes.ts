// The kinds of change that are tried, and what it says of a program that one of them mends it.
import type { Diagnosis } from '../results';

interface Kind {
  /** How often a change of this kind that mends a program is at its real fault, from 0 to 1. It is a rough guide. */
  readonly likelihood: number;
  /** It mends a program only when that has this very fault. */
  readonly isExact?: true;
  /** Completes "One small change to this …". */
  readonly place: string;
  /** It names the kind of fault, and never the change. */
  readonly reason: Omit<Diagnosis, 'evidence'>;
}

const reason = (id: string, title: string, message: string): Kind['reason'] => ({
  id,
  title,
  message,
});

const OFF_BY_ONE = reason(
  'off-by-one',
  'Out by one',
  'A bound, an index or a count is out by one.',
);
const CONDITION = reason(
  'wrong-condition',
  'A condition is wrong',
  'A condition decides the wrong way for some inputs.',
);
const FORMULA = reason(
  'wrong-formula',
  'A calculation is wrong',
  'A calculation gives the wrong value for some inputs.',
);
const SEPARATOR = reason(
  'separator',
  'Wrong separator',
  'What your program prints between its values is not what the task asks for.',
);

export const KINDS = {
  address: {
    likelihood: 1,
    isExact: true,
    place: 'argument',
    reason: reason(
      'missing-address',
      'scanf is not given an address',
      'scanf is given the value of a variable, and not its address, so it cannot store what it reads.',
    ),
  },
  pointer: {
    likelihood: 0.9,
    isExact: true,
    place: 'argument',
    reason: reason(
      'missing-address',
      'A value is given for an address',
      'One value is given where its address, or a whole array, is expected.',
    ),
  },
  semicolon: {
    likelihood: 0.95,
    isExact: true,
    place: 'statement',
    reason: reason(
      'wrong-block',
      'A loop or a branch is empty',
      'A loop or a branch ends before the statement that is meant to be in it.',
    ),
  },
  assignment: {
    likelihood: 1,
    isExact: true,
    place: 'condition',
    reason: reason(
      'assignment-in-condition',
      'Assigns where it means to compare',
      'A condition sets a variable, where it means to compare it.',
    ),
  },
  format: {
    likelihood: 0.95,
    isExact: true,
    place: 'format',
    reason: reason(
      'format-mismatch',
      'A format does not fit',
      'A format does not match the value that it reads or prints.',
    ),
  },
  text: {
    likelihood: 0.95,
    place: 'text',
    reason: reason(
      'wrong-text',
      'Prints the wrong text',
      'A text that your program prints is not the one that the task asks for there.',
    ),
  },
  decimals: {
    likelihood: 0.95,
    isExact: true,
    place: 'format',
    reason: reason(
      'decimals',
      'Wrong number of decimals',
      'Your program does not print the number of decimals that the task asks for.',
    ),
  },
  'text-for-number': {
    likelihood: 0.95,
    isExact: true,
    place: 'input',
    reason: reason(
      'numbers-as-text',
      'Numbers are kept as text',
      'Numbers are read as text and stay text, so they are compared letter by letter, or joined instead of added.',
    ),
  },
  unset: {
    likelihood: 0.95,
    isExact: true,
    place: 'declaration',
    reason: reason(
      'unset-variable',
      'A variable is never set',
      'A variable is used before it has been given a value.',
    ),
  },
  // Less likely than `unset`, as a longer array can move an unset value onto zeros.
  size: {
    likelihood: 0.9,
    isExact: true,
    place: 'size',
    reason: reason(
      'index-out-of-range',
      'An index is past the end',
      'An array is too short for the indices that your program uses.',
    ),
  },
  overflow: {
    likelihood: 0.9,
    isExact: true,
    place: 'calculation',
    reason: reason('overflow', 'Integer overflow', 'A number grows too large for its type.'),
  },
  precision: {
    likelihood: 0.9,
    isExact: true,
    place: 'type',
    reason: reason(
      'precision',
      'Not precise enough',
      'A value is kept in a type that loses some of its digits.',
    ),
  },
  separator: { likelihood: 0.9, place: 'text', reason: SEPARATOR },
  'extra-text': {
    likelihood: 0.9,
    place: 'text',
    reason: reason(
      'extra-output',
      'Prints too much',
      'Your program prints a text that is no part of the answer.',
    ),
  },
  boundary: {
    likelihood: 0.9,
    place: 'comparison',
    reason: reason(
      'off-by-one',
      'Out by one',
      'A comparison goes the wrong way just where its two sides are equal.',
    ),
  },
  division: {
    likelihood: 0.85,
    place: 'division',
    reason: reason(
      'integer-division',
      'The wrong kind of division',
      'A division drops the fraction where it matters, or keeps it where it should not.',
    ),
  },
  rounding: {
    likelihood: 0.85,
    place: 'call',
    reason: reason('rounding', 'Rounds the wrong way', 'A value is rounded the wrong way.'),
  },
  indentation: {
    likelihood: 0.8,
    place: 'statement',
    reason: reason(
      'wrong-block',
      'A statement is in the wrong block',
      'A statement runs too often or too seldom, as it is in the wrong block.',
    ),
  },
  else: {
    likelihood: 0.75,
    place: 'branch',
    reason: reason(
      'wrong-condition',
      'Two branches both run',
      'Two branches can both run, where only one of them should.',
    ),
  },
  function: { likelihood: 0.8, place: 'call', reason: FORMULA },
  logic: { likelihood: 0.75, place: 'condition', reason: CONDITION },
  comparison: { likelihood: 0.7, place: 'comparison', reason: CONDITION },
  'off-by-one': { likelihood: 0.7, place: 'value', reason: OFF_BY_ONE },
  brackets: { likelihood: 0.7, place: 'calculation', reason: FORMULA },
  sign: {
    likelihood: 0.65,
    place: 'calculation',
    reason: reason('sign', 'Wrong sign', 'A value can have the wrong sign.'),
  },
  remainder: {
    likelihood: 0.6,
    place: 'value',
    reason: reason(
      'wraps-round',
      'A value does not wrap round',
      'A value goes past an end of its range, where it should wrap round.',
    ),
  },
  parameters: {
    likelihood: 0.8,
    place: 'list of parameters',
    reason: reason(
      'wrong-variable',
      'Arguments are in another order',
      'A function is given its values in another order than it takes them.',
    ),
  },
  operator: { likelihood: 0.65, place: 'operator', reason: FORMULA },
  constant: {
    likelihood: 0.6,
    place: 'constant',
    reason: reason(
      'wrong-constant',
      'A constant is wrong',
      'A constant, or the value that a variable starts with, does not suit every input.',
    ),
  },
  variable: {
    likelihood: 0.6,
    place: 'value',
    reason: reason(
      'wrong-variable',
      'Uses the wrong value',
      'One value is used where another is meant.',
    ),
  },
  term: { likelihood: 0.55, place: 'calculation', reason: FORMULA },
  'extra-statement': {
    likelihood: 0.55,
    place: 'statement',
    reason: reason(
      'extra-statement',
      'A statement runs when it should not',
      'A statement runs when it should not.',
    ),
  },
  flow: {
    likelihood: 0.5,
    place: 'statement',
    reason: reason(
      'goes-on',
      'Goes on or stops at the wrong time',
      'Your program goes on where it should stop, or stops where it should go on.',
    ),
  },
  'missing-case': { likelihood: 0.5, place: 'condition', reason: CONDITION },
  'missing-statement': {
    likelihood: 0.4,
    place: 'statement',
    reason: reason(
      'stale-value',
      'A variable has the wrong value',
      'A variable does not hold the value that it should at that point.',
    ),
  },
  forced: { likelihood: 0.45, place: 'condition', reason: CONDITION },
  'leftover-line': {
    likelihood: 1,
    isExact: true,
    place: 'statement',
    reason: {
      ...reason(
        'leftover-line',
        'Reads the empty rest of a line',
        'Your program reads a line straight after a number, and gets the empty rest of that line instead of the next one.',
      ),
      rule: 'Reading a number stops before the end of its line. Reading a line next gives what is left of that one, which is nothing.',
    },
  },
  'line-for-word': {
    likelihood: 0.95,
    isExact: true,
    place: 'call',
    reason: reason(
      'line-for-word',
      'Takes a line for a word',
      'A whole line is read where one word is meant, or the other way round.',
    ),
  },
  identity: {
    likelihood: 1,
    isExact: true,
    place: 'comparison',
    reason: reason(
      'string-identity',
      'Compares strings by identity',
      'Your program asks whether two values are one object, and not whether they are equal. Two strings that are read from the input are different objects, even if they are spelled alike.',
    ),
  },
} satisfies Record<string, Kind>;

export type ChangeKind = keyof typeof KINDS;

/** Puts `by` in the place of a part of the program's text. */
export interface Change {
  readonly kind: ChangeKind;
  readonly from: number;
  readonly to: number;
  readonly by: string;
}

/** The changes must not overlap. */
export function changed(text: string, changes: readonly Omit<Change, 'kind'>[]): string {
  return changes
    .toSorted((a, b) => b.from - a.from)
    .reduce((result, { from, to, by }) => result.slice(0, from) + by + result.slice(to), text);
}
