// Holds an input to a format, and can record what each of its values is.
import type { Span } from '../base/text/span';
import { counted, grouped, listed, quoted, shortened } from '../base/text/words';
import { firstOf, type Graph, type Structure } from './collections';
import { type Column, Interpreter, labelOf } from './interpreter';
import { type Breach, breachOfGraph, breachOfList, breachOfOnce, type Edge } from './structures';
import {
  type Branch,
  type Command,
  type Expression,
  type Format,
  type Loop,
  type NumberRead,
  partsOf,
  type Read,
  writtenAs,
} from './syntax';
import { compare, shown, type Value } from './values';

/** Loop turns that a format may take besides a few for each character of the input. */
const SPARE_STEPS = 10_000_000;
const STEPS_A_CHARACTER = 10;

/** Where an input breaks its format. The span is in the input. */
export interface InputError extends Span {
  readonly message: string;
  /** The command of the format that it breaks, unless the input goes on past the format's end. */
  readonly command?: Command;
  /** The structure that it lacks. */
  readonly structure?: Structure;
  /** Something else stands here than the format expects, as against a value that breaks a bound or an assertion. */
  readonly isOfShape?: boolean;
}

/** One value of an input. */
export interface InputToken extends Span {
  readonly read: Read;
  /** "n" or "a[3]"; empty if the format gives it no name. */
  readonly label: string;
  readonly value: Value;
  text: string;
  /** Of a number. */
  readonly bounds?: readonly [least: Value, most: Value];
  /** The turn of each loop around it, the outermost first, from 0. */
  readonly turns: readonly number[];
  /** For a count or a limit: the loops that it counts, and the values that it is the upper bound of. */
  readonly counts: TurnRecord[][];
  readonly limits: InputToken[];
}

/** What one turn of a loop, or the whole format, has read: by the slot of each command. */
export type TurnRecord = (InputToken | TurnRecord[] | boolean | undefined)[];

/** An input as the choices that a format leaves open. Making the same choices again gives the same text. */
export interface Recording {
  readonly root: TurnRecord;
  readonly tokens: readonly InputToken[];
  /** The turns of each WHILE, which no value counts. */
  readonly openLoops: readonly TurnRecord[][];
  /** Where each case lies, if the format has cases. */
  readonly cases: readonly Span[];
}

/** The first error. It throws a `FormatError` if the format itself is at fault. */
export function validateInput(format: Format, input: string): InputError | undefined {
  return new Reader(format, input).read();
}

/** If the input has an error, the recording holds what comes before it. */
export function recordInput(
  format: Format,
  input: string,
): Recording & { readonly error?: InputError } {
  const recorder = new Recorder(format, input);
  const error = recorder.read();
  const { root, tokens, openLoops, cases } = recorder;
  return { root, tokens, openLoops, cases, error };
}

/** For each offset in a tidied text, the offset in the text as it was saved. They differ only in blank space. */
export function placesIn(text: string, tidy: string): Int32Array {
  const places = new Int32Array(tidy.length + 1);
  const isBlank = (character = ''): boolean => /\s/.test(character);
  let place = 0;
  for (let at = 0; at < tidy.length; at++) {
    const isSame = tidy[at] === text[place];
    if (!isSame && !isBlank(tidy[at])) while (isBlank(text[place])) place++;
    places[at] = !isSame && isBlank(tidy[at]) && !isBlank(text[place]) ? place : place++;
  }
  places[tidy.length] = place;
  return places;
}

/** A span of a tidied text, in the text as it was saved. */
export function spanIn(places: Int32Array, { start, end }: Span): Span {
  return { start: places[start], end: end > start ? places[end - 1] + 1 : places[start] };
}

/** Mends the line ends, byte-order mark and stray blanks that only strict validation would reject. */
export function tidied(text: string, format?: Format): string {
  const lines = text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  const ended = lines === '' || lines.endsWith('\n') ? lines : `${lines}\n`;
  if (!format || !validateInput(format, ended)) return ended;
  const spaced = ended.replace(/[ \t\u00a0]+/g, ' ').replace(/^ | $/gm, '');
  const forms = [
    spaced,
    spaced.trim() && spaced,
    `${spaced.trim()}\n`,
    `${spaced.trim().replace(/\n+/g, '\n')}\n`,
  ];
  // If none is valid, the one that is read furthest shows the real error.
  const reach = (form: string): number => {
    const error = validateInput(format, form);
    return error ? form.slice(0, error.start).replace(/\s/g, '').length : Infinity;
  };
  const distinct = [...new Set([ended, ...forms])];
  const reaches = distinct.map(reach);
  return distinct[reaches.indexOf(Math.max(...reaches))];
}

class Stop {
  constructor(readonly error: InputError) {}
}

class Reader extends Interpreter {
  protected at = 0;
  private lastValueAt = 0;

  constructor(
    format: Format,
    protected readonly input: string,
  ) {
    super(format, SPARE_STEPS + STEPS_A_CHARACTER * input.length);
  }

  read(): InputError | undefined {
    try {
      this.run();
      return this.format.exceptions.includes(this.input)
        ? { start: 0, end: 0, message: 'The format rules out this very input.' }
        : undefined;
    } catch (thrown) {
      if (thrown instanceof Stop) return thrown.error;
      throw thrown;
    }
  }

  protected get position(): number {
    return this.at;
  }

  protected complete(structure: Structure, columns: readonly Column[]): void {
    const values = columns.map((column) => column.values);
    const breach = this.breachOf(structure, values);
    if (!breach) return;
    const start = columns[0].places[breach.row ?? 0] ?? this.lastValueAt;
    const message = `The input breaks the rule ${writtenAs(this.format, structure)}: ${breach.reason}.`;
    throw new Stop({ start, end: this.wordEnd(start), message, structure });
  }

  private breachOf(structure: Structure, values: readonly Value[][]): Breach | undefined {
    const { word, reads, scope, vertices, characters } = structure;
    if (characters) return breachOfOnce(values[0], characters);
    if (values.some(({ length }) => length !== values[0].length))
      return { reason: 'a row lacks one of the values' };
    const first = firstOf(reads[0]);
    if (!vertices) return breachOfList(word, values, first);
    const { isDirected } = this.shape.collections.find(({ loop }) => loop === scope) as Graph;
    const edges = values[0].map((from, row): Edge => [
      Number(from) - first,
      values.length > 1 ? Number(values[1][row]) - first : row + 1,
    ]);
    return breachOfGraph(word, { size: Number(this.integer(vertices)), first, isDirected, edges });
  }

  protected text(command: Command, text: string): void {
    const isThere =
      text.length === 1 ? this.input[this.at] === text : this.input.startsWith(text, this.at);
    if (!isThere)
      this.expected(command, { ' ': 'a space', '\n': 'the end of the line' }[text] ?? quoted(text));
    this.at += text.length;
  }

  protected value(read: Read): Value {
    const value = this.scan(read, this.input, this.at);
    if (value === undefined) return this.expected(read, this.described(read));
    if (read.kind !== 'word' && !this.isInBounds(read, value)) {
      const message = `${this.labelFor(read) || 'This number'} is ${shown(value)}, but must be ${rangeInWords(this.boundsOf(read))}.`;
      throw new Stop({ start: this.at, end: this.scanEnd, message, command: read });
    }
    this.lastValueAt = this.at;
    this.at = this.scanEnd;
    return value;
  }

  protected end(command?: Command): void {
    if (this.at < this.input.length) this.expected(command, 'the end of the input');
  }

  protected isAhead(characters?: string): boolean {
    const next = this.input.charAt(this.at);
    return characters === undefined ? next === '' : next !== '' && characters.includes(next);
  }

  protected loop(loop: Loop, count: number | undefined): number {
    for (let index = 0; ; index++) {
      this.count(loop, index);
      if (count === undefined ? !this.holds(loop.control) : index === count) return index;
      this.turn(loop, index);
    }
  }

  protected failAssertion(command: Command, test: Expression): never {
    const { format, repeated, lastValueAt: start } = this;
    const rule = `the rule ${writtenAs(format, test)}`;
    const unique = partsOf(test).find((part) => part.kind === 'unique');
    const facts =
      unique && repeated
        ? [
            repeated
              .map((index) =>
                listed(
                  unique.names.map((name) => labelOf(name, index)),
                  'and',
                ),
              )
              .join(unique.names.length > 1 ? ' are the same as ' : ' is the same as '),
          ]
        : [...new Set(partsOf(test).flatMap((part) => this.factAbout(part) ?? []))];
    const message = `The input breaks ${rule}${facts.length > 0 ? `: ${listed(facts, 'and')}` : ''}.`;
    throw new Stop({ start, end: this.wordEnd(start), message, command });
  }

  protected labelFor({ target }: Read): string {
    return target ? labelOf(target.name, this.indexIn(target)) : '';
  }

  protected boundsOf({ least, most }: NumberRead): [Value, Value] {
    return [this.evaluate(least), this.evaluate(most)];
  }

  private factAbout(part: Expression): string | undefined {
    try {
      if (part.kind === 'variable')
        return `${labelOf(part.name, this.indexIn(part))} is ${shown(this.evaluate(part))}`;
      return part.kind === 'length' ? `the length is ${shown(this.evaluate(part))}` : undefined;
    } catch {
      // The test short-circuited before this part, which cannot be evaluated.
      return undefined;
    }
  }

  private described(read: Read): string {
    const label = this.labelFor(read);
    const named = (what: string): string => (label ? `${label}, ${what}` : what);
    if (read.kind === 'word')
      return named(
        `a text like ${shortened(this.patternOf(read).source.replaceAll('\n', '\\n'), 60)}`,
      );
    const range = rangeInWords(this.boundsOf(read));
    if (read.kind === 'integer') return named(`a whole number ${range}`);
    const [least, most] = this.decimalsOf(read) ?? [];
    const decimals =
      most === undefined
        ? ''
        : ` with ${least === most ? '' : `${least} to `}${counted(most, 'decimal')}`;
    return named(
      `a number ${range}${decimals}${{ FIXED: ' and no exponent', SCIENTIFIC: ' and an exponent', any: '' }[read.notation ?? 'any']}`,
    );
  }

  private expected(command: Command | undefined, what: string): never {
    const { input, at } = this;
    const end = this.wordEnd(at);
    const isLineStart = at === 0 || input[at - 1] === '\n';
    const found =
      {
        '': 'the input ends',
        '\n': isLineStart ? 'the line is empty' : 'the line ends',
        '\r': 'found a Windows line end (CR)',
        ' ':
          /^ +\S/.test(input.slice(at, at + 99)) && !isLineStart && input[at - 1] !== ' '
            ? 'the line goes on'
            : 'found a space',
        '\t': 'found a tab',
        '\ufeff': 'found a byte-order mark',
      }[input.charAt(at)] ?? `found ${quoted(input.slice(at, end))}`;
    throw new Stop({
      start: at,
      end,
      message: `Expected ${what}, but ${found}.`,
      command,
      isOfShape: true,
    });
  }

  private wordEnd(start: number): number {
    return start + (/^\S+/.exec(this.input.slice(start, start + 1000))?.[0].length ?? 0);
  }
}

class Recorder extends Reader {
  readonly root: TurnRecord = [];
  readonly tokens: InputToken[] = [];
  readonly openLoops: TurnRecord[][] = [];
  readonly cases: Span[] = [];
  private readonly latest = new Map<string, InputToken>();
  private frame = this.root;
  private frames: TurnRecord[] = [];
  private turns: readonly number[] = [];

  protected override value(read: Read): Value {
    const start = this.at;
    const value = super.value(read);
    const { at: end, turns } = this;
    const bounds = read.kind === 'word' ? undefined : this.boundsOf(read);
    const token = {
      read,
      start,
      end,
      value,
      bounds,
      turns,
      label: this.labelFor(read),
      text: this.input.slice(start, end),
      counts: [],
      limits: [],
    };
    for (const name of this.shape.reads.get(read)!.boundedBy)
      this.latest.get(name)?.limits.push(token);
    if (read.target) this.latest.set(read.target.name, token);
    this.tokens.push((this.frame[read.slot] = token));
    return value;
  }

  protected override chooses(branch: Branch): boolean {
    return (this.frame[branch.slot] = super.chooses(branch));
  }

  protected override loop(loop: Loop, count: number | undefined): number {
    const { frame, frames, turns } = this;
    frame[loop.slot] = this.frames = [];
    if (count === undefined) this.openLoops.push(this.frames);
    for (const name of this.shape.loops.get(loop)!.countedBy)
      this.latest.get(name)?.counts.push(this.frames);
    this.turns = [...turns, 0];
    const made = super.loop(loop, count);
    this.frame = frame;
    this.frames = frames;
    this.turns = turns;
    return made;
  }

  protected override turn(loop: Loop, index: number): void {
    const start = this.at;
    this.frames.push((this.frame = []));
    this.turns = this.turns.with(-1, index);
    super.turn(loop, index);
    if (loop === this.shape.cases?.loop) this.cases.push({ start, end: this.at });
  }
}

/** "from 1 to 100". */
export function rangeInWords([least, most]: readonly [Value, Value]): string {
  const written = (value: Value): string =>
    typeof value === 'number' && Math.abs(value) >= 10_000 ? grouped(value) : shown(value);
  return compare(least, most) === 0
    ? `exactly ${written(least)}`
    : `from ${written(least)} to ${written(most)}`;
}
