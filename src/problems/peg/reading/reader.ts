import { MAX_ITEMS } from '../../../base/limits';
import type { CaseReader, EvenRun, Outcome, ReadingContext } from '../../common/reading/format';
import { reportSlip } from '../../common/reading/slips';
import { straySlip } from '../../common/reading/stray-text';
import type { Scanner } from '../../../base/text/scanner';
import { ASSIGNMENT_HOLES, type Board } from '../board';
import { ShortBoards } from '../short-boards';
import { fewestPegs } from '../solve';
import { onlyHoles, respelled } from '../spelling';
import { CleanBoards } from './clean-boards';
import { inspect, warnOfLength } from './diagnostics';
import { EMPTY_CODE, PEG_CODE } from './four-holes';
import { OddLines } from './odd-lines';

const NO_MASK = -1;

export class BoardReader implements CaseReader<Board, number> {
  isCountInDoubt = false;
  private readonly scanner: Scanner;
  private cleanBoards: CleanBoards | undefined;
  private oddLines: OddLines | undefined;
  private shortBoards: ShortBoards | undefined;
  /** The current board: where it starts, and its mask if it is short and plainly written. */
  private start = 0;
  private mask = NO_MASK;

  constructor(private readonly context: ReadingContext) {
    this.scanner = context.scanner;
  }

  evenRunAt(start: number, most: number): EvenRun | undefined {
    this.cleanBoards ??= new CleanBoards(this.scanner.codes, this.solver);
    return this.cleanBoards.runAt(start, most);
  }

  current(): Board {
    const written = this.scanner.text.slice(this.start, this.scanner.end);
    return this.mask === NO_MASK ? respelled(onlyHoles(written)) : written;
  }

  quickAnswer(): number {
    if (this.mask === NO_MASK) return fewestPegs(this.current());
    return this.solver.fewestPegs(this.mask);
  }

  readCase(owed: number): Outcome {
    const { scanner, context } = this;
    const start = (this.start = scanner.ahead);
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

  /** Made only when needed: a reader that reads one board again wants no answer. */
  private get solver(): ShortBoards {
    return (this.shortBoards ??= new ShortBoards());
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
