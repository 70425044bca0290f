import { Diagnostics, type Fix } from '../../core/text/diagnostics';
import {
  checkCount,
  type Count,
  countFix,
  type HeaderFormat,
  readHeader,
} from '../../core/reading/header';
import { Refusal } from '../../core/refusal';
import type { CaseVisitor, InputFormat } from '../../core/reading/format';
import { linesIn, Scanner, trimEnd } from '../../core/text/scanner';
import { reportLeftover, reportStrayLine } from '../../core/reading/stray-text';
import type { Span } from '../../core/text/span';
import { counted, grouped } from '../../core/text/words';
import { wordsOf } from './lines';
import { CaseReader, type Reading } from './read-case';
import { CaseShapes } from './slips';
import { ADAPTORS, SECTIONS, type LaptopsCase } from './case';

export const TITLE = 'UN Laptops';

const FORMAT: HeaderFormat = { title: TITLE, noun: 'case', isItem: (word) => /^\d+$/.test(word) };

/** Each search reads far ahead, so a file of countless broken cases gets only the first few. */
const MAX_SLIP_SEARCHES = 20;

export function readCases(
  text: string,
  diagnostics: Diagnostics,
  visit: CaseVisitor<LaptopsCase>,
): Count | undefined {
  const scanner = new Scanner(text);
  const header = readHeader(scanner, diagnostics, FORMAT);
  if (!header) return undefined;
  const count = checkedHeader(scanner, header, diagnostics);
  const reader = new CaseReader(scanner, diagnostics);

  const expected = count.value ?? Infinity;
  let found = 0;
  let searches = 0;
  let last: Reading | undefined;
  while (found < expected && !scanner.done) {
    const start = scanner.ahead;
    const reading = reader.read();
    const { laptopsCase, faults } = reading;
    const atBoundary = ++found === expected || atNextCase(scanner, laptopsCase);
    const isSuspect = faults.length > 0 || reading.oddLaptop !== undefined || !atBoundary;
    const shapes =
      isSuspect && searches++ < MAX_SLIP_SEARCHES ? new CaseShapes(text, start) : undefined;
    const slip = shapes?.findSlip();

    last = undefined;
    if (slip) {
      if ('stray' in slip) reportStrayLine(text, slip.stray, diagnostics);
      else checkCount(text, slip.count, slip.found, SECTIONS[slip.section].noun, diagnostics);
      scanner.seek(slip.end);
      visit(undefined, start, slip.end);
    } else if (faults.length === 0) {
      reportWarnings(reading, diagnostics);
      visit(laptopsCase, start, scanner.end);
      last = reading;
    } else {
      // Once the place is lost, all but the first fault would be a cascade.
      const isLost = !laptopsCase || !atBoundary;
      for (const { code, span, message } of isLost ? faults.slice(0, 1) : faults) {
        diagnostics.error(code, span, message);
      }
      const rest = isLost && found < expected ? shapes?.findRest(expected - found) : undefined;
      if (rest !== undefined) scanner.seek(rest);
      visit(undefined, start, rest === undefined ? scanner.end : trimEnd(text, rest));
      if (isLost && rest === undefined) return count;
    }
  }

  checkCount(text, count, found, 'case', diagnostics);
  const recount = scanner.done ? undefined : recountFix(scanner, count, last);
  reportLeftover(scanner, diagnostics, `the ${counted(found, 'counted case')}`, recount);
  return count;
}

export function caseAt(text: string, span: Span): LaptopsCase {
  const { laptopsCase } = new CaseReader(new Scanner(text, span.start), new Diagnostics()).read();
  if (!laptopsCase) throw new Refusal('This case cannot be read.');
  return laptopsCase;
}

/** A file that lacks the number of cases opens with the number of outlets instead. */
function checkedHeader(scanner: Scanner, header: Count, diagnostics: Diagnostics): Count {
  if (!scanner.endsLine) {
    diagnostics.tolerate('shared-line', header, 'The number of cases has a line to itself.');
  }
  if (isCleanCase(scanner.fork()) || !new CaseShapes(scanner.text, header.start).fitsAsWritten()) {
    return header;
  }
  scanner.seek(header.start);
  return { start: header.start, end: header.start, value: undefined };
}

function isCleanCase(scanner: Scanner): boolean {
  const { faults, oddLaptop } = new CaseReader(scanner, new Diagnostics()).read();
  return faults.length === 0 && !oddLaptop;
}

/** One line of words that the case does not know, such as "Case 2", is no adaptor of it. */
function atNextCase(scanner: Scanner, laptopsCase: LaptopsCase | undefined): boolean {
  const next = scanner.fork();
  const isCountOrEnd = (): boolean =>
    !next.next() || (next.endsLine && !Number.isNaN(next.integer));
  return isCountOrEnd() || (!namesKnownType(next, laptopsCase) && isCountOrEnd());
}

/** Reads the rest of the scanner's line. */
function namesKnownType(scanner: Scanner, laptopsCase: LaptopsCase | undefined): boolean {
  const line = scanner.restOfLine();
  return (
    line.words === 2 &&
    wordsOf(scanner.text, line).some((word) => laptopsCase?.names.includes(word))
  );
}

function reportWarnings({ counts, oddLaptop }: Reading, diagnostics: Diagnostics): void {
  counts.forEach((count, section) => {
    const { noun, most } = SECTIONS[section];
    const value = count.value ?? 0;
    if (value >= 1 && value <= most) return;
    const message = `${counted(value, noun)}: the assignment has from 1 to ${grouped(most)}.`;
    diagnostics.warning(`${noun}-bound`, count, message);
  });
  if (oddLaptop) {
    const message =
      'Only some laptops of this case have a device name. The last word of each line is taken as the plug type.';
    diagnostics.warning('mixed-forms', oddLaptop, message);
  }
}

/** What is left over may be more cases, or more adaptors of the last one. */
function recountFix(scanner: Scanner, count: Count, last: Reading | undefined): Fix | undefined {
  const cases = repeatsToTheEnd(scanner.fork(), isCleanCase);
  if (cases > 0) return countFix(count, (count.value ?? 0) + cases);
  const first = scanner.fork();
  if (!first.next() || !namesKnownType(first, last?.laptopsCase)) return undefined;
  const adaptors = repeatsToTheEnd(
    scanner.fork(),
    (rest) => rest.next() && rest.restOfLine().words === 2,
  );
  const written = last?.counts[ADAPTORS];
  return written && adaptors > 0 ? countFix(written, (written.value ?? 0) + adaptors) : undefined;
}

/** How many times `read` succeeds, if it does so until the text ends; otherwise 0. */
function repeatsToTheEnd(scanner: Scanner, read: (scanner: Scanner) => boolean): number {
  let times = 0;
  for (; !scanner.done; times++) if (!read(scanner)) return 0;
  return times;
}

export const format: InputFormat<LaptopsCase, number> = {
  read: readCases,
  caseAt,
  tidy: (text) => Array.from(linesIn(text), (line) => wordsOf(text, line).join(' ')),
  lineEnds: ['\n'],
};
