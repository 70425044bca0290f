// The variables of a program, as far as its text alone shows them.
import type { SyntaxNode } from '@lezer/common';
import { descendantsOf, isMacroLoop, type ParsedProgram } from './sites';

export interface Variable {
  readonly name: string;
  /** As it is written, with `[]` for each dimension. In Python, only whether it is indexed. */
  readonly type: string;
  readonly isNumber: boolean;
  /** It is declared in a function, with no value. */
  readonly isUnset: boolean;
  /** Of its name, where it is declared. */
  readonly at: number;
  readonly scope: { readonly from: number; readonly to: number };
}

const DECLARATION =
  /^(Declaration|ParameterDeclaration|LocalVariableDeclaration|FieldDeclaration|FormalParameter|ForSpec|ForRangeLoop)$/;
const DECLARATOR = /^(Init|Array|Pointer|Reference|Variable)Declarator$/;
const SCOPE =
  /^(CompoundStatement|Block|(Enhanced)?ForStatement|ForRangeLoop|FunctionDefinition|MethodDeclaration|ClassBody|Program|Script)$/;
const NUMBER_TYPE = /^((un)?signed|long|short|int|char|float|double|size_t|u?int\d+_t|u?ll|\s)+$/;

/** In the order of their declarations. */
export function variablesOf(parsed: ParsedProgram): Variable[] {
  const nodes = descendantsOf(parsed.root);
  return nodes.flatMap(
    (node) => (parsed.grammar === 'python' ? assignedAt : declaredAt)(node, parsed.text) ?? [],
  );
}

function declaredAt(node: SyntaxNode, text: string): Variable | undefined {
  if (isMacroLoop(node, text)) return counterOf(node, text);
  if (node.name !== 'Identifier' && node.name !== 'Definition') return undefined;
  let declarator = node;
  let dimensions = '';
  while (
    DECLARATOR.test(declarator.parent?.name ?? '') &&
    declarator.parent!.firstChild!.from === declarator.from
  ) {
    declarator = declarator.parent!;
    if (/^(Array|Pointer)/.test(declarator.name)) dimensions += '[]';
  }
  const declaration = declarator.parent;
  const type = declaration?.getChild('Type') ?? declaration?.firstChild;
  if (!declaration || !type || !DECLARATION.test(declaration.name) || type === declarator)
    return undefined;
  // What a loop goes over stands in the same node as the loop's own variable.
  if (/^For/.test(declaration.name) && !/^\s*:/.test(text.slice(node.to))) return undefined;
  const written = text.slice(type.from, type.to) + dimensions;
  const scope = scopeOf(declaration);
  // The parameters of a prototype, and the members of a struct, are in no scope.
  const isParameter = declaration.name === 'ParameterDeclaration';
  if (
    isParameter
      ? scope.name !== 'FunctionDefinition'
      : declaration.parent?.name === 'FieldDeclarationList'
  )
    return undefined;
  const isLocal =
    /^(Declaration|LocalVariableDeclaration)$/.test(declaration.name) && scope.name !== 'Program';
  return {
    name: text.slice(node.from, node.to),
    type: written,
    isNumber: NUMBER_TYPE.test(written),
    isUnset: isLocal && !text.slice(declarator.from, declarator.to).includes('='),
    at: node.from,
    scope: { from: scope.name === 'ClassBody' ? scope.from : declarator.to, to: scope.to },
  };
}

function counterOf({ from, to, lastChild }: SyntaxNode, text: string): Variable | undefined {
  const name = /^\w+\s*\(\s*(\w+)\s*,/.exec(text.slice(from, to))?.[1];
  const scope = { from: lastChild!.from, to };
  return name ? { name, type: 'int', isNumber: true, isUnset: false, at: from, scope } : undefined;
}

function assignedAt(node: SyntaxNode, text: string): Variable | undefined {
  const { parent, name: kind } = node;
  if (kind !== 'VariableName' || !parent) return undefined;
  const isTarget = (end: string): boolean => node.to <= (parent.getChildren(end).at(-1)?.from ?? 0);
  if (!(
    parent.name === 'ParamList' ||
    (isTarget('in') && /^For|Comprehension/.test(parent.name)) ||
    (parent.name === 'AssignStatement' && isTarget('AssignOp'))
  ))
    return undefined;
  const name = text.slice(node.from, node.to);
  const isIndexed = RegExp(String.raw`(?<![\w.])${name}[[.]|(len\(|\bin )${name}\b`).test(text);
  let scope = parent;
  while (scope.parent && !/^FunctionDefinition$|Comprehension/.test(scope.name))
    scope = scope.parent;
  const type = isIndexed ? '[]' : '';
  return {
    name,
    type,
    isNumber: !isIndexed,
    isUnset: false,
    at: node.from,
    scope: { from: scope.from, to: scope.to },
  };
}

function scopeOf(node: SyntaxNode): SyntaxNode {
  return SCOPE.test(node.name) || !node.parent ? node : scopeOf(node.parent);
}
