// Runs the commands of a format. Validating, generating and shrinking differ only in where values come from.
import type { Span } from '../base/text/span';
import { grouped } from '../base/text/words';
import type { Structure } from './collections';
import { Pattern } from './pattern';
import { type Shape, shapeOf } from './shape';
import {
  type Branch,
  type Command,
  type Expression,
  type Format,
  FormatError,
  type Loop,
  type NumberRead,
  type Read,
  type Variable,
  type WordRead,
} from './syntax';
import {
  calculate,
  compare,
  type Index,
  indexOf,
  type Integer,
  integerOf,
  isInteger,
  keyOf,
  realOf,
  SCALAR,
  shown,
  VariableValues,
  type Value,
  ValueError,
} from './values';

const MAX_COUNT = 2 ** 32 - 1;
const COMPARISONS: Record<string, (order: number) => boolean> = {
  '<': (order) => order < 0,
  '>': (order) => order > 0,
  '<=': (order) => order <= 0,
  '>=': (order) => order >= 0,
  '==': (order) => order === 0,
  '!=': (order) => order !== 0,
};
const REAL = /(-?(?:0(?!\d)|[1-9]\d*))(?:\.(\d+))?([eE][+-]?(?:0(?!\d)|[1-9]\d*))?/y;
const FIXED = /(-?(?:0(?!\d)|[1-9]\d*))(?:\.(\d+))?/y;
const [MINUS, ZERO, NINE] = [...'-09'].map((character) => character.charCodeAt(0));
const SAFE_DIGITS = 15;

/** Compiling a pattern takes far longer than running a tiny input. */
const patterns = new WeakMap<Format, Map<string, Pattern>>();

/** The values that one read has had since its structures were last checked, and where each is. */
export interface Column {
  readonly values: Value[];
  readonly places: number[];
}

export abstract class Interpreter {
  protected readonly shape: Shape;
  /** Only for the reads that have a structure. */
  protected readonly columns = new Map<Read, Column>();
  /** Where the text of the value that `scan` last saw ends. */
  protected scanEnd = 0;
  /** The values that last made a UNIQUE false. */
  protected repeated: [Index, Index] | undefined;
  private readonly stores = new Map<string, VariableValues>();
  /** For each UNIQUE, the tuples that it has seen, so that one in a loop looks only at new ones. */
  private readonly uniques = new Map<Span, { revision: string; seen: Set<number | string> }>();
  private lastPattern: Pattern | undefined;
  private current: Span = { start: 0, end: 0 };

  /** @param stepsLeft Stops a loop that never ends, or that does far more than read its input. */
  constructor(
    protected readonly format: Format,
    private stepsLeft: number,
  ) {
    this.shape = shapeOf(format);
    for (const { reads } of this.shape.structures)
      for (const read of reads) this.columns.set(read, { values: [], places: [] });
  }

  /** Where the next value will be. */
  protected abstract get position(): number;
  /** Called once all of a structure's values are in `columns`. */
  protected abstract complete(structure: Structure, columns: readonly Column[]): void;
  protected abstract text(command: Command, text: string): void;
  protected abstract value(read: Read): Value;
  protected abstract end(command?: Command): void;
  /** Answers MATCH with its characters, and ISEOF with none. */
  protected abstract isAhead(characters?: string): boolean;
  protected abstract failAssertion(command: Command, test: Expression): never;
  /** Runs a loop by calling `turn`. A WHILE has no count. */
  protected abstract loop(loop: Loop, count: number | undefined): number;

  protected run(): void {
    try {
      this.block(this.format.commands);
      this.end();
    } catch (error) {
      throw error instanceof ValueError ? new FormatError(error.message, this.current) : error;
    }
  }

  protected chooses(branch: Branch): boolean {
    return this.holds(branch.test);
  }

  /** Call it before each turn of a loop, and before its condition is tested. */
  protected count({ counter }: Loop, index: number): void {
    if (counter) this.assign(counter, index);
  }

  protected turn(loop: Loop, index: number): void {
    this.spend(1, loop);
    if (index > 0 && loop.separator) this.execute(loop.separator);
    this.block(loop.body);
  }

  protected holds(test: Expression): boolean {
    switch (test.kind) {
      case 'not':
        return !this.holds(test.operand);
      case 'logic':
        return test.operator === '&&'
          ? this.holds(test.left) && this.holds(test.right)
          : this.holds(test.left) || this.holds(test.right);
      case 'compare':
        return COMPARISONS[test.operator](
          compare(this.evaluate(test.left), this.evaluate(test.right)),
        );
      case 'eof':
        return this.isAhead();
      case 'match':
        return this.isAhead(this.textOf(test.operand));
      case 'among':
        return this.storeOf(test.names[0]).includes(this.evaluate(test.operand));
      case 'unique':
        return this.isUnique(test, test.names);
      default:
        throw new Error(`The grammar let ${test.kind} stand for a test.`);
    }
  }

  protected evaluate(expression: Expression): Value {
    if (expression.kind === 'constant') return expression.value;
    if (expression.kind === 'variable') {
      const index = this.indexIn(expression);
      const value = this.stores.get(expression.name)?.get(index);
      if (value === undefined)
        throw new FormatError(`${labelOf(expression.name, index)} has no value here.`, expression);
      return value;
    }
    if (expression.kind === 'length') return this.textOf(expression.operand).length;
    if (expression.kind !== 'arithmetic')
      throw new Error(`The grammar let ${expression.kind} stand for a value.`);
    const value = calculate(
      expression.operator,
      this.evaluate(expression.left),
      this.evaluate(expression.right),
    );
    if (typeof value !== 'number') this.spend(10, expression);
    return value;
  }

  protected integer(expression: Expression): Integer {
    const value = this.evaluate(expression);
    if (!isInteger(value))
      throw new FormatError(`This must be a whole number, but it is ${shown(value)}.`, expression);
    return value;
  }

  protected patternOf(read: WordRead): Pattern {
    const source = this.textOf(read.pattern);
    if (this.lastPattern?.source === source) return this.lastPattern;
    let known = patterns.get(this.format);
    if (!known) patterns.set(this.format, (known = new Map<string, Pattern>()));
    if (!known.has(source)) known.set(source, new Pattern(source));
    return (this.lastPattern = known.get(source)!);
  }

  protected decimalsOf({ decimals }: NumberRead): [least: number, most: number] | undefined {
    if (!decimals) return undefined;
    const least = Number(this.integer(decimals[0]));
    const most = Number(this.integer(decimals[1]));
    if (least < 0 || least > most)
      throw new FormatError(
        'The numbers of decimals must be 0 or more, the lesser first.',
        decimals[0],
      );
    return [least, most];
  }

  /** The value that a read finds at a place, whatever its bounds; undefined if it is not written as it must be. */
  protected scan(read: Read, text: string, start: number): Value | undefined {
    if (read.kind === 'word') {
      this.scanEnd = this.patternOf(read).matchAt(text, start);
      return this.scanEnd < 0 ? undefined : text.slice(start, this.scanEnd);
    }
    if (read.kind === 'real') return this.scanReal(read, text, start);
    const first = text.charCodeAt(start) === MINUS ? start + 1 : start;
    let at = first;
    let value = 0;
    for (let code; (code = text.charCodeAt(at)) >= ZERO && code <= NINE; at++)
      value = 10 * value + code - ZERO;
    this.scanEnd = at;
    if (at === first || (text.charCodeAt(first) === ZERO && at - start > 1)) return undefined;
    if (at - first > SAFE_DIGITS) return integerOf(BigInt(text.slice(start, at)));
    return first > start ? -value : value;
  }

  protected isInBounds(read: Read, value: Value): boolean {
    if (read.kind === 'word') return true;
    if (read.kind === 'integer')
      return (
        (value as Integer) >= this.integer(read.least) &&
        (value as Integer) <= this.integer(read.most)
      );
    return (
      compare(value, this.evaluate(read.least)) >= 0 &&
      compare(value, this.evaluate(read.most)) <= 0
    );
  }

  protected indexIn({ indices }: Variable): Index {
    if (indices.length === 0) return SCALAR;
    return indices.length === 1
      ? indexOf(this.integer(indices[0]))
      : indices.map((index) => this.integer(index)).join();
  }

  protected assign(target: Variable, value: Value): void {
    this.storeFor(target.name).set(this.indexIn(target), value);
  }

  protected storeFor(name: string): VariableValues {
    let store = this.stores.get(name);
    if (!store) this.stores.set(name, (store = new VariableValues()));
    return store;
  }

  /** Stands for the values that some variables have at one index. Undefined if one has none. */
  protected tupleAt(names: readonly string[], index: Index): number | string | undefined {
    let tuple: number | string | undefined;
    for (const name of names) {
      const value = this.stores.get(name)?.get(index);
      if (value === undefined) return undefined;
      tuple = tuple === undefined ? keyOf(value) : `${tuple}\0${keyOf(value)}`;
    }
    return tuple;
  }

  private block(commands: readonly Command[]): void {
    for (let at = 0; at < commands.length; at++) this.execute(commands[at]);
  }

  private execute(command: Command): void {
    this.current = command;
    switch (command.kind) {
      case 'text':
        return this.text(command, this.textOf(command.text));
      case 'integer':
      case 'real':
      case 'word': {
        const { position } = this;
        const value = this.value(command);
        if (command.target) this.assign(command.target, value);
        const column = this.columns.size > 0 && this.columns.get(command);
        if (!column) return;
        column.values.push(value);
        column.places.push(position);
        return this.completeStructures(command);
      }
      case 'repeat':
      case 'while': {
        const count = command.kind === 'repeat' ? this.integer(command.control) : undefined;
        if (count !== undefined && (count < 0 || count > MAX_COUNT))
          throw new FormatError(
            `This count is ${shown(count)}, but must be from 0 to ${grouped(MAX_COUNT)}.`,
            command.control,
          );
        this.count(command, this.loop(command, count as number | undefined));
        return this.completeStructures(command);
      }
      case 'if':
        return this.block(this.chooses(command) ? command.body : command.otherwise);
      case 'assert':
        if (!this.holds(command.test)) this.failAssertion(command, command.test);
        return;
      case 'set':
        return command.assignments.forEach(([target, value]) =>
          this.assign(target, this.evaluate(value)),
        );
      case 'unset':
        return command.names.forEach((name) => this.stores.delete(name));
      case 'end':
        return this.end(command);
    }
  }

  private completeStructures(scope: Command): void {
    const { structures } = this.shape;
    for (const structure of structures) {
      if (structure.scope !== scope) continue;
      this.complete(
        structure,
        structure.reads.map((read) => this.columns.get(read)!),
      );
    }
    for (const structure of structures)
      if (structure.scope === scope)
        for (const read of structure.reads) this.columns.set(read, { values: [], places: [] });
  }

  private textOf(expression: Expression): string {
    const value = this.evaluate(expression);
    if (typeof value !== 'string')
      throw new FormatError(`This must be a text, but it is ${shown(value)}.`, expression);
    return value;
  }

  private scanReal(read: NumberRead, text: string, start: number): Value | undefined {
    const [least, most] = this.decimalsOf(read) ?? [0, Infinity];
    const regex = read.notation === 'FIXED' ? FIXED : REAL;
    regex.lastIndex = start;
    const [written, whole, decimals = '', exponent] = regex.exec(text) ?? [];
    if (written === undefined) return undefined;
    this.scanEnd = start + written.length;
    const isCutShort =
      (decimals === '' && !exponent && text[this.scanEnd] === '.') ||
      (regex === REAL && !exponent && /e/i.test(text.charAt(this.scanEnd)));
    const isUnnormalized =
      read.decimals && exponent && (!/^-?[1-9]$/.test(whole) || decimals === '');
    if (isCutShort || isUnnormalized || (read.notation === 'SCIENTIFIC' && !exponent))
      return undefined;
    return decimals.length >= least && decimals.length <= most ? realOf(written) : undefined;
  }

  private storeOf(name: string): VariableValues {
    const store = this.stores.get(name);
    if (!store) throw new ValueError(`${name} has no values here.`);
    return store;
  }

  private isUnique(test: Span, names: readonly string[]): boolean {
    this.repeated = undefined;
    // After a loop of no turns, there is nothing that could repeat.
    const stores = names.map((name) => this.stores.get(name));
    const [indices, ...others] = stores.map((store) => store?.indices ?? []);
    if (others.some(({ length }) => length !== indices.length)) return false;
    const revision = stores.map((store) => store?.currentRevision()).join();
    if (this.uniques.get(test)?.revision !== revision)
      this.uniques.set(test, { revision, seen: new Set() });
    const { seen } = this.uniques.get(test)!;
    this.spend(indices.length - seen.size, test);
    for (const index of indices.slice(seen.size)) {
      const tuple = this.tupleAt(names, index);
      if (tuple !== undefined && seen.size < seen.add(tuple).size) continue;
      if (tuple !== undefined)
        this.repeated = [indices.find((other) => this.tupleAt(names, other) === tuple)!, index];
      return false;
    }
    return true;
  }

  private spend(steps: number, on: Span): void {
    if ((this.stepsLeft -= steps) < 0)
      throw new FormatError('This never ends, or asks for too much work.', on);
  }
}

/** "n", or "a[3]". */
export function labelOf(name: string, index: Index): string {
  return index === SCALAR ? name : `${name}[${index}]`;
}
