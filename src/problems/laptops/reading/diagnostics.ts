// The words for what the parser and the repair have found.
import { MAX_ITEMS } from '../../../base/limits';
import { countSlip, missingCountAt, toleratePadding } from '../../common/reading/counts';
import type { Leftover, ReadingContext } from '../../common/reading/format';
import { combinedFix, doubted, type Reading, type Slip } from '../../common/reading/slips';
import { straySlip } from '../../common/reading/stray-text';
import type { Diagnostics, Fix } from '../../../base/text/diagnostics';
import type { Source } from '../../../base/text/source';
import { type Line, splitWords } from '../../../base/text/spaces';
import { insert, replace, type Span, textOf } from '../../../base/text/span';
import {
  counted,
  grouped,
  quoted,
  shortened,
  UNDECODABLE,
  UNDECODABLE_MESSAGE,
} from '../../../base/text/words';
import { LONGEST_NAME, SECTIONS } from '../case';
import type { CaseParser, Fault } from './parser';
import type { Change, Repair } from './repair';
import type { LineShapes } from './shapes';

const LINE_RULES = [
  'An outlet line has one type name',
  'A laptop line has a plug type, after a device name at most',
  'An adaptor line has two type names',
];

export function faultSlip(fault: Fault, text: Source): Slip {
  const { noun } = SECTIONS[fault.section];
  const slip = (span: Span, message: string): Slip => ({
    code: fault.kind,
    span,
    message,
    fixes: [],
  });
  switch (fault.kind) {
    case 'words':
      return wordsSlip(fault.section, fault.line, []);
    case 'too-few': {
      const { count, found } = fault;
      return slip(
        count,
        `The count says ${count.value}, but the file ends after ${counted(found, noun)}.`,
      );
    }
    case 'ends-early':
      return slip(fault.span, `The file ends before the number of ${noun}s.`);
    case 'not-a-count': {
      const written = quoted(textOf(text, fault.span));
      return slip(
        fault.span,
        `The number of ${noun}s should be here, alone on its line, not ${written}.`,
      );
    }
    case 'limit': {
      const written = shortened(textOf(text, fault.span));
      return slip(
        fault.span,
        `The count says ${written}; the limit is ${grouped(MAX_ITEMS)} ${noun}s a case.`,
      );
    }
  }
}

export function readingOf({ cost, changes }: Repair, text: Source): Reading {
  return { cost, slips: changes.map((change) => changeSlip(change, text)) };
}

function changeSlip(change: Change, text: Source): Slip {
  const { section } = change;
  const { noun } = SECTIONS[section];
  if (change.kind === 'stray') return straySlip(text, change.line, change.mayBeData);
  if (change.kind === 'words') {
    const { line, items } = change;
    return wordsSlip(section, line, items > 1 ? [splitFix(text, line, items, noun)] : []);
  }
  const { line, offset, found, isDoubtful } = change;
  const slip = countSlip(text, line ?? missingCountAt(offset), found, noun);
  const [fix] = slip.fixes;
  // After the last line, the line break comes first.
  const isAtEnd = !line && !/\S/.test(text.slice(offset, offset + 1));
  const edits: Fix['edits'] = isAtEnd ? () => [insert(offset, `\n${found}`)] : fix.edits;
  return { ...slip, fixes: [{ ...fix, edits, isDoubtful: isDoubtful || fix.isDoubtful }] };
}

function wordsSlip(section: number, line: Line, fixes: readonly Fix[]): Slip {
  const message = `${LINE_RULES[section]}; this one has ${counted(line.words, 'word')}.`;
  return { code: `${SECTIONS[section].noun}-line`, span: line, message, fixes };
}

function splitFix(text: Source, line: Line, items: number, noun: string): Fix {
  const wordsEach = line.words / items;
  const parted = (word: string, at: number): string =>
    at === 0 ? word : `${at % wordsEach === 0 ? '\n' : ' '}${word}`;
  return {
    title: `Put each ${noun} on its own line`,
    edits: () => [replace(line, splitWords(textOf(text, line)).map(parted).join(''))],
  };
}

/** Takes the repairs of the last case, which is readable as it is, and the offset of what follows. */
export function leftoverOf(
  repairs: readonly Repair[],
  shapes: LineShapes,
  first: number,
): Leftover {
  const fixes = repairs
    .filter(({ end }) => end > first)
    .flatMap((repair) => combinedFix(readingOf(repair, shapes.text).slips) ?? []);
  // It goes on with the last case if that is the best reading, or if it names one of its types.
  const goesOn =
    (repairs.at(0)?.end ?? 0) > first ||
    shapes.lines.some(({ start, isKnown }) => start === first && isKnown);
  const holdsData = shapes.lines.some(
    ({ start, isKnown, words, isLabel }) =>
      start >= first && (isKnown || (words === 2 && !isLabel)),
  );
  return {
    fixes: fixes.slice(0, 2).map((fix, rank) => (goesOn && rank === 0 ? fix : doubted(fix))),
    holdsData,
  };
}

/** Says what is unusual about a case that was parsed without fault. False if that is an error. */
export function reportRemarks(
  parser: CaseParser,
  { scanner, diagnostics }: ReadingContext,
): boolean {
  const { counts, devices, oddLaptop, types } = parser;
  counts.forEach((count, section) => {
    toleratePadding(scanner.text, count, diagnostics);
    const { noun, most } = SECTIONS[section];
    const { value = 0 } = count;
    if (value >= 1 && value <= most) return;
    const message = `${counted(value, noun)}: the assignment has from 1 to ${grouped(most)}.`;
    diagnostics.warning(`${noun}-bound`, count, message);
  });
  const [device] = devices.values();
  if (device) {
    const message = 'The assignment has no device names: a laptop line is just a plug type.';
    diagnostics.tolerate('device-name', device, message);
  }
  if (oddLaptop) {
    const message =
      'Only some laptops of this case have a device name. The last word of each line is taken as the plug type.';
    diagnostics.warning('mixed-forms', oddLaptop, message);
  }
  if (types.twins) {
    const [later, earlier] = types.twins.map((type) => quoted(types.nameOf(type)));
    const message = `${later} and ${earlier} differ only in letter case, and are two different types.`;
    diagnostics.note('letter-case', types.spanOf(types.twins[0]), message);
  }
  const { errors } = diagnostics;
  for (const type of types.unusual) reportName(types.nameOf(type), types.spanOf(type), diagnostics);
  return diagnostics.errors === errors;
}

export function warnOfLoneDevices(line: Span, diagnostics: Diagnostics): void {
  const message =
    'This line is read as a device name and then its plug type, but the laptops of other cases have no device names.';
  diagnostics.warning('mixed-forms', line, message);
}

function reportName(name: string, span: Span, diagnostics: Diagnostics): void {
  if (name.includes(UNDECODABLE))
    return diagnostics.error('undecodable', span, UNDECODABLE_MESSAGE);
  if (name.length > LONGEST_NAME) {
    const message = `This name has ${counted(name.length, 'character')}; the assignment's have at most ${LONGEST_NAME}.`;
    diagnostics.warning('long-name', span, message);
  }
  if (/[^A-Za-z0-9]/.test(name)) {
    const message = `${quoted(name)} is taken as it is, but the assignment's names have only letters and digits.`;
    diagnostics.warning('odd-name', span, message);
  }
}
