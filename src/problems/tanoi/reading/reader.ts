import { MAX_ITEMS } from '../../../base/limits';
import type { CaseReader, Leftover, Outcome, ReadingContext } from '../../common/reading/format';
import { combinedFix, reportReadings } from '../../common/reading/slips';
import type { Stack } from '../position';
import { readingsOf, reportLayout, reportLimit } from './diagnostics';
import { entriesAhead, type Entry, isArrangement } from './entries';
import { findRepairs } from './repair';

export class StackReader implements CaseReader<Stack, bigint> {
  private entries: readonly Entry[] = [];
  private stack: Stack = [];

  constructor(private readonly context: ReadingContext) {}

  readCase(): Outcome {
    const { context } = this;
    const { scanner, count } = context;
    const entries = (this.entries = entriesAhead(scanner.fork()));
    const disks = entries.slice(0, count.value);
    this.stack = disks.map(({ value }) => value);

    const isWhole = disks.length === count.value && isArrangement(this.stack);
    if ((count.value ?? 0) > MAX_ITEMS) {
      reportLimit(entries, context);
      return 'damaged';
    }
    if (isWhole) reportLayout(disks, context);
    else
      reportReadings(
        readingsOf(findRepairs(count, entries, scanner.text), context),
        context.diagnostics,
      );
    scanner.seek((isWhole ? disks : entries).at(-1)?.end ?? count.end);
    return isWhole ? 'read' : 'damaged';
  }

  current(): Stack {
    return this.stack;
  }

  /** More disks, perhaps with a slip among them, or something else, such as the output. */
  leftover(): Leftover {
    const { context, entries, stack } = this;
    const isNewDisk = ({ value }: Entry): boolean => value > stack.length;
    const repair = findRepairs(context.count, entries, context.scanner.text).find(
      ({ total, count }) => total > stack.length && count === 'wrong',
    );
    const fix = repair && combinedFix(readingsOf([repair], context)[0].slips);
    const holdsData = entries.slice(stack.length, stack.length + 2).some(isNewDisk);
    return { fixes: fix && holdsData ? [fix] : [], holdsData };
  }
}
