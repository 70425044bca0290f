// The small changes that are tried on a program, each of one kind and at one site.
import type { SyntaxNode } from '@lezer/common';
import { uniq, uniqBy } from 'es-toolkit';
import type { Alternative } from './instrument';
import { type Change, changed, type ChangeKind, KINDS } from './changes';
import { LITERAL, literalChanges, type Misprint } from './literals';
import { childrenOf, descendantsOf, type ParsedProgram, type Site } from './sites';
import { type Variable, variablesOf } from './variables';

export interface Mutant extends Change, Alternative {}

interface Token {
  readonly from: number;
  readonly to: number;
  readonly text: string;
}

const TOKEN =
  /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\d[\w.]*|\w+|<<=?|>>=?|->|::|\+\+|--|&&|\|\||(?:\*\*|\/\/|[-+*/%<>=!&|^])=?|\S/g;
const PYTHON_COMMENT = /#.*/;
const MAX_OTHER_VARIABLES = 12;
const MAX_SWAPPED = 4;
const MAX_CONSTANTS = 3;

/** Each row: tokens that are mistaken for one another, and what kind of mistake that is. */
const CONFUSIONS: readonly [ChangeKind, string][] = [
  ['boundary', '< <='],
  ['boundary', '> >='],
  ['comparison', '< <= > >= == !='],
  ['logic', '&& ||'],
  ['logic', 'and or'],
  ['division', '/ //'],
  ['operator', '+ - * / %'],
  ['operator', '// % *'],
  ['operator', '& | ^'],
  ['operator', '++ --'],
  ['operator', '= += -= *= /= %='],
  ['function', 'min max'],
  ['function', 'fmin fmax'],
  ['function', 'any all'],
  ['function', 'bisect_left bisect_right'],
  ['function', 'lower_bound upper_bound'],
  ['function', 'pop popleft'],
  ['function', 'strlen sizeof'],
  ['line-for-word', 'next nextLine'],
  ['rounding', 'floor ceil round'],
  ['precision', 'abs fabs'],
  ['constant', 'true false'],
  ['constant', 'True False'],
  ['flow', 'break continue'],
];

/** The likeliest kinds first. `misprints` are what its outputs have in the place of the answers' text. */
export function mutantsOf(parsed: ParsedProgram, misprints: readonly Misprint[]): Mutant[] {
  const variables = variablesOf(parsed);
  const constants = constantsOf(parsed);
  const mutants = parsed.sites.flatMap((site) => {
    const { from, to } = site;
    const own = parsed.text.slice(from, to);
    const mutator = new SiteMutator(parsed, site, variables, constants);
    const all = [...mutator.changes(), ...literalChanges(parsed, site, misprints)].map(
      (change) => ({
        ...change,
        site,
        text: parsed.text.slice(from, change.from) + change.by + parsed.text.slice(change.to, to),
      }),
    );
    return uniqBy(all, ({ text }) => text).filter(({ text }) => text !== own);
  });
  return mutants.sort((a, b) => KINDS[b.kind].likelihood - KINDS[a.kind].likelihood);
}

/** What the program takes remainders by, and then the larger whole numbers that it calculates with. */
function constantsOf({ text, sites }: ParsedProgram): string[] {
  const code = sites.map(({ from, to }) => text.slice(from, to).replace(LITERAL, '')).join('\n');
  const moduli = code.match(/(?<=%=?\s*)\w\w+\b(?!\s*[[(.*])/g) ?? [];
  const numbers = code.match(/(?<![\w.])[1-9]\d{1,9}(?![\w.])/g) ?? [];
  return uniq([...moduli, ...numbers]).slice(0, MAX_CONSTANTS);
}

class SiteMutator {
  private readonly tokens: Token[];
  private readonly nodes: SyntaxNode[];
  private readonly inScope: Variable[];
  private readonly constants: string[];
  private readonly isPython: boolean;

  constructor(
    private readonly parsed: ParsedProgram,
    private readonly site: Site,
    variables: readonly Variable[],
    constants: readonly string[],
  ) {
    const { from, to, node } = site;
    this.isPython = parsed.grammar === 'python';
    const comment = this.isPython ? PYTHON_COMMENT : /\/\/.*|\/\*[^]*?\*\//;
    this.tokens = [
      ...parsed.text.slice(from, to).matchAll(RegExp(`(${comment.source})|${TOKEN.source}`, 'g')),
    ]
      .filter((match) => !match[1])
      .map(({ 0: text, index }) => ({ text, from: from + index, to: from + index + text.length }));
    this.nodes = descendantsOf(node).filter((each) => each.from >= from && each.to <= to);
    const visible = variables.filter(({ scope }) => scope.from <= from && to <= scope.to);
    this.inScope = uniqBy(visible.toReversed(), ({ name }) => name);
    const isAmong = (some: readonly Variable[], name: string): boolean =>
      some.some((each) => each.name === name);
    this.constants = constants.filter(
      (name) => isAmong(visible, name) || !isAmong(variables, name),
    );
  }

  *changes(): Generator<Change> {
    for (const [at, token] of this.tokens.entries()) {
      yield* this.ofOperator(token, at);
      yield* this.ofNumber(token);
      yield* this.ofVariable(token, at);
    }
    yield* this.ofSeveralTokens();
    for (const node of this.nodes) yield* this.ofExpression(node);
    if (this.site.kind === 'condition') yield* this.ofCondition();
    if (this.site.kind === 'statement') yield* this.ofStatement();
  }

  private *ofOperator(token: Token, at: number): Generator<Change> {
    const { text } = token;
    const { grammar } = this.parsed;
    const put = (kind: ChangeKind, by: string): Change => ({ ...token, kind, by });
    const followsOperand =
      /^[\w)\]"']/.test(this.tokens[at - 1]?.text ?? '') && this.tokens[at - 1].text !== 'return';
    if (text === '=' && this.site.kind === 'condition') yield put('assignment', '==');
    if (text === '==' && this.site.kind === 'statement' && grammar !== 'java')
      yield put('operator', '=');
    if (text === '!' || text === 'not' || (text === '-' && !followsOperand))
      yield put(text === '-' ? 'sign' : 'logic', '');
    if (text === '&' && !followsOperand) yield put('format', '');
    if (text === '*' && !followsOperand) yield put('variable', '');
    if (
      text === ',' &&
      this.tokens[at + 1]?.text !== '&' &&
      this.tokens.some((each) => each.text === 'scanf')
    )
      yield put('address', ', &');
    if (/^[-+*&]$/.test(text) && !followsOperand) return;
    if (text === 'setprecision') yield put('decimals', 'fixed << std::setprecision');
    if (text === '/' && !this.isPython) yield put('division', '* 1.0 /');
    if (/^[*+]$/.test(text) && !this.isPython)
      yield put('overflow', `${text} 1${grammar === 'c' ? 'LL' : 'L'} *`);
    if (/^(&&|\|\||and|or)$/.test(text)) yield* this.withoutOperand(at);
    if (text === '=' && this.isUnset(this.tokens[at - 1])) return;
    for (const [kind, row] of CONFUSIONS) {
      const alike = row.split(' ').filter((each) => each !== '//' || this.isPython);
      if (alike.includes(text)) yield* alike.map((other) => put(kind, other));
    }
  }

  /** One slip that is made throughout a site, or two variables in each other's places. */
  private *ofSeveralTokens(): Generator<Change> {
    const { from, to } = this.site;
    const replacing = (
      kind: ChangeKind,
      by: (token: Token, at: number) => string | undefined,
    ): Change => {
      const changes = this.tokens.map((token, at) => ({
        from: token.from - from,
        to: token.to - from,
        by: by(token, at) ?? token.text,
      }));
      return { kind, from, to, by: changed(this.parsed.text.slice(from, to), changes) };
    };
    const texts = this.tokens.map(({ text }) => text);
    const repeated = uniq(texts.filter((text, at) => texts.indexOf(text) < at));
    for (const text of repeated) {
      if (text === '=' && this.site.kind === 'condition')
        yield replacing('assignment', (token) => (token.text === '=' ? '==' : undefined));
      for (const [kind, row] of CONFUSIONS.slice(0, 5))
        for (const other of row.split(' ').includes(text) ? row.split(' ') : [])
          yield replacing(kind, (token) => (token.text === text ? other : undefined));
    }
    const isStep = (at: number): boolean => /^[-+]$/.test(texts[at]) && texts[at + 1] === '1';
    if (texts.filter((_, at) => isStep(at)).length > 1)
      yield replacing('off-by-one', (_, at) => (isStep(at - 1) ? '0' : undefined));
    if (texts.includes('scanf'))
      yield replacing('address', ({ text }, at) =>
        texts[at - 1] === ',' && text !== '&' ? `&${text}` : undefined,
      );
    const named = this.inScope.filter(({ name }) => texts.includes(name)).slice(0, MAX_SWAPPED);
    for (const [at, a] of named.entries()) {
      for (const b of named.slice(at + 1).filter(({ type }) => type === a.type))
        yield replacing('variable', ({ text }) =>
          new Map([
            [a.name, b.name],
            [b.name, a.name],
          ]).get(text),
        );
      for (const b of repeated.includes(a.name) ? this.alike(a).slice(0, MAX_SWAPPED) : [])
        yield replacing('variable', ({ text }) => (text === a.name ? b.name : undefined));
    }
  }

  /** Drops either side of an "and" or an "or". */
  private *withoutOperand(at: number): Generator<Change> {
    const { tokens } = this;
    for (const step of [-1, 1]) {
      let end = at;
      for (let depth = 0; tokens[end + step]; end += step) {
        const { text } = tokens[end + step];
        depth += step * (Number('([{'.includes(text)) - Number(')]}'.includes(text)));
        if (depth < 0 || (depth === 0 && /^(&&|\|\||and|or|[,;?:=]|if|else|return)$/.test(text)))
          break;
      }
      const [first, last] = step < 0 ? [end, at] : [at, end];
      yield { kind: 'logic', from: tokens[first].from, to: tokens[last].to, by: '' };
    }
  }

  private *ofNumber(token: Token): Generator<Change> {
    const [, digits, suffix] = /^(\d{1,15}(?:\.\d*)?)([ulf]*)$/i.exec(token.text) ?? [];
    if (/^'\w'$/.test(token.text) && !this.isPython)
      for (const step of [1, -1])
        yield { ...token, kind: 'off-by-one', by: `(char) (${token.text} + ${step})` };
    if (/^'( |\\[n0])'$/.test(token.text))
      for (const by of ["' '", "'\\n'", "'\\0'"]) yield { ...token, kind: 'constant', by };
    if (!digits) return;
    const value = Number(digits);
    const put = (kind: ChangeKind, other: number): Change => {
      const number =
        digits.includes('.') && Number.isInteger(other) ? other.toFixed(1) : String(other);
      return { ...token, kind, by: other < 0 ? `(${number}${suffix})` : number + suffix };
    };
    // A product that starts at 0 is not out by one.
    const [, name] =
      /(\w+) ?= ?$/.exec(this.parsed.text.slice(Math.max(0, token.from - 30), token.from)) ?? [];
    const startsProduct =
      name && RegExp(`\\b${name} ?(\\*=|= ?${name} ?\\*)`).test(this.parsed.text);
    yield* [value + 1, value - 1].map((other) =>
      put(startsProduct ? 'constant' : 'off-by-one', other),
    );
    const others =
      value < 10
        ? [0, 1, 2, -value, 1e9, -1e9]
        : [0, value * 10, Math.floor(value / 10), value * 1000];
    yield* others
      .filter((other) => other < 2 ** 31 || this.isPython)
      .map((other) => put('constant', other));
    for (const by of this.numbers) yield { ...token, kind: 'variable', by };
    for (const name of value > 2 ? this.numbers.slice(0, MAX_SWAPPED) : [])
      yield { ...token, kind: 'variable', by: `(${name} + 1)` };
  }

  private *ofVariable(token: Token, at: number): Generator<Change> {
    const variable = this.inScope.find(({ name }) => name === token.text);
    const before = this.tokens[at - 1]?.text ?? '';
    const after = this.tokens[at + 1]?.text ?? '';
    if (
      !variable ||
      /^(\.|->|::)$/.test(before) ||
      after === '(' ||
      (after === '=' && this.isUnset(token))
    )
      return;
    for (const { name } of this.alike(variable)) yield { ...token, kind: 'variable', by: name };
    const isWritten = /^([-+*/%]?=|\+\+|--|[[.])$/.test(after) || /^(\+\+|--|&|>>)$/.test(before);
    if (isWritten || !variable.isNumber) return;
    for (const step of ['+ 1', '- 1'])
      yield { ...token, kind: 'off-by-one', by: `(${token.text} ${step})` };
    if (this.site.kind !== 'effect')
      yield { ...token, kind: 'sign', by: this.absolute(token.text) };
    for (const by of ['0', '1', ...this.constants]) yield { ...token, kind: 'variable', by };
    if (/float|double/.test(variable.type) || this.site.kind === 'effect') return;
    for (const by of this.constants)
      yield { ...token, kind: 'remainder', by: `((${token.text} % ${by} + ${by}) % ${by})` };
  }

  private *ofExpression(node: SyntaxNode): Generator<Change> {
    const { from, to, name, parent } = node;
    const text = this.parsed.text.slice(from, to);
    if (this.isPython && /^input\(\)(\.r?strip\(\))?$/.test(text))
      yield { kind: 'text-for-number', from, to, by: `int(${text})` };
    if (this.isPython && /^[\w.]+\(\)\.split\(\)$/.test(text))
      yield { kind: 'text-for-number', from, to, by: `list(map(int, ${text}))` };
    const isValue =
      /^(Binary|Call|Subscript|Member)Expression$|^(MethodInvocation|ArrayAccess)$/.test(name);
    const isWritten =
      /^(ExpressionStatement|UpdateExpression|PointerExpression)$/.test(parent?.name ?? '') ||
      /^\s*([-+*/%]?=(?!=)|[[.(])/.test(this.parsed.text.slice(to, to + 4));
    if (
      !isValue ||
      isWritten ||
      /["<>=!]|&&|\|\||\b(and|or|in|range|map|list|input|split|sorted)\b/.test(text)
    )
      return;
    for (const step of ['+ 1', '- 1'])
      yield { kind: 'off-by-one', from, to, by: `(${text} ${step})` };
    if (/Subscript|ArrayAccess/.test(name))
      for (const by of this.numbers) yield { kind: 'variable', from, to, by };
    if (name !== 'BinaryExpression') return;
    const [left, , right] = childrenOf(node).map((each) =>
      this.parsed.text.slice(each.from, each.to),
    );
    for (const by of right ? [left, right] : []) yield { kind: 'term', from, to, by };
    yield { kind: 'brackets', from, to, by: `(${text})` };
    if (!text.includes('-')) return;
    yield { kind: 'sign', from, to, by: `(-(${text}))` };
    yield { kind: 'sign', from, to, by: this.absolute(text) };
  }

  private *ofCondition(): Generator<Change> {
    const { from, to } = this.site;
    const own = this.parsed.text.slice(from, to);
    const [not, and, or] = this.isPython ? ['not ', 'and', 'or'] : ['!', '&&', '||'];
    yield { kind: 'logic', from, to, by: `${not}(${own})` };
    for (const name of this.site.node.parent?.name === 'IfStatement'
      ? this.numbers.slice(0, MAX_SWAPPED + 1)
      : [])
      for (const clause of [
        `${or} ${name} == 0`,
        `${or} ${name} == 1`,
        `${and} ${name} > 0`,
        `${and} ${name} != 1`,
      ])
        yield { kind: 'missing-case', from, to, by: `(${own}) ${clause}` };
    // The condition is still worked out, as it may read or set something.
    yield { kind: 'forced', from, to, by: `(${own}) ${and} 0 > 1` };
    if (this.site.node.parent?.name === 'IfStatement')
      yield { kind: 'forced', from, to, by: `(${own}) ${or} 0 < 1` };
  }

  private *ofStatement(): Generator<Change> {
    const { from, to, node } = this.site;
    const { text, grammar } = this.parsed;
    const own = text.slice(from, to);
    const isJump = /^(Return|Throw|Raise)/.test(node.name) || this.isUnset(this.tokens[0]);
    if (!(isJump && grammar === 'java'))
      yield { kind: 'extra-statement', from, to, by: this.isPython ? 'pass' : '' };
    const isInLoop = isInside(node, /^(For|While|Do|EnhancedFor)(Statement|RangeLoop)$/);
    const joined = (first: string, second: string): string =>
      this.isPython ? `${first}; ${second}` : `${first} ${second}`;
    const end = this.isPython ? '' : ';';
    if (/^(Expression|Assign|Update)Statement$/.test(node.name)) {
      const exit = { c: '__builtin_exit(0)', java: 'System.exit(0)', python: 'raise SystemExit' }[
        grammar
      ];
      const jumps = isInLoop ? ['break', 'continue', exit] : [exit];
      if (isInside(node, /^(Case|Switch)Statement$/)) jumps.push('break');
      if (this.isPython && isInside(node, /^FunctionDefinition$/)) jumps.push('return');
      for (const jump of jumps) yield { kind: 'flow', from, to, by: joined(own, jump + end) };
    }
    if (/^\w+\(/.test(own) && this.parsed.grammar === 'c' && !/^(print|scan|put)/.test(own))
      yield { kind: 'flow', from, to, by: `return ${own}` };
    for (const name of this.numbers.slice(0, MAX_SWAPPED + 1))
      yield { kind: 'missing-statement', from, to, by: joined(`${name} = 0${end}`, own) };
    for (const name of this.loopCounters)
      for (const step of ['+=', '-='])
        yield { kind: 'missing-statement', from, to, by: joined(own, `${name} ${step} 1${end}`) };
    if (/^(printf|puts|putchar)/.test(own))
      yield { kind: 'separator', from, to, by: `${own} putchar(10);` };
    if (/^(std::)?cout\b/.test(own))
      yield { kind: 'separator', from, to, by: own.replace(/;$/, ` << ' ';`) };
    if (this.isPython) yield* this.reindented();
  }

  /** Moves the last statement of a Python block out of it, or the next one into it. */
  private *reindented(): Generator<Change> {
    const { from, to } = this.site;
    const { text } = this.parsed;
    const [, above = '', indent] =
      /(?:^|\n)([ \t]*)\S.*\n(?:\s*\n)?([ \t]*)$/.exec(text.slice(Math.max(0, from - 400), from)) ??
      [];
    if (indent !== undefined && above.length > indent.length)
      yield {
        kind: 'indentation',
        from,
        to,
        by: above.slice(indent.length) + text.slice(from, to),
      };
    const step = /\n([ \t]+)\S/.exec(text)?.[1] ?? '';
    if (indent && above.length >= indent.length)
      yield {
        kind: 'indentation',
        from,
        to,
        by: `\n${indent.slice(step.length)}${text.slice(from, to)}`,
      };
  }

  private alike({ name, type }: Variable): Variable[] {
    return this.inScope
      .filter(
        (other) =>
          other.type === type &&
          other.name !== name &&
          !(other.isUnset && this.parsed.grammar === 'java'),
      )
      .slice(0, MAX_OTHER_VARIABLES);
  }

  /** For the last statement of a `while` loop: the numbers that the loop's condition tests. */
  private get loopCounters(): string[] {
    const { node } = this.site;
    const loop = node.parent?.parent;
    if (loop?.name !== 'WhileStatement' || /Statement$/.test(node.nextSibling?.name ?? ''))
      return [];
    const head = this.parsed.text.slice(loop.from, node.parent!.from).split(/\W+/);
    return this.numbers.filter((name) => head.includes(name));
  }

  private get numbers(): string[] {
    return this.inScope
      .filter(({ isNumber, isUnset }) => isNumber && !(isUnset && this.parsed.grammar === 'java'))
      .map(({ name }) => name)
      .slice(0, MAX_OTHER_VARIABLES);
  }

  private absolute(value: string): string {
    return {
      c: `((${value}) < 0 ? -(${value}) : (${value}))`,
      java: `Math.abs(${value})`,
      python: `abs(${value})`,
    }[this.parsed.grammar];
  }

  /** Java refuses a program that might read such a variable before it is set. */
  private isUnset(token: Token | undefined): boolean {
    return (
      this.parsed.grammar === 'java' &&
      this.inScope.some(({ name, isUnset }) => isUnset && name === token?.text)
    );
  }
}

function isInside({ parent }: SyntaxNode, kind: RegExp): boolean {
  return parent !== null && (kind.test(parent.name) || isInside(parent, kind));
}
