// Runs a format to write an input. A `Chooser` proposes each value, and this keeps to what must hold of it.
import type { Span } from '../base/text/span';
import { Interpreter } from './interpreter';
import { Pattern } from './pattern';
import { type ReadFacts, structureOf } from './structure';
import {
  allCommands,
  type Branch,
  type Command,
  type Expression,
  type Format,
  FormatError,
  isLoop,
  isRead,
  type Loop,
  namesIn,
  type NumberRead,
  type Read,
  type Variable,
} from './syntax';
import { type Frame, type InputToken, validateInput } from './validate';
import { fractionOf, type Index, isInteger, Store, type Value } from './values';

export const MAX_INPUT_CHARACTERS = 20_000_000;
/** The most turns that loops inside one another may come to. */
const MAX_TURNS = 2_000_000;
const MAX_STEPS = 6_000_000;
const MAX_DECIMALS = 60;
const MAX_PROPOSALS = 40;
/** A turn of an innermost loop is tried again if it comes to a dead end, such as an empty range. */
const MAX_RETRIES = 20;
/** How far a WHILE that a value ends may run past the turns that were wanted. */
const MAX_OVERRUN = 30;

/** All that is known when a value is to be chosen. */
export interface ValueRequest {
  readonly read: Read;
  readonly facts: ReadFacts;
  /** The bounds of a number, in units of its last decimal; or of a word's length. */
  readonly least: bigint;
  readonly most: bigint;
  readonly decimals: number;
  readonly pattern?: Pattern;
  /** How many proposals have been refused. */
  readonly refused: number;
  readonly turn: Turn;
  /** What the input that is being written again had here. */
  readonly recorded?: InputToken;
}

/** Where the innermost loop has got to. */
export interface Turn {
  readonly index: number;
  /** How many turns it will have, or is meant to. */
  readonly count: number;
  /** How many turns the loops around it come to, its own included. */
  readonly product: number;
  readonly isRetry?: boolean;
}

export interface Chooser {
  /** A text is taken as it is written. A number is in units of its last decimal. */
  value(request: ValueRequest): string | bigint;
  decimals(read: Read, least: number, most: number): number;
  /** Asked where the text ahead decides: how often a WHILE turns, and which way an IF goes. */
  turns(loop: Loop, outer: Turn): number;
  branch(): boolean;
}

/** The choices so far cannot lead to a valid input. */
export class DeadEnd {
  constructor(
    readonly command: Span,
    readonly isTooLarge = false,
    /** What the format could not work out from these choices, such as a division by zero. */
    readonly error?: FormatError,
  ) {}
}

/** What is `recorded` is offered to the chooser again. The result is valid, or a `DeadEnd`. */
export function writeInput(format: Format, chooser: Chooser, recorded?: Frame): string | DeadEnd {
  try {
    const input = new Writer(format, chooser, recorded).write();
    // Two values side by side may read as one, and the text ahead may not be as was assumed.
    const error = validateInput(format, input);
    return error ? new DeadEnd(error.command ?? format.commands.at(-1)!) : input;
  } catch (thrown) {
    if (thrown instanceof DeadEnd) return thrown;
    if (thrown instanceof FormatError) return new DeadEnd(thrown.span, false, thrown);
    throw thrown;
  }
}

type Range = Pick<ValueRequest, 'least' | 'most' | 'decimals' | 'pattern'>;

class Writer extends Interpreter {
  private readonly structure = structureOf(this.format);
  private readonly pieces: string[] = [];
  private length = 0;
  private place: Turn = { index: 0, count: 1, product: 1 };
  private isAssumedAhead = false;
  /** How to take back the present turn, in an innermost loop. */
  private undo: [Store, Index, Value | undefined][] | undefined;
  /** For each UNIQUE: the index at which each tuple was put. */
  private readonly tuples = new Map<readonly string[], Map<unknown, Index>>();

  constructor(
    format: Format,
    private readonly chooser: Chooser,
    private frame: Frame | undefined,
  ) {
    super(format, MAX_STEPS);
  }

  write(): string {
    this.run();
    return this.pieces.join('');
  }

  protected text(command: Command, text: string): void {
    this.pieces.push(text);
    if ((this.length += text.length) > MAX_INPUT_CHARACTERS) throw new DeadEnd(command, true);
  }

  protected value(read: Read): Value {
    const facts = this.structure.reads.get(read)!;
    const recorded = this.frame?.[read.slot] as InputToken | undefined;
    const range =
      read.kind === 'real' ? this.realRangeOf(read, facts, recorded) : this.rangeOf(read, facts, 0);
    if (read.kind === 'word' && range.least > MAX_INPUT_CHARACTERS) throw new DeadEnd(read, true);
    for (let refused = 0; refused < MAX_PROPOSALS && range.least <= range.most; refused++) {
      const { least, most, decimals, pattern } = range;
      const proposal = this.chooser.value({
        read,
        facts,
        least,
        most,
        decimals,
        pattern,
        refused,
        turn: this.place,
        recorded,
      });
      const text = typeof proposal === 'string' ? proposal : numberText(read, proposal, decimals);
      const value = this.scan(read, text, 0);
      if (
        value === undefined ||
        this.scanEnd < text.length ||
        !this.isInBounds(read, value) ||
        !this.fits(read, facts, value)
      )
        continue;
      this.text(read, text);
      return value;
    }
    throw new DeadEnd(read);
  }

  protected end(): void {}

  protected isAhead(): boolean {
    return this.isAssumedAhead;
  }

  protected failAssertion(command: Command): never {
    throw new DeadEnd(command);
  }

  protected override chooses(branch: Branch): boolean {
    const recorded = this.frame?.[branch.slot] as boolean | undefined;
    return this.steer(branch.test, () => recorded ?? this.chooser.branch());
  }

  protected override assign(target: Variable, value: Value): void {
    const [store, index] = [this.storeFor(target.name), this.indexIn(target)];
    this.undo?.push([store, index, store.get(index)]);
    store.set(index, value);
  }

  protected loop(loop: Loop, fixed: number | undefined): number {
    const { frame, place } = this;
    const frames = frame?.[loop.slot] as Frame[] | undefined;
    const count = fixed ?? frames?.length ?? this.chooser.turns(loop, place);
    const product = place.product * Math.max(1, count);
    if (product > MAX_TURNS) throw new DeadEnd(loop, true);
    const isInnermost = !allCommands(loop.body).some(isLoop);
    // A WHILE that its own counter ends, rather than a value, runs for as long as it likes.
    const isEndedByValue =
      fixed === undefined &&
      allCommands(loop.body).some(
        (inner) => isRead(inner) && namesIn(loop.control).includes(inner.target?.name ?? ''),
      );
    let index = 0;
    for (; ; index++) {
      this.count(loop, index);
      if (fixed === undefined ? !this.steer(loop.control, () => index < count) : index === fixed)
        break;
      if (index > MAX_TURNS || (isEndedByValue && index > count + MAX_OVERRUN))
        throw new DeadEnd(loop, index > MAX_TURNS);
      this.frame = frames?.[index];
      this.place = { index, count: isEndedByValue || index < count ? count : index + 1, product };
      if (isInnermost) this.turnWithRetries(loop, index);
      else this.turn(loop, index);
    }
    [this.frame, this.place] = [frame, place];
    return index;
  }

  private turnWithRetries(loop: Loop, index: number): void {
    const { length, pieces } = this;
    const mark = pieces.length;
    for (let retries = 0; ; retries++) {
      this.undo = [];
      try {
        return this.turn(loop, index);
      } catch (thrown) {
        if (!(thrown instanceof DeadEnd) || thrown.isTooLarge || retries === MAX_RETRIES)
          throw thrown;
        for (const [store, at, value] of this.undo.reverse()) store.set(at, value);
        [this.length, pieces.length] = [length, mark];
        this.place = { ...this.place, isRetry: true };
      } finally {
        this.undo = undefined;
      }
    }
  }

  /** Where a test looks at the text ahead, which is still to be written, it comes out as is wanted. */
  private steer(test: Expression, wanted: () => boolean): boolean {
    const [without, assumed] = [false, true].map((isAhead) => {
      this.isAssumedAhead = isAhead;
      return this.holds(test);
    });
    return without === assumed ? without : wanted();
  }

  /** With more decimals than were chosen, if the range is too narrow to hold a number with so few. */
  private realRangeOf(read: NumberRead, facts: ReadFacts, recorded?: InputToken): Range {
    const [fewest, most] = this.decimalsOf(read) ?? [0, MAX_DECIMALS];
    const chosen = recorded
      ? (/\.(\d+)/.exec(recorded.text)?.[1].length ?? 0)
      : this.chooser.decimals(read, fewest, most);
    for (let decimals = chosen; ; decimals++) {
      const range = this.rangeOf(read, facts, decimals);
      if (range.least <= range.most || decimals >= most) return range;
    }
  }

  /** The read's own bounds, narrowed by the assertions that compare it with something known. */
  private rangeOf(read: Read, { constraints }: ReadFacts, decimals: number): Range {
    const pattern = read.kind === 'word' ? this.patternOf(read) : undefined;
    const units = (value: Value, rounding: 'ceil' | 'floor'): bigint => {
      if (decimals === 0 && isInteger(value)) return BigInt(value);
      const scaled = fractionOf(value).mul(10n ** BigInt(decimals));
      const { s, n } = scaled[rounding]();
      return s * n;
    };
    let [least, most] =
      read.kind === 'word'
        ? pattern!.lengths.map((length, side) =>
            BigInt(Math.min(length, MAX_INPUT_CHARACTERS + 1 - side)),
          )
        : [units(this.evaluate(read.least), 'ceil'), units(this.evaluate(read.most), 'floor')];
    for (const bound of constraints) {
      if (
        !('other' in bound) ||
        bound.isOfLength !== (read.kind === 'word') ||
        !bound.guards.every((guard) => this.holds(guard))
      )
        continue;
      const { operator } = bound;
      const other = this.evaluate(bound.other);
      const above = operator === '>' ? units(other, 'floor') + 1n : units(other, 'ceil');
      const below = operator === '<' ? units(other, 'ceil') - 1n : units(other, 'floor');
      if (/^[>=]/.test(operator) && above > least) least = above;
      if (/^[<=]/.test(operator) && below < most) most = below;
    }
    return { least, most, decimals, pattern };
  }

  private fits({ target }: Read, { constraints, uniques }: ReadFacts, value: Value): boolean {
    if (!target || constraints.length + uniques.length === 0) return true;
    const [store, index] = [this.storeFor(target.name), this.indexIn(target)];
    const before = store.get(index);
    store.set(index, value);
    const fits =
      constraints.every(
        ({ guards, test }) => !guards.every((guard) => this.holds(guard)) || this.holds(test),
      ) && uniques.every((names) => this.claim(names, index));
    store.set(index, before);
    return fits;
  }

  /** A tuple that has since been overwritten, unset or taken back is free again. */
  private claim(names: readonly string[], index: Index): boolean {
    const tuples = this.tuples.get(names) ?? new Map<unknown, Index>();
    this.tuples.set(names, tuples);
    const tuple = this.tupleAt(names, index);
    const holder = tuples.get(tuple);
    if (
      tuple !== undefined &&
      holder !== undefined &&
      holder !== index &&
      this.tupleAt(names, holder) === tuple
    )
      return false;
    tuples.set(tuple, index);
    return true;
  }
}

/** From units of the last decimal. */
function numberText(read: Read, units: bigint, decimals: number): string {
  if (read.kind !== 'real') return String(units);
  const digits = String(units < 0n ? -units : units).padStart(decimals + 1, '0');
  const text = `${units < 0n ? '-' : ''}${decimals > 0 ? `${digits.slice(0, -decimals)}.${digits.slice(-decimals)}` : digits}`;
  return read.notation === 'SCIENTIFIC'
    ? Number(text).toExponential(read.decimals && Math.min(100, decimals))
    : text;
}

export function clamp(
  value: bigint,
  { least, most }: Pick<ValueRequest, 'least' | 'most'>,
): bigint {
  return value < least ? least : value > most ? most : value;
}

/** The values of a range by their distance from zero: 0, 1, -1, 2 and so on. */
export function nthSimplest(rank: number, range: Pick<ValueRequest, 'least' | 'most'>): bigint {
  const [origin, step] = [clamp(0n, range), BigInt(rank)];
  if (origin === range.least) return clamp(origin + step, range);
  if (origin === range.most) return clamp(origin - step, range);
  return clamp(rank % 2 ? (step + 1n) / 2n : -step / 2n, range);
}
