// The checktestdata language, from its text to its commands.
import type peggy from 'peggy';
import { lineAt } from '../base/text/lines';
import type { Span } from '../base/text/span';
import { grouped, listed, quoted } from '../base/text/words';
import { UserError } from '../base/user-error';
import { parsers } from './parsers';
import { isGraphWord, STRUCTURES, type StructureWord } from './structures';
import { calculate, integerOf, realOf, type Value, ValueError } from './values';

export type Expression = Span &
  (
    | { readonly kind: 'constant'; readonly value: Value }
    | Variable
    | { readonly kind: 'length' | 'not' | 'match'; readonly operand: Expression }
    | {
        readonly kind: 'arithmetic' | 'compare' | 'logic';
        readonly operator: string;
        readonly left: Expression;
        readonly right: Expression;
      }
    | { readonly kind: 'eof' }
    | { readonly kind: 'unique'; readonly names: readonly string[] }
    | { readonly kind: 'among'; readonly operand: Expression; readonly names: readonly string[] }
  );

export interface Variable extends Span {
  readonly kind: 'variable';
  readonly name: string;
  readonly indices: readonly Expression[];
}

interface Placed extends Span {
  /** Numbers the commands that are directly inside one loop, or inside none. */
  slot: number;
}

export interface NumberRead extends Placed {
  readonly kind: 'integer' | 'real';
  readonly least: Expression;
  readonly most: Expression;
  readonly decimals?: readonly [least: Expression, most: Expression];
  readonly notation?: 'FIXED' | 'SCIENTIFIC';
  readonly target?: Variable;
}

export interface WordRead extends Placed {
  readonly kind: 'word';
  readonly pattern: Expression;
  readonly target?: Variable;
}

/** A command that reads a value. */
export type Read = NumberRead | WordRead;

export interface Loop extends Placed {
  readonly kind: 'repeat' | 'while';
  /** The count of a `repeat`, or the condition of a `while`. */
  readonly control: Expression;
  readonly counter?: Variable;
  readonly separator?: Command;
  readonly body: readonly Command[];
}

export interface Branch extends Placed {
  readonly kind: 'if';
  readonly test: Expression;
  readonly body: readonly Command[];
  readonly otherwise: readonly Command[];
}

export type Command =
  | Read
  | Loop
  | Branch
  | (Placed &
      (
        | { readonly kind: 'text'; readonly text: Expression }
        | { readonly kind: 'end' }
        | { readonly kind: 'assert'; readonly test: Expression }
        | { readonly kind: 'set'; readonly assignments: readonly [Variable, Expression][] }
        | { readonly kind: 'unset'; readonly names: readonly string[] }
      ));

/** A line such as `#: tree(n, u, v)`. To other checktestdata tools it is a comment. */
export interface Declaration extends Span {
  readonly word: StructureWord;
  /** The variables that have the structure. */
  readonly names: readonly string[];
  /** How many vertices a graph has. */
  readonly vertices?: Expression;
  /** Those that `once` is about. */
  readonly characters?: string;
}

export interface Format {
  readonly source: string;
  readonly commands: readonly Command[];
  readonly declarations: readonly Declaration[];
  /** The inputs that lines such as `#: except("1 1\n")` rule out. */
  readonly exceptions: readonly string[];
}

/** A mistake in a format itself. The span is in the format's text. */
export class FormatError extends UserError {
  constructor(
    message: string,
    readonly span: Span,
  ) {
    super(message);
  }
}

const MAX_SOURCE_CHARACTERS = 200_000;

const ESCAPES: Record<string, string> = {
  n: '\n',
  t: '\t',
  r: '\r',
  b: '\b',
  '\n': '',
  '\r\n': '',
};

/** Throws a `FormatError`. */
export function parseFormat(source: string): Format {
  const start = { start: 0, end: 0 };
  if (source.length > MAX_SOURCE_CHARACTERS)
    throw new FormatError(
      `A format may have ${grouped(MAX_SOURCE_CHARACTERS)} characters at most.`,
      start,
    );
  const parser = parsers.format();
  try {
    const commands: Command[] = parser.parse(source, { numberOf, textOf, folded });
    numberSlots(commands);
    return { source, commands, ...declarationsIn(source) };
  } catch (error) {
    if (error instanceof RangeError)
      throw new FormatError('The format is nested too deeply.', start);
    throw error instanceof parser.SyntaxError ? syntaxError(source, error) : error;
  }
}

function declarationsIn(source: string): Pick<Format, 'declarations' | 'exceptions'> {
  const declarations: Declaration[] = [];
  const exceptions: string[] = [];
  for (const line of source.matchAll(/(?<=^[ \t]*)(#:[ \t]*)([a-z]+)(.*)/gm)) {
    const [, opening, word, rest] = line;
    const isKnown = Object.hasOwn(STRUCTURES, word);
    if (!isKnown && !rest.startsWith('(')) continue;
    const start = line.index + opening.length;
    // The padding keeps each span true to the whole source.
    const values: Expression[] = parsers.format().parse(' '.repeat(start + word.length) + rest, {
      ...{ numberOf, textOf, folded },
      startRule: 'Arguments',
    });
    const span = { start, end: source.indexOf(')', values.at(-1)!.end) + 1 };
    const text = textIn(values[0]);
    if (word === 'except' && text !== undefined) exceptions.push(text);
    else if (isKnown) declarations.push(declarationOf(word as StructureWord, values, span));
    else {
      const words = listed(Object.keys(STRUCTURES), 'or', Infinity);
      throw new FormatError(`Expected a structure, but found ${quoted(word)}. Use ${words}.`, span);
    }
  }
  return { declarations, exceptions };
}

function declarationOf(word: StructureWord, values: Expression[], span: Span): Declaration {
  const vertices = isGraphWord(word) ? values.shift() : undefined;
  const characters = word === 'once' ? textIn(values.pop()!) : undefined;
  const names = values.flatMap((value) => (value.kind === 'variable' ? value.name : []));
  const isCountRight =
    word === 'distinct' ||
    names.length === (vertices ? 2 : 1) ||
    (word === 'tree' && names.length === 1);
  if (names.length < values.length || !isCountRight || (word === 'once' && !characters))
    throw new FormatError(`Write this as ${STRUCTURES[word][0]}.`, span);
  return { ...span, word, names, vertices, characters };
}

function textIn(value: Expression): string | undefined {
  return value.kind === 'constant' && typeof value.value === 'string' ? value.value : undefined;
}

/** Every command, inner ones too, in the order of the text. */
export function allCommands(commands: readonly Command[]): Command[] {
  return commands.flatMap((command) => [command, ...allCommands(childrenOf(command))]);
}

export function isRead(command: Command): command is Read {
  return command.kind === 'integer' || command.kind === 'real' || command.kind === 'word';
}

export function isLoop(command: Command): command is Loop {
  return command.kind === 'repeat' || command.kind === 'while';
}

/** An expression and all that is inside it. */
export function partsOf(expression: Expression): Expression[] {
  if ('left' in expression)
    return [expression, ...partsOf(expression.left), ...partsOf(expression.right)];
  if ('operand' in expression) return [expression, ...partsOf(expression.operand)];
  return [expression, ...('indices' in expression ? expression.indices.flatMap(partsOf) : [])];
}

export function namesIn(expression: Expression): string[] {
  return partsOf(expression).flatMap((part) => {
    if ('name' in part) return part.name;
    return 'names' in part ? part.names : [];
  });
}

/** As it is written in the format, on one line. */
export function writtenAs({ source }: Format, { start, end }: Span): string {
  return source.slice(start, end).replace(/\s+/g, ' ');
}

export function lineOf({ source }: Pick<Format, 'source'>, { start }: Span): number {
  return lineAt(source, start);
}

function childrenOf(command: Command): readonly Command[] {
  if (command.kind === 'if') return [...command.body, ...command.otherwise];
  return isLoop(command)
    ? [...(command.separator ? [command.separator] : []), ...command.body]
    : [];
}

function numberSlots(commands: readonly Command[], next = { slot: 0 }): void {
  for (const command of commands) {
    command.slot = command.kind === 'text' ? -1 : next.slot++;
    numberSlots(childrenOf(command), isLoop(command) ? undefined : next);
  }
}

/** A bound such as 10^9 would otherwise be worked out for every value. */
function folded(expression: Expression): Expression {
  if (expression.kind !== 'arithmetic') return expression;
  const { operator, left, right, start, end } = expression;
  if (left.kind !== 'constant' || right.kind !== 'constant') return expression;
  try {
    return { kind: 'constant', value: calculate(operator, left.value, right.value), start, end };
  } catch (error) {
    throw error instanceof ValueError ? new FormatError(error.message, expression) : error;
  }
}

function numberOf(digits: string, span: Span): Value {
  if (/^\d+$/.test(digits)) return integerOf(BigInt(digits));
  const real = realOf(digits);
  if (!real) throw new FormatError('This exponent is too large.', span);
  return real;
}

function textOf(written: string, span: Span): string {
  return written.replace(/\\([0-7]{1,3}|\r?\n|[ntrb"\\])/g, (_, escaped: string) => {
    if (!/\d/.test(escaped)) return ESCAPES[escaped] ?? escaped;
    if (parseInt(escaped, 8) > 255)
      throw new FormatError(`\\${escaped} is more than one byte.`, span);
    return String.fromCharCode(parseInt(escaped, 8));
  });
}

function syntaxError(
  source: string,
  { location, expected }: peggy.parser.SyntaxError,
): FormatError {
  const start = location.start.offset;
  const [word = ''] = /^(\w+|\S)/.exec(source.slice(start)) ?? [];
  const wanted = new Set(
    (expected ?? []).flatMap((each) => {
      if (each.type === 'other') return each.description === 'an operator' ? [] : each.description;
      if (each.type !== 'literal' || each.text === '[') return [];
      return /^[A-Z]{2}/.test(each.text) ? [] : `"${each.text}"`;
    }),
  );
  const isCommandDue = expected?.some((each) => each.type === 'literal' && each.text === 'NEWLINE');
  const options = isCommandDue
    ? ['a command such as INT, SPACE or NEWLINE', ...wanted]
    : [...wanted];
  const found = word === '' ? 'the format ends' : `found ${quoted(word)}`;
  const message =
    word === '' && wanted.has('END')
      ? 'A REP, WHILE or IF has no END.'
      : `Expected ${listed(options, 'or') || 'something else'}, but ${found}.`;
  return new FormatError(message, { start, end: start + word.length });
}
