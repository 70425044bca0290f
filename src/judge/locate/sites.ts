// The places in a program where a probe or a small change can go: its statements, conditions and values.
import type { SyntaxNode } from '@lezer/common';
import { lineAt } from '../../base/text/lines';
import type { Grammar } from '../run/languages/toolchain';

export interface Site {
  /** An `effect` is the first or the last part of a `for`, and a `value` is what a variable starts as. */
  readonly kind: 'statement' | 'condition' | 'effect' | 'value';
  readonly from: number;
  readonly to: number;
  readonly line: number;
  readonly node: SyntaxNode;
  /** For a value: where its declaration starts, if a statement can go there. */
  readonly declaredAt?: number;
}

export interface ParsedProgram {
  readonly text: string;
  readonly grammar: Grammar;
  readonly root: SyntaxNode;
  /** In the order of the text. None lies inside another. */
  readonly sites: readonly Site[];
}

const MAX_CHARACTERS = 60_000;
const PARSERS = {
  c: () => import('@lezer/cpp'),
  java: () => import('@lezer/java'),
  python: () => import('@lezer/python'),
};
const STATEMENT =
  /^(Expression|Return|Break|Continue|Throw|Assign|Update|Raise|Delete|Print)Statement$/;
const BLOCK = /^(CompoundStatement|Block|ConstructorBody)$/;

/** Undefined for a program that is too long to be worth it. */
export async function parseProgram(
  text: string,
  grammar: Grammar,
): Promise<ParsedProgram | undefined> {
  if (text.length > MAX_CHARACTERS || text.includes('__future__')) return undefined;
  const root = (await PARSERS[grammar]()).parser.parse(
    grammar === 'c' ? withLoopsAsIfs(text) : text,
  ).topNode;
  const sites: Site[] = [];
  const visit = (node: SyntaxNode): void => {
    const found = (grammar === 'python' ? pythonSiteAt : bracedSiteAt)(node, text);
    const isWhole = found && !descendantsOf(node).some((each) => isUnusable(each, grammar));
    if (isWhole)
      sites.push({ from: node.from, to: node.to, ...found, node, line: lineAt(text, node.from) });
    else if (!isCompileTime(node, text)) childrenOf(node).forEach(visit);
  };
  visit(root);
  return { text, grammar, root, sites };
}

/**
 * The parser knows no macros, so `rep(i, n)` is given to it as `if (   n)`, in the same space.
 * The last argument, which is the loop's bound, then stands as the condition.
 */
function withLoopsAsIfs(text: string): string {
  const names = text.match(/(?<=#\s*define\s+)\w{2,}(?=\([^)]*\)\s*for\b)/g);
  if (!names) return text;
  const use = RegExp(
    String.raw`(?<!define\s+)\b(${names.join('|')})(\s*\()((?:(?:[^()\n]|\([^()]*\))*,)?)`,
    'g',
  );
  return text.replace(
    use,
    (_, name: string, opening: string, leading: string) =>
      'if'.padEnd(name.length) + opening + ' '.repeat(leading.length),
  );
}

/** Whether a node is a use of a macro such as `rep`, which stands for the head of a loop. */
export function isMacroLoop({ name, from }: SyntaxNode, text: string): boolean {
  return name === 'IfStatement' && !/^if\b/.test(text.slice(from, from + 3));
}

export function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children = [];
  for (let child = node.firstChild; child; child = child.nextSibling)
    if (!child.name.endsWith('Comment')) children.push(child);
  return children;
}

/** The node itself first. */
export function descendantsOf(node: SyntaxNode): SyntaxNode[] {
  return [node, ...childrenOf(node).flatMap(descendantsOf)];
}

type Found = Pick<Site, 'kind'> & Partial<Site>;

function pythonSiteAt(node: SyntaxNode, text: string): Found | undefined {
  if (STATEMENT.test(node.name))
    return /^[rb]?["'][^]*["']$/.test(text.slice(node.from, node.to))
      ? undefined
      : { kind: 'statement' };
  const before = node.prevSibling?.name ?? '';
  if (
    !/^(If|While|For)Statement$/.test(node.parent?.name ?? '') ||
    node.nextSibling?.name !== 'Body'
  )
    return undefined;
  if (before === 'in') return { kind: 'value' };
  return /^(if|elif|while)$/.test(before) ? { kind: 'condition' } : undefined;
}

/** For C, C++ and Java. */
function bracedSiteAt(node: SyntaxNode, text: string): Found | undefined {
  const { parent, name } = node;
  const own = text.slice(node.from, node.to);
  if (!parent || /^\(?\s*(true|;)?\s*\)?$/.test(own)) return undefined;
  if (STATEMENT.test(name))
    return own.endsWith(';') && isInBody(node) ? { kind: 'statement' } : undefined;
  if (
    /^(ConditionClause|ParenthesizedExpression)$/.test(name) &&
    /^(If|While|Do|Switch)Statement$/.test(parent.name)
  ) {
    const bound = childrenOf(node).at(-2);
    if (bound && isMacroLoop(parent, text))
      return { kind: 'value', from: bound.from, to: bound.to };
    const isPlain = !own.includes(';') && !node.getChild('Declaration');
    const kind = parent.name === 'SwitchStatement' ? 'value' : 'condition';
    return isPlain ? { kind, from: node.from + 1, to: node.to - 1 } : undefined;
  }
  if (!node.type.is('Expression') && !/Expression$|Literal$|^Number$/.test(name)) return undefined;
  if (/^For(Statement|Spec)$/.test(parent.name) && !parent.getChild(':')) {
    const isTest =
      /;\s*$/.test(text.slice(parent.from, node.from).replace(/\s+/g, ' ')) &&
      /^\s*;/.test(text.slice(node.to, parent.to));
    return { kind: isTest ? 'condition' : 'effect' };
  }
  return valueSiteAt(node, text);
}

function valueSiteAt(node: SyntaxNode, text: string): Found | undefined {
  const declarator = node.parent!;
  const declaration = declarator.parent;
  const isValue =
    /^(Init|Variable)Declarator$/.test(declarator.name) &&
    node.from > declarator.from &&
    node.to === declarator.to;
  if (!isValue || !declaration) return undefined;
  // A constant, an array, a pointer or a reference may need its value just as it is written.
  const head =
    text.slice(declaration.from, declaration.firstChild!.to) +
    text.slice(declarator.from, node.from);
  if (declarator.name === 'InitDeclarator' && (/[[*&]|static|const/.test(head) || !isInBody(node)))
    return undefined;
  return {
    kind: 'value',
    declaredAt: BLOCK.test(declaration.parent?.name ?? '') ? declaration.from : undefined,
  };
}

function isInBody(node: SyntaxNode | null): boolean {
  return node !== null && (BLOCK.test(node.name) || isInBody(node.parent));
}

/** The parser has not understood it, or it holds statements of its own. */
function isUnusable({ type, name }: SyntaxNode, grammar: Grammar): boolean {
  return (
    type.isError ||
    BLOCK.test(name) ||
    name === 'ClassBody' ||
    (grammar === 'c' && name === 'PreprocDirective')
  );
}

function isCompileTime({ name, from }: SyntaxNode, text: string): boolean {
  return (
    name === 'FunctionDefinition' && /^[^(]*\bconst(expr|eval)\b/.test(text.slice(from, from + 80))
  );
}
