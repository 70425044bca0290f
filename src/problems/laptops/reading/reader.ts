import type { CaseReader, Leftover, Outcome, ReadingContext } from '../../common/reading/format';
import { CHANGE, reportReadings, reportSlip } from '../../common/reading/slips';
import type { Scanner } from '../../../base/text/scanner';
import { splitWords } from '../../../base/text/spaces';
import { type Span, textOf } from '../../../base/text/span';
import { ADAPTORS, LAPTOPS, type LaptopsCase, OUTLETS } from '../case';
import { fewestUnpowered } from '../flow';
import { faultSlip, leftoverOf, readingOf, reportRemarks, warnOfLoneDevices } from './diagnostics';
import { CaseParser } from './parser';
import { type Allowance, findRepairs, type Repair } from './repair';
import { LineShapes } from './shapes';

/** Each search reads far ahead, so a file of countless broken cases gets only the first few. */
const MAX_SEARCHES = 20;
/** For all the searches together, which keeps a file of large, mangled cases quick to read. */
const MAX_STEPS = 200_000;
/** How much a repair may cost, for a case that is readable, cut short, or otherwise faulty. */
const FOR_READABLE = 1.4 * CHANGE;
const FOR_CUT_SHORT = 3.5 * CHANGE;
const FOR_FAULTY = 10 * CHANGE;

export class LaptopsReader implements CaseReader<LaptopsCase, number> {
  private readonly scanner: Scanner;
  private readonly parser: CaseParser;
  private searches = 0;
  private readonly allowance: Allowance = { steps: MAX_STEPS };
  /** Where the current case starts. */
  private start: number | undefined;
  private firstDevice: Span | undefined;
  /** Readable cases that do not show their laptops to be without device names. */
  private casesNotPlain = 0;

  constructor(private readonly context: ReadingContext) {
    this.scanner = context.scanner;
    this.parser = new CaseParser(context.scanner);
  }

  readCase(owed: number): Outcome {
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
    const found = { names, outlets, plugs, adaptors };
    if (devices.size === 0) return found;
    const deviceOf = (line: Span | undefined): string =>
      line ? splitWords(textOf(this.scanner.text, line))[0] : '';
    return { ...found, devices: plugs.map((_, laptop) => deviceOf(devices.get(laptop))) };
  }

  quickAnswer(): number {
    const { types, named } = this.parser;
    const [outlets, plugs, adaptors] = [named[OUTLETS], named[LAPTOPS], named[ADAPTORS]];
    return fewestUnpowered({ names: types, outlets, plugs, adaptors });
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
  private accept(): Outcome {
    const { parser } = this;
    if (!reportRemarks(parser, this.context)) return 'damaged';
    const [device] = parser.devices.values();
    this.firstDevice ??= device;
    if (device || parser.named[LAPTOPS].length === 0) this.casesNotPlain++;
    return 'read';
  }

  /** Undefined if the case is best read as it was parsed. */
  private recover(start: number, owed: number, isAtBoundary: boolean): Outcome | undefined {
    const { scanner, context } = this;
    const { faults } = this.parser;
    const shapes = this.searches++ < MAX_SEARCHES ? new LineShapes(scanner.fork(start)) : undefined;
    if (shapes?.isNoCase) {
      scanner.seek(start);
      return 'none';
    }

    const repairs: Repair[] =
      shapes && !this.isTrulyPastLimit(shapes)
        ? findRepairs(shapes, owed, this.budget(isAtBoundary), this.allowance)
        : [];
    const readings = repairs.map((repair) => readingOf(repair, scanner.text));
    if (readings.at(0)?.slips.length) {
      reportReadings(readings, context.diagnostics);
      scanner.seek(repairs[0].end);
      return 'damaged';
    }
    if (faults.length === 0) return undefined;
    // Once the place is lost, all but the first fault would be a cascade.
    for (const fault of isAtBoundary ? faults : faults.slice(0, 1)) {
      reportSlip(faultSlip(fault, scanner.text), context.diagnostics);
    }
    return isAtBoundary ? 'damaged' : 'lost';
  }

  /** The text has the lines that too large a count promises, so that count is no slip. */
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
