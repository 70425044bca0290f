// Runs a format to write an input. A `Chooser` proposes each value, and this keeps to what must hold of it.
import type { Span } from '../base/text/span';
import type { Chooser, Turn, ValueRequest } from './chooser';
import { firstOf, type Graph, type Structure } from './collections';
import { edgeRange, mendedList, mendedOnce } from './construct';
import { type Column, Interpreter } from './interpreter';
import type { ReadFacts } from './facts';
import { ORDERS } from './structures';
import {
  type Branch,
  type Command,
  type Expression,
  type Format,
  FormatError,
  type Loop,
  namesIn,
  type NumberRead,
  type Read,
  type Variable,
} from './syntax';
import { type TurnRecord, type InputToken, validateInput } from './validate';
import {
  fractionOf,
  type Index,
  integerOf,
  isInteger,
  SCALAR,
  VariableValues,
  type Value,
} from './values';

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
export function writeInput(
  format: Format,
  chooser: Chooser,
  recorded?: TurnRecord,
): string | DeadEnd {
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
  private readonly pieces: string[] = [];
  private length = 0;
  private place: Turn = { index: 0, count: 1, product: 1 };
  private isAssumedAhead = false;
  /** How to take back the present turn, in an innermost loop. */
  private undo: [VariableValues, Index, Value | undefined][] | undefined;
  /** For each UNIQUE: the index at which each tuple was put. */
  private readonly tuples = new Map<readonly string[], Map<unknown, Index>>();
  /** The vertices of the graph that is being written, by turn. */
  private readonly planned = new Map<Read, readonly number[]>();
  /** For each `distinct` that cannot be mended afterwards, the rows so far. */
  private readonly rows = new Map<Structure, Set<string>>();
  /** The range in which each read with a structure last chose. */
  private readonly ranges = new Map<Read, Range>();

  constructor(
    format: Format,
    private readonly chooser: Chooser,
    private frame: TurnRecord | undefined,
  ) {
    super(format, MAX_STEPS);
  }

  write(): string {
    this.run();
    return this.pieces.join('');
  }

  protected get position(): number {
    return this.pieces.length;
  }

  protected complete(structure: Structure, [{ places }]: readonly Column[]): void {
    const { word, reads, characters, vertices } = structure;
    this.rows.delete(structure);
    const range = this.ranges.get(reads[0]);
    if (vertices || !range || isMetByRefusing(structure)) return;
    let texts = places.map((at) => this.pieces[at]);
    if (characters) {
      const others = range.pattern!.alphabet.filter((each) => !characters.includes(each));
      texts = mendedOnce(texts, characters, others[0] ?? '', (count) => this.chooser.choose(count));
    } else if (reads[0].kind === 'integer') {
      const least = word === 'permutation' ? BigInt(firstOf(reads[0])) : range.least;
      texts = mendedList(word, texts.map(BigInt), { ...range, least }).map(String);
    } else {
      const isWord = reads[0].kind === 'word';
      texts.sort(isWord ? undefined : (a, b) => Number(a) - Number(b));
      if (ORDERS[word]!.sign < 0) texts.reverse();
    }
    places.forEach((at, row) => (this.pieces[at] = texts[row]));
  }

  protected text(command: Command, text: string): void {
    this.pieces.push(text);
    if ((this.length += text.length) > MAX_INPUT_CHARACTERS) throw new DeadEnd(command, true);
  }

  protected value(read: Read): Value {
    const facts = this.shape.reads.get(read)!;
    const recorded = this.frame?.[read.slot] as InputToken | undefined;
    const range =
      read.kind === 'real' ? this.realRangeOf(read, facts, recorded) : this.rangeOf(read, facts, 0);
    if (read.kind === 'word' && range.least > MAX_INPUT_CHARACTERS) throw new DeadEnd(read, true);
    const isStructured = this.columns.size > 0 && this.columns.has(read);
    if (isStructured) this.ranges.set(read, range);
    const planned = this.planned.size > 0 ? this.planned.get(read)?.[this.place.index] : undefined;
    for (let refused = 0; refused < MAX_PROPOSALS && range.least <= range.most; refused++) {
      const { least, most, decimals, pattern } = range;
      const turn = this.place;
      const proposal =
        planned !== undefined && refused === 0 && !turn.isRetry
          ? BigInt(planned)
          : this.chooser.value({
              read,
              facts,
              least,
              most,
              decimals,
              pattern,
              refused,
              turn,
              recorded,
            });
      const number =
        typeof proposal === 'bigint' ? nearestMultiple(proposal, facts, range) : undefined;
      const text = number === undefined ? (proposal as string) : numberText(read, number, decimals);
      // Most values are whole numbers, which need not be read back from their text.
      const isWhole = number !== undefined && read.kind === 'integer';
      if (isWhole && (number < least || number > most)) continue;
      const value = isWhole ? integerOf(number) : this.readBack(read, text);
      if (value === undefined) continue;
      if (!this.fits(read, facts, value) || (isStructured && this.repeatsRow(read, text))) continue;
      this.text(read, text);
      return value;
    }
    throw new DeadEnd(read);
  }

  /** Undefined if the read would not take this text. */
  private readBack(read: Read, text: string): Value | undefined {
    const value = this.scan(read, text, 0);
    const isTaken =
      value !== undefined && this.scanEnd === text.length && this.isInBounds(read, value);
    return isTaken ? value : undefined;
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
    const store = this.storeFor(target.name);
    const index = this.indexIn(target);
    this.undo?.push([store, index, store.get(index)]);
    store.set(index, value);
  }

  protected loop(loop: Loop, fixed: number | undefined): number {
    const { frame, place } = this;
    const frames = frame?.[loop.slot] as TurnRecord[] | undefined;
    const count = fixed ?? frames?.length ?? this.chooser.turns(loop, place);
    const product = place.product * Math.max(1, count);
    if (product > MAX_TURNS) throw new DeadEnd(loop, true);
    const { isInnermost, isEndedByValue } = this.shape.loops.get(loop)!;
    for (const graph of this.shape.collections)
      if (graph.loop === loop && graph.kind === 'graph') this.plan(graph, count, frames);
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
    this.frame = frame;
    this.place = place;
    return index;
  }

  private plan(graph: Graph, count: number, frames: readonly TurnRecord[] | undefined): void {
    const { from, to, first, isOrdered } = graph;
    const vertices = this.verticesOf(graph) ?? (to ? 0 : count + 1);
    const edges =
      vertices > 0 && vertices <= MAX_TURNS
        ? this.chooser.graph({ graph, vertices, edges: count }, frames?.length === count)
        : undefined;
    const rows = (edges ?? []).map(([a, b]) => (isOrdered && a > b ? [b, a] : [a, b]));
    this.planned.set(
      from,
      rows.map(([vertex]) => vertex + first),
    );
    if (to)
      this.planned.set(
        to,
        rows.map(([, vertex]) => vertex + first),
      );
  }

  /** Undefined if it rests on a variable that has no value yet. */
  private verticesOf({ vertices, to, first }: Graph): number | undefined {
    const given = vertices ?? to?.most;
    if (!given || !namesIn(given).every((name) => this.storeFor(name).get(SCALAR) !== undefined))
      return undefined;
    return Number(this.integer(given)) + (vertices ? 0 : 1 - first);
  }

  private repeatsRow(read: Read, text: string): boolean {
    return this.shape.structures.some((structure) => {
      if (structure.reads.at(-1) !== read || !isMetByRefusing(structure)) return false;
      const rows = this.rows.get(structure) ?? new Set<string>();
      this.rows.set(structure, rows);
      const others = structure.reads
        .slice(0, -1)
        .map((each) => this.columns.get(each)!.values.at(-1));
      return rows.size === rows.add([...others, text].join(' ')).size;
    });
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
        this.length = length;
        pieces.length = mark;
        for (const { values, places } of this.columns.values())
          while (places.at(-1)! >= mark) values.length = --places.length;
        this.place = { ...this.place, isRetry: true };
      } finally {
        this.undo = undefined;
      }
    }
  }

  /** A test that looks ahead has no text to look at yet. If its result depends on that text, `wanted` decides. */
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
  private rangeOf(read: Read, { constraints, role }: ReadFacts, decimals: number): Range {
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
    const [fewest, mostEdges] = (role === 'count' && this.edgesCountedBy(read)) || [];
    if (fewest !== undefined && fewest > least) least = BigInt(fewest);
    if (mostEdges !== undefined && mostEdges < most) most = BigInt(mostEdges);
    return { least, most, decimals, pattern };
  }

  /** How many edges a graph's structures allow, if this read is their number. */
  private edgesCountedBy({ target }: Read): [number, number] | undefined {
    for (const graph of this.shape.collections) {
      const { control } = graph.loop;
      if (graph.kind !== 'graph' || !graph.vertices || control.kind !== 'variable') continue;
      if (control.name !== target?.name || namesIn(graph.vertices).includes(control.name)) continue;
      const vertices = this.verticesOf(graph);
      if (vertices !== undefined) return edgeRange(graph, vertices);
    }
    return undefined;
  }

  private fits({ target }: Read, { constraints, uniques }: ReadFacts, value: Value): boolean {
    if (!target || constraints.length + uniques.length === 0) return true;
    const store = this.storeFor(target.name);
    const index = this.indexIn(target);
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

/** Whether repeats must be refused as they are chosen. Only single integers can be made distinct afterwards. */
function isMetByRefusing({ word, reads }: Structure): boolean {
  return word === 'distinct' && (reads.length > 1 || reads[0].kind !== 'integer');
}

function nearestMultiple(value: bigint, { multipleOf }: ReadFacts, { least, most }: Range): bigint {
  if (!multipleOf) return value;
  const multiple = value - (value % multipleOf);
  if (multiple < least) return multiple + multipleOf;
  return multiple > most ? multiple - multipleOf : multiple;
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
