// Changes to declarations, and to several places at once. Each needs a build of its own.
import type { SyntaxNode } from '@lezer/common';
import { uniq } from 'es-toolkit';
import type { Change, ChangeKind } from './changes';
import { childrenOf, descendantsOf, isMacroLoop, type ParsedProgram } from './sites';
import { variablesOf } from './variables';

/** All its changes are tried together first. If that mends the program, each of its `parts` is tried alone. */
export interface Rebuild {
  readonly changes: readonly Change[];
  /** Further changes that the others need, and that point at nothing. */
  readonly support?: readonly Change[];
  readonly isDivisible?: boolean;
}

const JAVA_LINE = `
class Line_ { static String of(java.util.Scanner in) { String line = in.nextLine(); return line.trim().isEmpty() ? in.nextLine() : line; } }
`;
const JAVA_SAME = `
class Same_ {
  static boolean of(Object a, Object b) { return a instanceof String ? a.equals(b) : a == b; }
  static boolean of(double a, double b) { return a == b; }
  static boolean of(long a, long b) { return a == b; }
  static boolean of(boolean a, boolean b) { return a == b; }
}
`;

/** The type of a variable that is added to or multiplied. Java narrows nothing, so each is widened alone. */
const JAVA_ACCUMULATOR = /\bint(?= (\w+)\b[^]*\b\1 ?(?:[+*]=|=[^=;]*[+*]))/g;
const HAS_BODY = /^(If|(Enhanced)?For|While)Statement$|^ForRangeLoop$/;
const SIMPLE = /^(Expression|Return|Break)Statement$/;
/** Each move costs a build, so only the statements that are most often misplaced are moved. */
const MOVED_MOST = /^(return(?! 0;)|break)|print|puts|cout/;

export function rebuildsOf(parsed: ParsedProgram): Rebuild[] {
  const { text, grammar } = parsed;
  const everywhere = (kind: ChangeKind, pattern: RegExp, by: string): Change[] =>
    replacementsIn(text, kind, pattern, by);
  const appended = (by: string): Change[] => [
    { kind: 'text', from: text.length, to: text.length, by },
  ];
  const formats = (from: RegExp, by: string): Change[] =>
    everywhere('format', from, by).filter((change) => isInText(text, change.from));
  const byGrammar: Record<ParsedProgram['grammar'], () => Rebuild[]> = {
    python: () => [
      {
        changes: [
          ...everywhere('identity', / is (?!not |None|True|False)/g, ' == '),
          ...everywhere('identity', / is not (?!None|True|False)/g, ' != '),
        ],
      },
    ],
    java: () => [
      {
        changes: everywhere(
          'leftover-line',
          /(?<![;{}]\s{0,40})\b(\w+)\.nextLine\(\)/g,
          'Line_.of($1)',
        ),
        support: appended(JAVA_LINE),
      },
      { changes: identityTests(parsed), support: appended(JAVA_SAME) },
      ...everywhere('overflow', JAVA_ACCUMULATOR, 'long').map((change) => ({ changes: [change] })),
    ],
    c: () => [
      { changes: unsetVariables(parsed), isDivisible: true },
      { changes: arraySizes(parsed), isDivisible: true },
      {
        changes: everywhere(
          'overflow',
          /(?<!long |short |unsigned )\bint\b(?!\s+main|\s+argc|\s+long)/g,
          'long long',
        ).sort((a, b) => Number(isInTemplate(text, a.from)) - Number(isInTemplate(text, b.from))),
        support: formats(/%(\d*)[di]/g, '%$1lld'),
        isDivisible: true,
      },
      { changes: everywhere('precision', /\bfloat\b/g, 'double'), support: formats(/%f/g, '%lf') },
      {
        changes: everywhere(
          'leftover-line',
          /getline\s*\(\s*((?:std::)?cin)\s*,/g,
          'getline($1 >> std::ws,',
        ),
      },
    ],
  };
  return [
    ...byGrammar[grammar](),
    ...blockChanges(parsed),
    ...movedBraces(parsed),
    ...swappedParameters(parsed),
  ].filter(({ changes }) => changes.length > 0);
}

function replacementsIn(text: string, kind: ChangeKind, pattern: RegExp, by: string): Change[] {
  return Array.from(text.matchAll(pattern), (match) => ({
    kind,
    from: match.index,
    to: match.index + match[0].length,
    by: by.replace('$1', () => match[1]),
  }));
}

/** Removes the semicolon that is a loop's whole body, or makes an `if` the `else` of the one before it. */
function blockChanges({ text, root, grammar }: ParsedProgram): Rebuild[] {
  const changes = descendantsOf(root).flatMap((node): Change[] => {
    const { name, from, to, lastChild } = node;
    if (!/^(If|For|While)Statement$/.test(name)) return [];
    if (grammar !== 'python' && text.slice(lastChild!.from, to) === ';')
      return [{ kind: 'semicolon', from: to - 1, to, by: '' }];
    const before = childrenOf(node.parent!).findLast((sibling) => sibling.to <= from);
    if (name !== 'IfStatement' || !before || !lacksElse(before)) return [];
    if (grammar === 'c' && [node, before].some((each) => isMacroLoop(each, text))) return [];
    return [{ kind: 'else', from, to: from + 2, by: grammar === 'python' ? 'elif' : 'else if' }];
  });
  return changes.map((change) => ({ changes: [change] }));
}

/** Moves the last statement of a loop or a branch out of it, or the statement after it in. */
function movedBraces({ text, root, grammar }: ParsedProgram): Rebuild[] {
  const textOf = ({ from, to }: SyntaxNode): string => text.slice(from, to);
  const indentOf = ({ from }: SyntaxNode): number => lineUpTo(text, from).search(/\S|$/);
  const put = (from: number, to: number, by: string): Change[] => [
    { kind: 'indentation', from, to, by },
  ];
  const blocks =
    grammar === 'python' ? [] : descendantsOf(root).filter(({ name }) => HAS_BODY.test(name));
  return blocks.flatMap((node) => {
    const body = node.lastChild!;
    const isBraced = text[body.from] === '{';
    // The body is left open, for the moved brace to close.
    const support = isBraced ? put(body.to - 1, body.to, '') : put(body.from, body.from, '{');
    const last = isBraced && childrenOf(body).at(-2);
    const next = childrenOf(node.parent!).find(({ from }) => from >= node.to);
    const moves: Rebuild[] = [];
    if (last && SIMPLE.test(last.name) && MOVED_MOST.test(textOf(last)))
      moves.push({ changes: put(last.from, last.to, `} ${textOf(last)}`), support });
    const mayMoveIn = next && SIMPLE.test(next.name) && body.name !== 'IfStatement';
    if (mayMoveIn && (indentOf(next) > indentOf(node) || MOVED_MOST.test(textOf(next))))
      moves.push({ changes: put(next.from, next.to, `${textOf(next)} }`), support });
    return moves;
  });
}

/** Each two parameters of one type, in each other's places. */
function swappedParameters(parsed: ParsedProgram): Rebuild[] {
  const { text, root } = parsed;
  const variables = variablesOf(parsed);
  return descendantsOf(root)
    .filter(({ name }) => /^(ParameterList|FormalParameters|ParamList)$/.test(name))
    .flatMap(({ from, to }) => {
      const own = variables.filter(({ at }) => from < at && at < to);
      return own.flatMap((a, at) =>
        own.slice(at + 1).flatMap((b): Rebuild[] => {
          const between = text.slice(a.at + a.name.length, b.at);
          const change = { from: a.at, to: b.at + b.name.length, by: b.name + between + a.name };
          return a.type === b.type ? [{ changes: [{ kind: 'parameters', ...change }] }] : [];
        }),
      );
    });
}

function lacksElse(node: SyntaxNode): boolean {
  return node.name === 'IfStatement' && (!node.getChild('else') || lacksElse(node.lastChild!));
}

function unsetVariables(parsed: ParsedProgram): Change[] {
  return variablesOf(parsed).flatMap(({ isUnset, name, at }): Change[] => {
    const [declarator, sizes] =
      /^\w+((?:\s*\[[^\]]*\])*)(?=\s*[,;])/.exec(parsed.text.slice(at, at + 100)) ?? [];
    // An array whose size is a variable cannot be given values as it is declared.
    if (!isUnset || !declarator || /[a-z]/.test(sizes)) return [];
    return [{ kind: 'unset', from: at, to: at + declarator.length, by: `${name}${sizes} = {0}` }];
  });
}

function arraySizes({ text, root }: ParsedProgram): Change[] {
  const sizes = descendantsOf(root).flatMap(
    ({ name, lastChild }) =>
      (name === 'ArrayDeclarator' &&
        lastChild?.prevSibling?.name !== '[' &&
        lastChild?.prevSibling) ||
      [],
  );
  return uniq(sizes).map(({ from, to }) => {
    const size = text.slice(from, to);
    return { kind: 'size', from, to, by: `(${size}) * ((${size}) < 200 ? 10 : 2) + 20` };
  });
}

function identityTests({ text, root }: ParsedProgram): Change[] {
  return descendantsOf(root).flatMap(
    ({ name, firstChild: left, lastChild: right, from, to }): Change[] => {
      const operator = name === 'BinaryExpression' ? text.slice(left!.to, right!.from).trim() : '';
      const [a, b] = operator ? [text.slice(from, left!.to), text.slice(right!.from, to)] : [];
      if (!/^[=!]=$/.test(operator) || /[=!]=|^(-?\d+|'.*'|null)$/m.test(`${a}\n${b}`)) return [];
      return [
        { kind: 'identity', from, to, by: `${operator === '!=' ? '!' : ''}Same_.of(${a}, ${b})` },
      ];
    },
  );
}

/** Contest programs start with macros and aliases that they mostly do not use. */
function isInTemplate(source: string, offset: number): boolean {
  return /^\s*(#|typedef|using)/.test(lineUpTo(source, offset));
}

function isInText(source: string, offset: number): boolean {
  return lineUpTo(source, offset).split(/(?<!\\)"/).length % 2 === 0;
}

function lineUpTo(source: string, offset: number): string {
  return source.slice(source.lastIndexOf('\n', offset) + 1, offset);
}
