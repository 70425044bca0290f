import { grouped } from '../../../base/text/words';
import { movesText } from '../output';
import { type Plan, planFrom } from '../solve';
import { afterMoves, type Move, type Pegs } from '../position';
import { moveInWords, positionInWords } from './words';

const ONE = '1'.charCodeAt(0);
const LINE_LENGTH = '1,3\n'.length;

/** Follows a game along a shortest solution, to find the first move that brings it no nearer. */
export class WasteFinder {
  readonly fewest: bigint;
  /** Counted from 1. */
  firstWasted: number | undefined;
  /** The position before that move, and the better one, in lines of text. */
  detail: string | undefined;
  private shortest: Iterator<Move, undefined>;

  constructor(start: Pegs) {
    const plan = planFrom(start);
    this.fewest = plan.length;
    this.shortest = movesIn(plan);
  }

  /** Hears each move, with its number and the position after it. */
  follow({ from, to }: Move, number: number, pegs: Pegs): void {
    if (this.firstWasted !== undefined) return;
    const planned = this.shortest.next().value;
    if (planned?.from === from && planned.to === to) return;
    // Shortest solutions seem to be unique, but that is unproved, so the true distance decides.
    const rest = planFrom(structuredClone(pegs));
    if (rest.length + BigInt(number) > this.fewest) {
      this.firstWasted = number;
      this.detail = planned && detailOf(pegs, number, { from, to }, planned);
    } else this.shortest = movesIn(rest);
  }
}

function detailOf(after: Pegs, number: number, made: Move, better: Move): string {
  const before = afterMoves(after, [{ from: made.to, to: made.from }]);
  return [
    `Before move ${grouped(number)}, top first:`,
    ...positionInWords(before).map((line) => `  ${line}`),
    `It moves ${moveInWords(before, made)}.`,
    `The shortest way moves ${moveInWords(before, better)}.`,
  ].join('\n');
}

/** Read from the solution's text, whose cached blocks spare big-number arithmetic for each move. */
function* movesIn(plan: Plan): Generator<Move, undefined> {
  for (const chunk of movesText(plan).chunks('lf')) {
    for (let at = 0; at < chunk.length; at += LINE_LENGTH) {
      yield { from: chunk[at] - ONE, to: chunk[at + 2] - ONE };
    }
  }
}
