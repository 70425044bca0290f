// Java has no build that stops at an overflow. So a copy of the source gets calls in place of + - and *.
import type { SyntaxNode } from '@lezer/common';

const METHODS: Partial<Record<string, string>> = { '+': 'add', '-': 'subtract', '*': 'multiply' };

/** The overloads keep each expression's type as it was. */
const CHECKS = `\nclass Checked_ {
  static String add(Object a, Object b) { return "" + a + b; }
${Object.entries(METHODS)
  .flatMap(([operator, name]) => [
    ...['int', 'long'].map(
      (type) => `static ${type} ${name}(${type} a, ${type} b) { return Math.${name}Exact(a, b); }`,
    ),
    ...['float', 'double'].map(
      (type) => `static ${type} ${name}(${type} a, ${type} b) { return a ${operator} b; }`,
    ),
  ])
  .join('\n')}
}\n`;

/** Every line stays where it was. */
export async function withOverflowChecks(text: string): Promise<string> {
  const { parser } = await import('@lezer/java');
  const textOf = ({ from, to }: SyntaxNode): string => text.slice(from, to);
  const rewritten = (node: SyntaxNode): string => {
    const left = node.firstChild;
    const operator = node.firstChild?.nextSibling;
    const right = node.lastChild;
    const method = operator && METHODS[textOf(operator).replace(/=$/, '')];
    if (left && right && method && !isConstant(node) && !/["']/.test(textOf(node))) {
      const lines = text.slice(left.to, right.from).replace(/[^\n]/g, '');
      const call = `Checked_.${method}(${rewritten(left)},${lines} ${rewritten(right)})`;
      if (node.name === 'BinaryExpression') return call;
      // Both sides are worked out only once, so the left must have no effect of its own.
      if (node.name === 'AssignmentExpression' && !/\+\+|--|[(=\n]/.test(textOf(left)))
        return `${textOf(left)} = ${call}`;
    }
    let result = '';
    let end = node.from;
    for (let child = node.firstChild; child; child = child.nextSibling) {
      result += text.slice(end, child.from) + rewritten(child);
      end = child.to;
    }
    return result + text.slice(end, node.to);
  };
  return rewritten(parser.parse(text).topNode) + CHECKS;

  function isConstant(node: SyntaxNode): boolean {
    return !/(?<![\d.])[a-z_]/i.test(textOf(node));
  }
}
