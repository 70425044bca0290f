import { MAX_ITEMS } from '../../../core/limits';
import type { CaseReader, Outcome, ReadingContext } from '../../../core/reading/format';
import { reportSlip } from '../../../core/reading/slips';
import { straySlip } from '../../../core/reading/stray-text';
import type { Scanner } from '../../../core/text/scanner';
import { ASSIGNMENT_HOLES, type Board, EMPTY, PEG } from '../board';
import { ShortBoards } from '../short-boards';
import { fewestPegs } from '../solve';
import { onlyHoles, respelled } from '../spelling';
import { inspect, warnOfLength } from './diagnostics';
import { OddLines } from './odd-lines';

const PEG_CODE = PEG.charCodeAt(0);
const EMPTY_CODE = EMPTY.charCodeAt(0);
const EACH_BYTE = 0x01010101;
/** Multiplying by this gathers the lowest bits of four bytes in the top byte. */
const GATHER = 0x01020408;
const NO_MASK = -1;

export class BoardReader implements CaseReader<Board, number> {
  isCountInDoubt = false;
  private readonly scanner: Scanner;
  private view: DataView | undefined;
  private oddLines: OddLines | undefined;
  private shortBoards: ShortBoards | undefined;
  /** The current board: where it starts, and its mask if it is short and plainly written. */
  private start = 0;
  private mask = NO_MASK;

  constructor(private readonly context: ReadingContext) {
    this.scanner = context.scanner;
  }

  readCase(owed: number): Outcome {
    const { scanner } = this;
    const start = (this.start = scanner.ahead);
    const mask = this.twelveHolesAt(start);
    if (mask === NO_MASK) return this.readOther(owed);
    scanner.nextFrom(start + ASSIGNMENT_HOLES);
    if (scanner.end !== start + ASSIGNMENT_HOLES || !scanner.endsLine) return this.readOther(owed);
    this.mask = mask;
    return 'read';
  }

  current(): Board {
    const written = this.scanner.text.slice(this.start, this.scanner.end);
    return this.mask === NO_MASK ? respelled(onlyHoles(written)) : written;
  }

  quickAnswer(): number {
    if (this.mask === NO_MASK) return fewestPegs(this.current());
    return (this.shortBoards ??= new ShortBoards()).fewestPegs(this.mask);
  }

  /** Four holes at a time, and with no branch on peg or hole, which no processor could predict. */
  private twelveHolesAt(start: number): number {
    const { codes } = this.scanner;
    // Nor is a view worth making for a text of one board.
    if (start + ASSIGNMENT_HOLES >= codes.length) return NO_MASK;
    const view = (this.view ??= new DataView(codes.buffer, codes.byteOffset, codes.length));
    let mask = 1 << ASSIGNMENT_HOLES;
    let strangers = 0;
    for (let hole = 0; hole < ASSIGNMENT_HOLES; hole += 4) {
      const four = view.getInt32(start + hole, true);
      // Of the two characters, only a peg has bit 1 set.
      const pegs = (four >> 1) & EACH_BYTE;
      strangers |= four ^ (EMPTY_CODE * EACH_BYTE + Math.imul(pegs, PEG_CODE - EMPTY_CODE));
      mask |= (Math.imul(pegs, GATHER) >>> 24) << hole;
    }
    return strangers === 0 ? mask : NO_MASK;
  }

  /** Any line but one of the assignment's boards. */
  private readOther(owed: number): Outcome {
    const { scanner, start, context } = this;
    scanner.seek(start);
    scanner.next();
    const holes = scanner.end - start;
    if (scanner.endsLine && holes <= MAX_ITEMS && this.takePlainWord()) {
      if (holes !== ASSIGNMENT_HOLES) warnOfLength(scanner, holes, context.diagnostics);
      return 'read';
    }

    this.mask = NO_MASK;
    const { kind, line } = (this.oddLines ??= new OddLines(context)).classify(owed);
    if (kind === 'end') {
      scanner.seek(start);
      return 'none';
    }
    if (kind === 'stray') {
      reportSlip(straySlip(scanner.text, line), context.diagnostics);
      return 'stray';
    }
    const verdict = inspect(line, context);
    if (verdict === 'one or several') this.isCountInDoubt = true;
    return verdict === 'readable' ? 'read' : 'damaged';
  }

  /** Whether the current word is all pegs and holes. If so, and it is short, this sets the mask. */
  private takePlainWord(): boolean {
    const { codes, start, end } = this.scanner;
    let mask = 1;
    for (let at = end - 1; at >= start; at--) {
      if (codes[at] !== PEG_CODE && codes[at] !== EMPTY_CODE) return false;
      mask = (mask << 1) | Number(codes[at] === PEG_CODE);
    }
    this.mask = end - start <= ASSIGNMENT_HOLES ? mask : NO_MASK;
    return true;
  }
}
