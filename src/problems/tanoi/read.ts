import type { Diagnostics } from '../../core/text/diagnostics';
import {
  checkCount,
  type Count,
  countFix,
  type HeaderFormat,
  readHeader,
  toleratePadding,
} from '../../core/reading/header';
import { MAX_ITEMS } from '../../core/limits';
import type { CaseVisitor, InputFormat } from '../../core/reading/format';
import { Scanner, wordsIn } from '../../core/text/scanner';
import { reportLeftover } from '../../core/reading/stray-text';
import { replace, type Span, textOf } from '../../core/text/span';
import { counted, grouped, shortened } from '../../core/text/words';
import {
  isArrangement,
  reportBadDisks,
  reportCountAsDisk,
  reportTooFew,
  type Written,
} from './disk-faults';
import { ASSIGNMENT_DISKS, type Stack } from './position';

export const TITLE = 'Hower of Tanoi';

const NUMBER_LIKE = /^[+\-\u2212]?\.?\d/;

const FORMAT: HeaderFormat = {
  title: TITLE,
  noun: 'disk',
  isItem: (word) => /^\d+$/.test(word),
};

/** The case's span takes in the count, which is M. */
export function readStack(
  text: string,
  diagnostics: Diagnostics,
  visit: CaseVisitor<Stack>,
): Count | undefined {
  const scanner = new Scanner(text, 0, true);
  const count = readHeader(scanner, diagnostics, FORMAT);
  if (!count) return undefined;
  const stack = readDisks(scanner, count, diagnostics);
  visit(stack, count.start, Math.max(count.end, scanner.end));
  if (stack) reportRest(scanner, count, stack, diagnostics);
  return count;
}

/** The count, then each disk. */
export function numbersIn(text: string, span: Span = { start: 0, end: text.length }): Span[] {
  return [...wordsIn(text, span, true)];
}

export function stackAt(text: string, span: Span): Stack {
  const [, ...disks] = numbersIn(text, span);
  return disks.map((disk) => Number(textOf(text, disk)));
}

function readDisks(scanner: Scanner, count: Count, diagnostics: Diagnostics): Stack | undefined {
  const { text } = scanner;
  const run = numbersAhead(scanner.fork());
  const expected = count.value;
  const ahead = run.map(({ value }) => value);
  if (run.length > 0 && isArrangement([expected ?? NaN, ...ahead])) {
    for (let i = 0; i < run.length; i++) scanner.next();
    reportCountAsDisk(text, count, ahead, diagnostics);
    return undefined;
  }
  if (expected !== undefined && expected > MAX_ITEMS) {
    const message = `The count says ${shortened(textOf(text, count))}; the limit is ${grouped(MAX_ITEMS)} disks.`;
    const fixes = run.length > MAX_ITEMS ? [] : [countFix(count, run.length)];
    diagnostics.error('limit', count, message, ...fixes);
    return undefined;
  }

  const written = run.slice(0, expected);
  const stack = written.map(({ value }) => value);
  for (let i = 0; i < written.length; i++) scanner.next();
  const isMiscounted = !isArrangement(stack) && isArrangement(ahead);
  if (expected === undefined || isMiscounted) {
    checkCount(text, count, run.length, 'disk', diagnostics);
  } else if (written.length < expected && !stack.includes(NaN)) {
    reportTooFew(scanner, count, stack, diagnostics);
  } else if (!isArrangement(stack)) {
    reportBadDisks(text, run, expected, diagnostics);
  } else {
    checkCount(text, count, expected, 'disk', diagnostics);
    reportLayout(text, count, written, diagnostics);
    return stack;
  }
  return undefined;
}

/** The numbers up to the first other word, or just past the limit. */
function numbersAhead(scanner: Scanner): Written[] {
  const run: Written[] = [];
  while (run.length <= MAX_ITEMS && scanner.next() && NUMBER_LIKE.test(scanner.word)) {
    run.push({ start: scanner.start, end: scanner.end, value: scanner.integer });
  }
  return run;
}

function reportLayout(
  text: string,
  count: Count,
  disks: readonly Span[],
  diagnostics: Diagnostics,
): void {
  if (disks.length > ASSIGNMENT_DISKS) {
    const message = `${counted(disks.length, 'disk')}: the contest has fewer than 1,000.`;
    diagnostics.warning('many-disks', count, message);
  }
  const numbers = [count, ...disks];
  const whole = { start: count.start, end: numbers[numbers.length - 1].end };
  disks.forEach((disk, index) => {
    const gap = text.slice(numbers[index].end, disk.start);
    if (gap.includes(',') || !/[\r\n]/.test(gap)) {
      diagnostics.warning(
        'shared-line',
        disk,
        'The contest has one number a line, and no commas.',
        {
          title: 'Put each disk on its own line',
          edits: () => [replace(whole, numbers.map((number) => textOf(text, number)).join('\n'))],
        },
      );
    }
    toleratePadding(text, disk, diagnostics);
  });
  const comma = text.indexOf(',');
  if (comma >= 0 && !diagnostics.has('shared-line')) {
    diagnostics.tolerate('comma', { start: comma, end: comma + 1 }, 'Commas are not allowed.');
  }
}

function reportRest(scanner: Scanner, count: Count, stack: Stack, diagnostics: Diagnostics): void {
  const all = [...stack, ...numbersAhead(scanner.fork()).map(({ value }) => value)];
  const recount =
    all.length > stack.length && isArrangement(all) ? countFix(count, all.length) : undefined;
  reportLeftover(scanner, diagnostics, `the ${counted(stack.length, 'counted disk')}`, recount);
}

export const format: InputFormat<Stack, bigint> = {
  read: readStack,
  caseAt: stackAt,
  tidy: (text) => numbersIn(text).map((number) => textOf(text, number)),
  lineEnds: ['\n', '\r'],
};
