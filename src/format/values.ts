// The values of a format: whole numbers of any size, exact fractions, and texts.
import Fraction from 'fraction.js';
import { quoted, shortened } from '../base/text/words';

/** A `number` wherever that is exact, so that equal integers are `===`. */
export type Integer = number | bigint;
export type Value = Integer | Real | string;

const MAX_EXPONENT = 200_000;
const MAX_BITS = 1_000_000;
/** Doubles that differ by this share are in the same order as the exact numbers. */
const SURE_GAP = 1e-12;

/** A number with a fraction. Its exact value is worked out only when a double cannot settle a question. */
export class Real {
  private parsed: Fraction | undefined;

  constructor(
    readonly approximate: number,
    private readonly source: Fraction | string,
  ) {}

  get exact(): Fraction {
    if (typeof this.source !== 'string') return this.source;
    if (this.parsed) return this.parsed;
    const [, whole, decimals = '', exponent = 0] = /^(-?\d+)(?:\.(\d*))?(?:e(.*))?$/i.exec(
      this.source,
    )!;
    const scale = new Fraction(10).pow(Number(exponent) - decimals.length);
    return (this.parsed = scale.mul(BigInt(whole + decimals)));
  }

  toString(): string {
    return typeof this.source === 'string' ? this.source : String(this.approximate);
  }
}

/** A mistake in the use of values. The interpreter adds where in the format it is. */
export class ValueError extends Error {}

export function integerOf(value: bigint): Integer {
  const number = Number(value);
  return Number.isSafeInteger(number) ? number : value;
}

/** Undefined if its exponent is too large to work with. */
export function realOf(text: string): Real | undefined {
  const exponent = text.search(/e/i);
  return exponent >= 0 && Math.abs(Number(text.slice(exponent + 1))) > MAX_EXPONENT
    ? undefined
    : new Real(Number(text), text);
}

export function isInteger(value: Value): value is Integer {
  return typeof value === 'number' || typeof value === 'bigint';
}

export function fractionOf(value: Value): Fraction {
  if (typeof value === 'string') throw new ValueError('A text cannot be used as a number.');
  return isInteger(value) ? new Fraction(BigInt(value)) : value.exact;
}

/** Negative if `a` is less, as for sorting. */
export function compare(a: Value, b: Value): number {
  if ((isInteger(a) && isInteger(b)) || (typeof a === 'string' && typeof b === 'string'))
    return Number(a > b) - Number(a < b);
  const x = approximately(a);
  const y = approximately(b);
  return Math.abs(x - y) > SURE_GAP * (Math.abs(x) + Math.abs(y)) + 1e-300
    ? x - y
    : fractionOf(a).compare(fractionOf(b));
}

function approximately(value: Value): number {
  if (value instanceof Real) return value.approximate;
  return typeof value === 'string' ? NaN : Number(value);
}

/** Equal values, and only those, have the same key in a `Map`. */
export function keyOf(value: Value): number | string {
  if (typeof value === 'number') return value;
  if (typeof value === 'string') return `"${value}`;
  if (typeof value === 'bigint') return String(value);
  const { s, n, d } = value.exact;
  return d === 1n ? keyOf(integerOf(s * n)) : `${s * n}/${d}`;
}

export function calculate(operator: string, a: Value, b: Value): Value {
  if (typeof a === 'number' && typeof b === 'number') {
    const quick = ON_DOUBLES[operator]?.(a, b) ?? NaN;
    // Adding 0 turns a -0 into 0.
    if (Number.isSafeInteger(quick)) return quick + 0;
  }
  if ((operator === '/' || operator === '%') && compare(b, 0) === 0)
    throw new ValueError('This divides by zero.');
  if (operator === '^') {
    if (!isInteger(b) || b < 0)
      throw new ValueError('An exponent must be a whole number, 0 or more.');
    if ((bitsOf(a) - 1) * Number(b) > MAX_BITS || b >= 2 ** 64)
      throw new ValueError('This power is too large to work out.');
  }
  if (operator === '*' && bitsOf(a) + bitsOf(b) > MAX_BITS)
    throw new ValueError('This product is too large to work out.');
  if (isInteger(a) && isInteger(b)) return integerOf(ON_INTEGERS[operator](BigInt(a), BigInt(b)));
  if (operator === '%') throw new ValueError('% needs two whole numbers.');
  const exact = fractionOf(a)[ON_FRACTIONS[operator]](fractionOf(b));
  return new Real(exact.valueOf(), exact);
}

const ON_DOUBLES: Partial<Record<string, (a: number, b: number) => number>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => (a - (a % b)) / b,
  '%': (a, b) => a % b,
};
const ON_INTEGERS: Record<string, (a: bigint, b: bigint) => bigint> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  '^': (a, b) => a ** b,
};
const ON_FRACTIONS: Record<string, 'add' | 'sub' | 'mul' | 'div' | 'pow'> = {
  '+': 'add',
  '-': 'sub',
  '*': 'mul',
  '/': 'div',
  '^': 'pow',
};

function bitsOf(value: Value): number {
  const { n, d } = fractionOf(value);
  return (n > d ? n : d).toString(2).length;
}

/** For a message. */
export function shown(value: Value): string {
  return typeof value === 'string' ? quoted(value) : shortened(String(value));
}

/** The index of a variable that has none. */
export const SCALAR = -1;
const LONGEST_LIST = 1 << 24;

/** A small index as itself, and any others joined by commas. */
export type Index = number | string;

export function indexOf(index: Integer): Index {
  return typeof index === 'number' && index >= 0 && index < LONGEST_LIST ? index : String(index);
}

let revisions = 0;

/** All the values of one variable. */
export class VariableValues {
  /** Those that have a value, in the order in which they got one. */
  readonly indices: Index[] = [];
  private revision = ++revisions;
  /** How many values it had when its revision was last asked for. */
  private known = 0;
  private scalar: Value | undefined;
  private readonly list: (Value | undefined)[] = [];
  private readonly others = new Map<string, Value | undefined>();
  /** How often each value occurs. It is kept only once INARRAY has asked. */
  private counts: Map<number | string, number> | undefined;

  get(index: Index): Value | undefined {
    if (index === SCALAR) return this.scalar;
    return typeof index === 'number' ? this.list[index] : this.others.get(index);
  }

  set(index: Index, value: Value | undefined): void {
    const old = this.get(index);
    if (this.counts) {
      this.count(old, -1);
      this.count(value, 1);
    }
    const isNewest = this.indices.length > this.known && this.indices.at(-1) === index;
    if (old !== undefined && !isNewest) this.revision = ++revisions;
    if (old === undefined && value !== undefined) this.indices.push(index);
    if (old !== undefined && value === undefined)
      this.indices.splice(this.indices.lastIndexOf(index), 1);
    if (index === SCALAR) this.scalar = value;
    else if (typeof index === 'number') this.list[index] = value;
    else this.others.set(index, value);
  }

  /**
   * A number that changes when a value is overwritten or removed, but not when one is added.
   * While it stays the same, UNIQUE need look only at the new values.
   */
  currentRevision(): number {
    this.known = this.indices.length;
    return this.revision;
  }

  includes(value: Value): boolean {
    if (!this.counts) {
      this.counts = new Map();
      for (const index of this.indices) this.count(this.get(index), 1);
    }
    return (this.counts.get(keyOf(value)) ?? 0) > 0;
  }

  private count(value: Value | undefined, by: number): void {
    if (value !== undefined)
      this.counts?.set(keyOf(value), (this.counts.get(keyOf(value)) ?? 0) + by);
  }
}
