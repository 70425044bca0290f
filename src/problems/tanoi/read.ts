import type { Findings } from '../../core/findings';
import {
  checkCount,
  type Count,
  countFix,
  type HeaderFormat,
  readHeader,
  reportLeftover,
} from '../../core/header';
import { MOST_ITEMS } from '../../core/limits';
import type { CaseVisitor } from '../../core/problem';
import { Scanner, wordsIn } from '../../core/scanner';
import { replace, type Span, textOf } from '../../core/text';
import {
  counted,
  grouped,
  listed,
  quoted,
  shortened,
  UNDECODABLE,
  UNDECODABLE_MESSAGE,
} from '../../core/words';
import type { Stack } from './position';

export const TITLE = 'Hower of Tanoi';

const ASSIGNMENT_DISKS = 999;
const NUMBER_LIKE = /^[+\-\u2212]?\.?\d/;

const FORMAT: HeaderFormat = {
  title: TITLE,
  noun: 'disk',
  isItem: (word) => /^\d+$/.test(word),
};

interface Written extends Span {
  /** NaN unless it is a whole number. */
  readonly value: number;
}

/** The case's span takes in the count, which is M. */
export function readStack(
  text: string,
  findings: Findings,
  visit: CaseVisitor<Stack>,
): Count | undefined {
  const scanner = new Scanner(text, 0, true);
  const count = readHeader(scanner, findings, FORMAT);
  if (!count) return undefined;
  const stack = readDisks(scanner, count, findings);
  visit(stack, count.start, Math.max(count.end, scanner.end));
  if (stack) reportRest(scanner, count, stack, findings);
  return count;
}

/** The count, then each disk. */
export function numbersIn(text: string, span: Span): Span[] {
  return [...wordsIn(text, span, true)];
}

export function stackAt(text: string, span: Span): Stack {
  const [, ...disks] = numbersIn(text, span);
  return disks.map((disk) => Number(textOf(text, disk)));
}

function readDisks(scanner: Scanner, count: Count, findings: Findings): Stack | undefined {
  const { text } = scanner;
  const run = numbersAhead(scanner.fork());
  const expected = count.value;
  const ahead = run.map(({ value }) => value);
  if (run.length > 0 && isArrangement([expected ?? NaN, ...ahead])) {
    for (let i = 0; i < run.length; i++) scanner.next();
    reportCountAsDisk(text, count, ahead, findings);
    return undefined;
  }
  if (expected !== undefined && expected > MOST_ITEMS) {
    const message = `The count says ${shortened(textOf(text, count))}; the limit is ${grouped(MOST_ITEMS)} disks.`;
    const fixes = run.length > MOST_ITEMS ? [] : [countFix(count, run.length)];
    findings.error('limit', count, message, ...fixes);
    return undefined;
  }

  const written = run.slice(0, expected);
  const stack = written.map(({ value }) => value);
  for (let i = 0; i < written.length; i++) scanner.next();
  const isMiscounted = !isArrangement(stack) && isArrangement(ahead);
  if (expected === undefined || isMiscounted) {
    checkCount(text, count, run.length, 'disk', findings);
  } else if (written.length < expected) {
    reportTooFew(scanner, count, stack, findings);
  } else if (!isArrangement(stack)) {
    reportBadDisks(text, written, findings);
  } else {
    checkCount(text, count, expected, 'disk', findings);
    reportLayout(text, count, written, findings);
    return stack;
  }
  return undefined;
}

/** The numbers up to the first other word, or just past the limit. */
function numbersAhead(scanner: Scanner): Written[] {
  const run: Written[] = [];
  while (run.length <= MOST_ITEMS && scanner.next() && NUMBER_LIKE.test(scanner.word)) {
    run.push({ start: scanner.start, end: scanner.end, value: scanner.integer });
  }
  return run;
}

/** Whether these are the numbers from 1 to their count, each once. */
function isArrangement(values: readonly number[]): boolean {
  const inRange = values.filter((value) => value >= 1 && value <= values.length);
  return new Set(inRange).size === values.length;
}

function missingFrom(values: readonly number[], total: number): number[] {
  const present = new Set(values);
  return Array.from({ length: total }, (_, i) => i + 1).filter((disk) => !present.has(disk));
}

function sayMissing(missing: readonly number[]): string {
  const names = listed(missing.map(String), 'and');
  return missing.length === 1 ? `disk ${names} is missing` : `disks ${names} are missing`;
}

/** The first number fits among the disks, so the count may be missing. */
function reportCountAsDisk(text: string, count: Count, rest: Stack, findings: Findings): void {
  const absent = { start: count.start, end: count.start, value: undefined };
  if (!isArrangement(rest)) return checkCount(text, absent, rest.length + 1, 'disk', findings);
  findings.error(
    'wrong-count',
    count,
    `The count says ${count.value}, but the file has ${counted(rest.length, 'disk')}. Is disk ${count.value} missing, or is this the top disk and the count missing?`,
    countFix(count, rest.length),
    countFix(absent, rest.length + 1),
  );
}

function reportTooFew(scanner: Scanner, count: Count, stack: Stack, findings: Findings): void {
  const stranger = scanner.fork();
  if (stranger.next()) {
    const message = stranger.word.includes(UNDECODABLE)
      ? UNDECODABLE_MESSAGE
      : `The count says ${count.value}, but ${quoted(stranger.word)} stands where number ${stack.length + 1} of them should be.`;
    findings.error('not-a-disk', stranger, message);
    return;
  }
  const missing = missingFrom(stack, count.value ?? 0);
  const message = `The count says ${count.value}, but the file has ${counted(stack.length, 'disk')}: ${sayMissing(missing)}.`;
  const fixes = isArrangement(stack) ? [countFix(count, stack.length)] : [];
  findings.error('wrong-count', count, message, ...fixes);
}

function reportBadDisks(text: string, written: readonly Written[], findings: Findings): void {
  const values = written.map(({ value }) => value);
  const missing = missingFrom(values, values.length);
  const absent = sayMissing(missing);
  const seen = new Set<number>();
  for (const disk of written) {
    const { value } = disk;
    const word = textOf(text, disk);
    const report = (code: string, fault: string): void => {
      const fix = {
        title: `Replace with the missing disk ${missing[0]}`,
        edits: () => [replace(disk, String(missing[0]))],
      };
      findings.error(code, disk, `${fault}; ${absent}.`, ...(missing.length === 1 ? [fix] : []));
    };
    if (word.includes(UNDECODABLE)) findings.error('undecodable', disk, UNDECODABLE_MESSAGE);
    else if (Number.isNaN(value))
      report('not-whole', `${quoted(word)} is not a whole number from 1 up`);
    else if (value === 0) report('zero-disk', 'Disks are numbered from 1, not 0');
    else if (value > values.length)
      report('large-disk', `Disk ${shortened(word)} is above the count, ${values.length}`);
    else if (seen.has(value)) report('repeated-disk', `Disk ${value} is repeated`);
    seen.add(value);
  }
}

function reportLayout(
  text: string,
  count: Count,
  disks: readonly Span[],
  findings: Findings,
): void {
  if (disks.length > ASSIGNMENT_DISKS) {
    const message = `${counted(disks.length, 'disk')}: the contest has fewer than 1,000.`;
    findings.warning('many-disks', count, message);
  }
  const numbers = [count, ...disks];
  const whole = { start: count.start, end: numbers[numbers.length - 1].end };
  disks.forEach((disk, index) => {
    const gap = text.slice(numbers[index].end, disk.start);
    if (gap.includes(',') || !/[\r\n]/.test(gap)) {
      findings.warning('shared-line', disk, 'The contest has one number a line, and no commas.', {
        title: 'Put each disk on its own line',
        edits: () => [replace(whole, numbers.map((number) => textOf(text, number)).join('\n'))],
      });
    }
    if (/[+0]/.test(text[disk.start])) {
      findings.tolerate('padded-number', disk, 'A number has no sign and no leading zero.');
    }
  });
  const comma = text.indexOf(',');
  if (comma >= 0 && !findings.has('shared-line')) {
    findings.tolerate('comma', { start: comma, end: comma + 1 }, 'Commas are not allowed.');
  }
}

function reportRest(scanner: Scanner, count: Count, stack: Stack, findings: Findings): void {
  const all = [...stack, ...numbersAhead(scanner.fork()).map(({ value }) => value)];
  const recount =
    all.length > stack.length && isArrangement(all) ? countFix(count, all.length) : undefined;
  reportLeftover(scanner, findings, `the ${counted(stack.length, 'counted disk')}`, recount);
}
