// Finds the inequalities in a sentence, such as "1 ≤ k ≤ n ≤ 2*10^5, 0 ≤ a_i, b_i < n".
import type { Field } from '../draft/model';
import { VARIABLE } from './notation';

/** An expression. Its `code` is checktestdata. */
export interface Term {
  readonly code: string;
  readonly fields: readonly Field[];
  /**
   * A `value` is one field, and a `length` is that of a word. An `index` is the i of a_i, and `another` is a_j or
   * a_{i+1}. A term is `unknown` if it has a name that is not the input's.
   */
  readonly kind:
    | 'constant'
    | 'value'
    | 'length'
    | 'absolute'
    | 'index'
    | 'another'
    | 'min'
    | 'max'
    | 'sum'
    | 'unknown';
  /** Of `min` and `max`. */
  readonly parts?: readonly Term[];
}

export interface Relation {
  readonly left: Term;
  /** Never > or ≥: those are turned round. */
  readonly operator: '<' | '≤' | '≠' | '=';
  readonly right: Term;
  readonly quote: string;
}

/** Some relations, and where they stand in the sentence. */
export interface Chain {
  readonly start: number;
  readonly end: number;
  readonly relations: readonly Relation[];
}

/** What a name stands for; undefined for an ordinary word. */
export type Lookup = (name: string) => Term | undefined;

const TOKEN = RegExp(String.raw`\d+(?:\.\d+)?|${VARIABLE}|\S`, 'g');
const OPERATOR = /^[<≤>≥≠=]$/;
const MAX_DEPTH = 8;

export function constant(code: string): Term {
  return { code, fields: [], kind: 'constant' };
}

/** The whole text as one expression. */
export function termIn(text: string, lookup: Lookup): Term | undefined {
  const parser = new Parser(text, lookup);
  const term = parser.sum();
  return parser.at === parser.tokens.length ? term : undefined;
}

export function chainsIn(text: string, lookup: Lookup): Chain[] {
  if (!/[<≤>≥≠=]/.test(text)) return [];
  const parser = new Parser(text, lookup);
  const chains: Chain[] = [];
  for (let from = 0; from < parser.tokens.length;) {
    parser.at = from;
    const found = parser.chain();
    if (found) chains.push(found);
    from = found ? parser.at : from + 1;
  }
  return chains;
}

class Parser {
  readonly tokens: RegExpExecArray[];
  at = 0;
  private depth = 0;

  constructor(
    private readonly text: string,
    private readonly lookup: Lookup,
  ) {
    this.tokens = [...text.matchAll(TOKEN)];
  }

  chain(): Chain | undefined {
    const start = this.tokens[this.at].index;
    let group = this.list();
    // In "contains n, 1 ≤ n", the chain starts at the number.
    if (group.slice(1).some(({ kind }) => kind === 'constant')) return undefined;
    const pairs: Omit<Relation, 'quote'>[] = [];
    for (let links = 1; group.length > 0 && OPERATOR.test(this.next); links++) {
      const mark = this.at;
      const operator = this.tokens[this.at++][0];
      const others = this.linked(links, operator);
      if (others.length === 0) this.at = mark;
      for (const one of group)
        for (const other of others)
          pairs.push(
            /[>≥]/.test(operator)
              ? { left: other, operator: operator === '>' ? '<' : '≤', right: one }
              : { left: one, operator: operator as Relation['operator'], right: other },
          );
      group = others;
    }
    if (pairs.length === 0) return undefined;
    const { index, 0: last } = this.tokens[this.at - 1];
    const end = index + last.length;
    return {
      start,
      end,
      relations: pairs.map((pair) => ({ ...pair, quote: this.text.slice(start, end) })),
    };
  }

  sum(): Term | undefined {
    let term = this.factor();
    while (term) {
      const mark = this.at;
      const isSideBySide = this.touchesLast() && /^[A-Za-z(]/.test(this.next);
      const operator = isSideBySide ? '*' : /^[-+*/^]$/.exec(this.next)?.[0];
      if (!isSideBySide) this.at++;
      const other = operator ? this.factor() : undefined;
      if (!other) {
        this.at = mark;
        break;
      }
      term = combined(`${term.code}${operator}${other.code}`, [term, other]);
    }
    return term && { ...term, code: exactly(term.code) };
  }

  /** The terms after an operator. A comma may also start another chain, as in "a ≤ 9, 1 ≤ b". */
  private linked(links: number, operator: string): Term[] {
    const mark = this.at;
    const terms = this.list();
    const areSubjects =
      terms.every(({ kind }) => kind !== 'constant') && !/[≠=]/.test(operator + this.next);
    const isLast = !OPERATOR.test(this.next);
    const follows =
      links > 1 &&
      !isLast &&
      terms.length > 1 &&
      !this.tokens.slice(0, mark).some(([name]) => name === this.tokens[mark][0]);
    if (terms.length < 2 || (areSubjects && (links === 1 || follows))) return terms;
    this.at = mark;
    return [this.sum()!];
  }

  private list(): Term[] {
    const terms: Term[] = [];
    for (let mark = this.at; ; mark = this.at) {
      const term = terms.length === 0 || this.take(',') ? this.sum() : undefined;
      if (!term) {
        this.at = mark;
        return terms;
      }
      terms.push(term);
    }
  }

  private factor(): Term | undefined {
    if (this.depth > MAX_DEPTH || this.at >= this.tokens.length) return undefined;
    this.depth++;
    const term = this.opened(this.tokens[this.at++][0]);
    this.depth--;
    return term;
  }

  private opened(token: string): Term | undefined {
    if (/^\d/.test(token)) return constant(token.replace(/^0+(?=\d)/, ''));
    if (token === '-') {
      const operand = this.factor();
      return operand && combined(`-${operand.code}`, [operand]);
    }
    if (/^(min|max)$/.test(token) && this.take('(')) {
      const parts = this.list();
      return this.take(')')
        ? { ...combined('', parts), kind: token as 'min' | 'max', parts }
        : undefined;
    }
    if (token !== '(' && token !== '|')
      return /^[A-Za-z]/.test(token) ? this.lookup(token) : undefined;
    const inner = this.sum();
    if (!inner || !this.take(token === '(' ? ')' : '|')) return undefined;
    if (token === '(')
      return /^\w+$/.test(inner.code) ? inner : combined(`(${inner.code})`, [inner]);
    const [field] = inner.fields;
    if (inner.kind !== 'value')
      return { ...inner, kind: inner.kind === 'sum' ? 'absolute' : 'unknown' };
    const isNumber = field.type === 'integer' || field.type === 'real';
    return isNumber ? { ...inner, kind: 'absolute' } : lengthOf(field);
  }

  private get next(): string {
    return this.tokens.at(this.at)?.[0] ?? '';
  }

  private take(token: string): boolean {
    return this.next === token && ++this.at > 0;
  }

  private touchesLast(): boolean {
    const last = this.tokens[this.at - 1];
    return this.tokens.at(this.at)?.index === last.index + last[0].length;
  }
}

export function valueOf(field: Field): Term {
  return { code: field.name, fields: [field], kind: 'value' };
}

export function lengthOf(field: Field): Term {
  return { code: `STRLEN(${field.name})`, fields: [field], kind: 'length' };
}

export function combined(code: string, parts: readonly Term[]): Term {
  const fields = parts.flatMap((part) => part.fields);
  const are = (...kinds: Term['kind'][]): boolean =>
    parts.every(({ kind }) => kinds.includes(kind));
  if (are('constant')) return constant(code);
  if (are('constant', 'index')) return { code, fields, kind: 'index' };
  return { code, fields, kind: are('constant', 'value', 'length', 'sum') ? 'sum' : 'unknown' };
}

/** checktestdata has no negative powers, and takes 2.5*10^5 for no whole number. */
function exactly(code: string): string {
  return code.replace(/(?:([\d.]+)\*)?10\^(-?\d\d?)\b/g, (power, factor = '1', exponent: string) =>
    /[.-]/.test(power) ? String(Number(`${factor}e${exponent}`)) : power,
  );
}
