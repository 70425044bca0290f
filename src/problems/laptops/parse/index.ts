// Reads a laptops case: parses it, looks for a repair if that fails, and words what is wrong.
import { MAX_ITEMS } from '../../../base/limits';
import type { Diagnostics, Fix } from '../../../base/text/diagnostics';
import type { Scanner } from '../../../base/text/scanner';
import type { SourceText } from '../../../base/text/source';
import {
  insert,
  type Line,
  linesIn,
  replace,
  type Span,
  splitWords,
  textOf,
} from '../../../base/text/span';
import {
  counted,
  grouped,
  quoted,
  shortened,
  UNDECODABLE,
  UNDECODABLE_MESSAGE,
} from '../../../base/text/words';
import type {
  CaseReader,
  InputFormat,
  Leftover,
  CaseStatus,
  ParseContext,
} from '../../common/definition';
import {
  CHANGE,
  combinedFix,
  countError,
  doubted,
  missingCountAt,
  type ParseCandidate,
  reportCandidates,
  reportError,
  type InputError,
  strayError,
  toleratePadding,
} from '../../common/input-errors';
import { numberOn } from '../../common/slips';
import { ADAPTORS, LAPTOPS, type LaptopsCase, LONGEST_NAME, OUTLETS, SECTIONS } from '../case';
import { fewestUnpowered, FlowMemory } from '../solve';
import { LineShapes } from './line-shapes';
import { CaseParser, type Fault } from './parser';
import { type StepBudget, type RepairChange, findRepairs, type CaseRepair } from './repair';

export const format: InputFormat<LaptopsCase, number> = {
  noun: 'case',
  lineEnds: ['\n'],
  isItem: (word) => /^\d+$/.test(word),
  isExact,
  reader: (context) => new LaptopsReader(context),
  tidy: (text) => Array.from(linesIn(text), (line) => splitWords(textOf(text, line)).join(' ')),
};

function isExact(lines: readonly (readonly string[])[]): boolean {
  let at = 1;
  let lists = 0;
  for (; at < lines.length; lists++) {
    const end = at + 1 + numberOn(lines[at]);
    const width = lists % SECTIONS.length === ADAPTORS ? 2 : 1;
    if (!(end > at + 1 && end <= Math.min(lines.length, at + 1 + MAX_ITEMS))) return false;
    while (++at < end) if (lines[at].length !== width) return false;
  }
  const isName = (word: string): boolean => !word.includes(UNDECODABLE);
  return lists === SECTIONS.length * numberOn(lines[0]) && lines.flat().every(isName);
}

/** Each search reads far ahead, so a file of countless broken cases gets only the first few. */
const MAX_SEARCHES = 20;
/** All the searches of a file share this many steps, so large, mangled cases stay quick to read. */
const MAX_STEPS = 200_000;
/** How much a repair may cost, for a case that is readable, cut short, or otherwise faulty. */
const FOR_READABLE = 1.4 * CHANGE;
const FOR_CUT_SHORT = 3.5 * CHANGE;
const FOR_FAULTY = 10 * CHANGE;

class LaptopsReader implements CaseReader<LaptopsCase, number> {
  private readonly scanner: Scanner;
  private readonly parser: CaseParser;
  private readonly memory = new FlowMemory();
  private searches = 0;
  private readonly allowance: StepBudget = { steps: MAX_STEPS };
  /** Where the current case starts. */
  private start: number | undefined;
  private firstDevice: Span | undefined;
  /** Readable cases that do not show their laptops to be without device names. */
  private casesNotPlain = 0;

  constructor(private readonly context: ParseContext) {
    this.scanner = context.scanner;
    this.parser = new CaseParser(context.scanner);
  }

  readCase(owed: number): CaseStatus {
    const { scanner, parser } = this;
    const start = scanner.ahead;
    const isWhole = parser.parse();
    const isAtBoundary = isWhole && (owed === 1 || isCountOrEnd(scanner.fork()));
    const isSuspect = !isAtBoundary || parser.faults.length > 0 || parser.oddLaptop !== undefined;
    const outcome = (isSuspect && this.recover(start, owed, isAtBoundary)) || this.accept();
    if (outcome !== 'none') this.start = start;
    return outcome;
  }

  current(): LaptopsCase {
    const { types, named, devices } = this.parser;
    const names = Array.from({ length: types.length }, (_, type) => types.nameOf(type));
    const [outlets, plugs, adaptors] = named.map((section) => [...section]);
    const laptopsCase = { names, outlets, plugs, adaptors };
    if (devices.size === 0) return laptopsCase;
    const deviceOf = (line: Span | undefined): string =>
      line ? splitWords(textOf(this.scanner.text, line))[0] : '';
    return { ...laptopsCase, devices: plugs.map((_, laptop) => deviceOf(devices.get(laptop))) };
  }

  quickAnswer(): number {
    const { types, named } = this.parser;
    const { [OUTLETS]: outlets, [LAPTOPS]: plugs, [ADAPTORS]: adaptors } = named;
    return fewestUnpowered({ names: types, outlets, plugs, adaptors }, this.memory);
  }

  finish(readable: number): void {
    if (!this.firstDevice || this.casesNotPlain === readable) return;
    warnOfLoneDevices(this.firstDevice, this.context.diagnostics);
  }

  leftover(): Leftover {
    const { scanner, start = scanner.ahead } = this;
    const shapes = new LineShapes(scanner.fork(start));
    return leftoverOf(findRepairs(shapes, 1, FOR_CUT_SHORT, this.allowance), shapes, scanner.ahead);
  }

  /** Takes the case as it was parsed. */
  private accept(): CaseStatus {
    const { parser } = this;
    if (!reportRemarks(parser, this.context)) return 'damaged';
    const [device] = parser.devices.values();
    this.firstDevice ??= device;
    if (device || parser.named[LAPTOPS].length === 0) this.casesNotPlain++;
    return 'read';
  }

  /** Reports the errors of a suspect case. Returns undefined if it is best read as it was parsed. */
  private recover(start: number, owed: number, isAtBoundary: boolean): CaseStatus | undefined {
    const { scanner, context } = this;
    const { faults } = this.parser;
    const shapes = this.searches++ < MAX_SEARCHES ? new LineShapes(scanner.fork(start)) : undefined;
    if (shapes?.isNoCase) {
      scanner.seek(start);
      return 'none';
    }

    const repairs: CaseRepair[] =
      shapes && !this.isTrulyPastLimit(shapes)
        ? findRepairs(shapes, owed, this.budget(isAtBoundary), this.allowance)
        : [];
    const readings = repairs.map((repair) => candidateOf(repair, scanner.text));
    if (readings.at(0)?.errors.length) {
      reportCandidates(readings, context.diagnostics);
      scanner.seek(repairs[0].end);
      return 'damaged';
    }
    if (faults.length === 0) return undefined;
    // Once the place is lost, all but the first fault would be a cascade.
    for (const fault of isAtBoundary ? faults : faults.slice(0, 1)) {
      reportError(faultError(fault, scanner.text), context.diagnostics);
    }
    return isAtBoundary ? 'damaged' : 'lost';
  }

  /** The text has the lines that too large a count promises, so that count is no error. */
  private isTrulyPastLimit({ lines }: LineShapes): boolean {
    const fault = this.parser.faults.at(0);
    if (fault?.kind !== 'limit') return false;
    return Number(textOf(this.scanner.text, fault.span)) < lines.length;
  }

  private budget(isAtBoundary: boolean): number {
    const kind = this.parser.faults.at(0)?.kind;
    if (kind === undefined) return isAtBoundary ? FOR_READABLE : FOR_FAULTY;
    return kind === 'words' || kind === 'not-a-count' ? FOR_FAULTY : FOR_CUT_SHORT;
  }
}

function isCountOrEnd(scanner: Scanner): boolean {
  return !scanner.next() || (scanner.endsLine && !Number.isNaN(scanner.integer));
}

// The words for what the parser and the repair have found.

const LINE_RULES = [
  'An outlet line has one type name',
  'A laptop line has a plug type, after a device name at most',
  'An adaptor line has two type names',
];

function faultError(fault: Fault, text: SourceText): InputError {
  const { noun } = SECTIONS[fault.section];
  const error = (span: Span, message: string): InputError => ({
    code: fault.kind,
    span,
    message,
    fixes: [],
  });
  switch (fault.kind) {
    case 'words':
      return wordsError(fault.section, fault.line, []);
    case 'too-few': {
      const { count, found } = fault;
      return error(
        count,
        `The count says ${count.value}, but the file ends after ${counted(found, noun)}.`,
      );
    }
    case 'ends-early':
      return error(fault.span, `The file ends before the number of ${noun}s.`);
    case 'not-a-count': {
      const written = quoted(textOf(text, fault.span));
      return error(
        fault.span,
        `The number of ${noun}s should be here, alone on its line, not ${written}.`,
      );
    }
    case 'limit': {
      const written = shortened(textOf(text, fault.span));
      return error(
        fault.span,
        `The count says ${written}; the limit is ${grouped(MAX_ITEMS)} ${noun}s a case.`,
      );
    }
  }
}

export function candidateOf({ cost, changes }: CaseRepair, text: SourceText): ParseCandidate {
  return { cost, errors: changes.map((change) => changeError(change, text)) };
}

function changeError(change: RepairChange, text: SourceText): InputError {
  const { section } = change;
  const { noun } = SECTIONS[section];
  if (change.kind === 'stray') return strayError(text, change.line, change.mayBeData);
  if (change.kind === 'words') {
    const { line, items } = change;
    return wordsError(section, line, items > 1 ? [splitFix(text, line, items, noun)] : []);
  }
  const { line, offset, found, isDoubtful } = change;
  const error = countError(text, line ?? missingCountAt(offset), found, noun);
  const [fix] = error.fixes;
  // After the last line, the line break comes first.
  const isAtEnd = !line && !/\S/.test(text.slice(offset, offset + 1));
  const edits: Fix['edits'] = isAtEnd ? () => [insert(offset, `\n${found}`)] : fix.edits;
  return { ...error, fixes: [{ ...fix, edits, isDoubtful: isDoubtful || fix.isDoubtful }] };
}

function wordsError(section: number, line: Line, fixes: readonly Fix[]): InputError {
  const message = `${LINE_RULES[section]}; this one has ${counted(line.words, 'word')}.`;
  return { code: `${SECTIONS[section].noun}-line`, span: line, message, fixes };
}

function splitFix(text: SourceText, line: Line, items: number, noun: string): Fix {
  const wordsEach = line.words / items;
  const parted = (word: string, at: number): string =>
    at === 0 ? word : `${at % wordsEach === 0 ? '\n' : ' '}${word}`;
  return {
    title: `Put each ${noun} on its own line`,
    edits: () => [replace(line, splitWords(textOf(text, line)).map(parted).join(''))],
  };
}

/** Takes the repairs of the last case, which is readable as it is, and the offset of what follows. */
function leftoverOf(repairs: readonly CaseRepair[], shapes: LineShapes, first: number): Leftover {
  const fixes = repairs
    .filter(({ end }) => end > first)
    .flatMap((repair) => combinedFix(candidateOf(repair, shapes.text).errors) ?? []);
  // The text left over continues the last case if that is the best repair, or if it names one of its types.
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
function reportRemarks(parser: CaseParser, { scanner, diagnostics }: ParseContext): boolean {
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
    diagnostics.warning('mixed-forms', devices.size === 1 ? device : oddLaptop, message);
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

function warnOfLoneDevices(line: Span, diagnostics: Diagnostics): void {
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
