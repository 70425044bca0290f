import { times } from '../../../base/lists';
import { counted, grouped, readable, shortened } from '../../../base/text/words';
import { afterPrompts, withoutColours } from '../../../judge/output';
import type { Check } from '../../../judge/results';
import { type Checker, LayoutCheck } from '../../common/judging/checker';
import { movesText } from '../output';
import {
  afterMoves,
  encodeMove,
  faultOf,
  GOAL,
  hasPegs,
  type Move,
  NO_SUCH_PEG,
  type Pegs,
  type Stack,
  startOf,
} from '../position';
import { planFrom, type TanoiPlan } from '../solve';
import { moveInWords, positionInWords } from './words';

/** Later moves are checked all the same, but cannot be played in the picture. */
const MAX_RECORDED = 1 << 21;
const TIDY = /^\d,\d$/;
/** A number that is not a peg, as in "4. 1,3" or "Move disk 2 from 1 to 3". */
const LABEL = /^\s*((move|step)\s*#?)?\d+[:.)]\s+(?=\D*\d+\D+\d)|\bdis[ck]\s*#?\d+/gi;

/** The pegs of each move on a line, as they are written, in any layout. */
export function movesOn(line: string): [from: string, to: string][] {
  const plain = withoutColours(line);
  const unprompted = afterPrompts(plain).trim();
  const bare = TIDY.test(unprompted) ? unprompted : plain.replace(LABEL, ' ');
  const pegs = bare.match(/^(\d,\d)+$/.test(line) ? /\d/g : /\d+/g) ?? [];
  return times(pegs.length >> 1, (at) => [pegs[2 * at], pegs[2 * at + 1]]);
}

/** Replays an output, and accepts any legal solution. */
export class MoveChecker implements Checker {
  private readonly layout = new LayoutCheck('each line should be one move, such as 1,3');
  private readonly pegs: number[][];
  private readonly waste: WasteFinder;
  private readonly recorded: number[] = [];
  private moves = 0;
  private illegal: string | undefined;

  constructor(private readonly stack: Stack) {
    this.pegs = startOf(stack).map((disks) => [...disks]);
    this.waste = new WasteFinder(startOf(stack));
  }

  get isSettled(): boolean {
    return this.illegal !== undefined;
  }

  read(line: string, lineNumber: number): void {
    const isTidy = TIDY.test(line);
    this.layout.note(line, lineNumber, isTidy);
    if (isTidy) return this.play(line[0], line[2]);
    // Moves in another layout are played too, to tell a wrong layout from a wrong answer.
    for (const [from, to] of movesOn(line)) if (!this.isSettled) this.play(from, to);
  }

  finish(): Check {
    const { mistake } = this.layout;
    const wrong = (fault: string, message: string): Check => ({
      verdict: 'wrong answer',
      fault,
      message: mistake ? `${message} ${mistake}` : message,
      ...this.replay(this.moves),
    });
    if (this.illegal) {
      return { ...wrong('illegal', this.illegal), ...this.replay(this.moves + 1) };
    }
    if (this.pegs[GOAL].length < this.stack.length)
      return {
        ...wrong('unfinished', this.unfinished()),
        detail: ['Each peg, top first:', ...positionInWords(this.pegs)].join('\n'),
      };
    if (mistake) {
      const message = `The moves are right. ${mistake}`;
      return { verdict: 'wrong layout', message, ...this.replay(this.moves) };
    }
    const { fewest, firstWasted, detail } = this.waste;
    const solved = `Solved in ${counted(this.moves, 'move')}`;
    const message = firstWasted
      ? `${solved}; the fewest is ${readable(fewest)}. The first wasted move is move ${grouped(firstWasted)}.`
      : `${solved}, the fewest possible.`;
    return { verdict: 'accepted', message, detail, ...this.replay(firstWasted ?? this.moves) };
  }

  private play(fromText: string, toText: string): void {
    const { pegs } = this;
    const move = { from: Number(fromText) - 1, to: Number(toText) - 1 };
    const fault = hasPegs(move) ? faultOf(pegs, move) : NO_SUCH_PEG;
    if (this.moves < MAX_RECORDED) this.recorded.push(encodeMove(move));
    if (fault) {
      const written = shortened(`${fromText},${toText}`);
      this.illegal = `Move ${grouped(this.moves + 1)} (${written}) is illegal. ${fault}`;
      return;
    }
    pegs[move.to].push(pegs[move.from].pop() ?? 0);
    this.waste.follow(move, ++this.moves, pegs);
  }

  private unfinished(): string {
    if (this.moves === 0) return 'The output has no moves.';
    const arrived = `${grouped(this.pegs[GOAL].length)} of ${counted(this.stack.length, 'disk')}`;
    return `Unfinished: after ${counted(this.moves, 'legal move')}, peg 3 holds ${arrived}.`;
  }

  private replay(faultStep: number): Pick<Check, 'caseIndex' | 'moves' | 'faultStep'> {
    if (faultStep > this.recorded.length) return { caseIndex: 0 };
    return { caseIndex: 0, moves: Uint8Array.from(this.recorded), faultStep };
  }
}

const ONE = '1'.charCodeAt(0);
const LINE_LENGTH = '1,3\n'.length;

/** Follows a game along a shortest solution, to find the first move that brings it no nearer. */
class WasteFinder {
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
function* movesIn(plan: TanoiPlan): Generator<Move, undefined> {
  for (const chunk of movesText(plan).chunks('lf')) {
    for (let at = 0; at < chunk.length; at += LINE_LENGTH) {
      yield { from: chunk[at] - ONE, to: chunk[at + 2] - ONE };
    }
  }
}
