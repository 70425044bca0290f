import type { Findings } from '../../core/findings';
import {
  checkCount,
  type Count,
  countFix,
  type HeaderFormat,
  readHeader,
  toleratePadding,
} from '../../core/header';
import { MOST_ITEMS } from '../../core/limits';
import type { CaseVisitor } from '../../core/problem';
import { Scanner, wordsIn } from '../../core/scanner';
import { reportLeftover } from '../../core/stray-text';
import { replace, type Span, textOf } from '../../core/text';
import { counted, grouped, shortened } from '../../core/words';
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
  } else if (written.length < expected && !stack.includes(NaN)) {
    reportTooFew(scanner, count, stack, findings);
  } else if (!isArrangement(stack)) {
    reportBadDisks(text, run, expected, findings);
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
    toleratePadding(text, disk, findings);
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
