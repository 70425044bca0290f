// What a format's text says of each read and loop: which values are sizes, and what must hold of each value.
import type { Span } from '../base/text/span';
import {
  allCommands,
  type Command,
  type Expression,
  type Format,
  isLoop,
  isRead,
  type Loop,
  namesIn,
  partsOf,
  type Read,
  writtenAs,
} from './syntax';

/** A test that must hold once a value is read, whenever all of its `guards` do. */
export interface Constraint {
  readonly guards: readonly Expression[];
  readonly test: Expression;
}

/** The same, for a test of the form `value OPERATOR other`, or `STRLEN(value) OPERATOR other`. */
export interface Bound extends Constraint {
  readonly operator: string;
  readonly other: Expression;
  readonly isOfLength: boolean;
}

export interface ReadFacts {
  /** The loops around it, the outermost first. */
  readonly loops: readonly Loop[];
  /** A count says how often a loop turns or how long a word is. A limit bounds the values in a loop. */
  readonly role: 'count' | 'limit' | 'data';
  /** The variables that its upper bound comes from. */
  readonly boundedBy: readonly string[];
  readonly constraints: readonly (Constraint | Bound)[];
  /** From an assertion such as x % 250 == 0, which random values would seldom meet. */
  readonly multipleOf?: bigint;
  /** The variables of each UNIQUE whose tuples this read completes. */
  readonly uniques: readonly (readonly string[])[];
}

export interface LoopFacts {
  /** The variables that its count comes from. */
  readonly countedBy: readonly string[];
  readonly isInnermost: boolean;
  /** It is a WHILE whose condition tests a value that it reads, or a flag that such a test sets. */
  readonly isEndedByValue: boolean;
}

const MIRRORED: Record<string, string> = {
  '<': '>',
  '>': '<',
  '<=': '>=',
  '>=': '<=',
  '==': '==',
  '!=': '!=',
};

/** The variables in an expression, and those that SET works them out from. */
function sourcesIn(commands: readonly Command[], expression: Expression): string[] {
  const assignments = commands.flatMap((each) => (each.kind === 'set' ? each.assignments : []));
  const names = new Set(namesIn(expression));
  for (const name of names)
    for (const [target, value] of assignments)
      if (target.name === name) namesIn(value).forEach((source) => names.add(source));
  return [...names];
}

export function loopFacts(loop: Loop, commands: readonly Command[]): LoopFacts {
  const inner = allCommands(loop.body);
  const flags = loop.kind === 'while' ? namesIn(loop.control) : [];
  const setsFlag = (command: Command): boolean =>
    command.kind === 'set' && command.assignments.some(([{ name }]) => flags.includes(name));
  const guards = inner.flatMap((each) =>
    each.kind === 'if' && allCommands([each]).some(setsFlag) ? namesIn(each.test) : [],
  );
  const tested = [...flags, ...guards];
  return {
    countedBy: loop.kind === 'repeat' ? sourcesIn(commands, loop.control) : [],
    isInnermost: !inner.some(isLoop),
    isEndedByValue: inner.filter(isRead).some(({ target }) => tested.includes(target?.name ?? '')),
  };
}

export function readFacts(
  format: Format,
  commands: readonly Command[],
  loops: ReadonlyMap<Loop, LoopFacts>,
): Map<Read, ReadFacts> {
  const sourcesOf = (expression: Expression): string[] => sourcesIn(commands, expression);
  const inside = new Map([...loops.keys()].map((loop) => [loop, allCommands([loop])]));
  const uniques = commands
    .flatMap((command) => (command.kind === 'assert' ? conjunctsOf(command.test) : []))
    .flatMap((test) => (test.kind === 'unique' ? [test] : []));
  const all = commands.filter(isRead);
  const constraints = new Map(all.map((read) => [read, constraintsOn(format, read, commands)]));
  const loopsAround = (read: Read): Loop[] =>
    [...loops.keys()].filter((loop) => inside.get(loop)?.includes(read));
  const boundedBy = (read: Read): string[] => (read.kind === 'integer' ? sourcesOf(read.most) : []);

  const lengths = [...constraints.values()]
    .flat()
    .flatMap((each) => ('other' in each && each.isOfLength ? sourcesOf(each.other) : []));
  const counts = [...[...loops.values()].flatMap(({ countedBy }) => countedBy), ...lengths];
  const limits = all.filter((read) => loopsAround(read).length > 0).flatMap(boundedBy);
  const roleOf = (name: string): ReadFacts['role'] => {
    if (counts.includes(name)) return 'count';
    return limits.includes(name) ? 'limit' : 'data';
  };
  return new Map(
    all.map((read): [Read, ReadFacts] => {
      const name = read.kind === 'integer' ? (read.target?.name ?? '') : '';
      const completes = (test: Span & { names: readonly string[] }): boolean =>
        read ===
        all.findLast(
          ({ start, target }) =>
            start < test.start &&
            target &&
            target.indices.length > 0 &&
            test.names.includes(target.name),
        );
      return [
        read,
        {
          loops: loopsAround(read),
          role: roleOf(name),
          boundedBy: boundedBy(read),
          constraints: constraints.get(read)!,
          multipleOf: constraints.get(read)!.map(divisorIn).find(Boolean),
          uniques: uniques.filter(completes).map(({ names }) => names),
        },
      ];
    }),
  );
}

/** The assertions after a read that speak of its variable, and of nothing that is set after it. */
function constraintsOn(
  format: Format,
  read: Read,
  commands: readonly Command[],
): (Constraint | Bound)[] {
  const { target } = read;
  if (!target) return [];
  const block = blockAround(read, format, commands);
  const changed = new Set<string>();
  const isSettled = (test: Expression): boolean =>
    partsOf(test).every(({ kind }) => kind !== 'match' && kind !== 'eof' && kind !== 'unique') &&
    !namesIn(test).some((name) => changed.has(name));
  const isTarget = (expression: Expression): boolean =>
    writtenAs(format, expression) === writtenAs(format, target);
  const boundOf = (
    side: Expression,
    operator: string,
    other: Expression,
  ): Omit<Bound, keyof Constraint> | undefined => {
    const isOfLength = side.kind === 'length';
    return isTarget(isOfLength ? side.operand : side) && !partsOf(other).some(isTarget)
      ? { operator, other, isOfLength }
      : undefined;
  };

  const within = (
    later: readonly Command[],
    guards: readonly Expression[],
  ): (Constraint | Bound)[] =>
    later.flatMap((command) => {
      if (command.kind === 'if' && isSettled(command.test)) {
        const opposite: Expression = { ...command.test, kind: 'not', operand: command.test };
        return [
          ...within(command.body, [...guards, command.test]),
          ...within(command.otherwise, [...guards, opposite]),
        ];
      }
      for (const inner of allCommands([command]))
        variablesSetBy(inner).forEach((name) => changed.add(name));
      if (command.kind !== 'assert') return [];
      return conjunctsOf(command.test)
        .filter((test) => isSettled(test) && namesIn(test).includes(target.name))
        .map((test) => {
          const canBound =
            test.kind === 'compare' && !guards.some((guard) => partsOf(guard).some(isTarget));
          const bound =
            canBound &&
            (boundOf(test.left, test.operator, test.right) ??
              boundOf(test.right, MIRRORED[test.operator], test.left));
          return { guards, test, ...bound };
        });
    });
  return within(block.slice(block.indexOf(read) + 1), []);
}

function blockAround(read: Read, format: Format, commands: readonly Command[]): readonly Command[] {
  const blocks = commands.flatMap((command) => [
    ...('body' in command ? [command.body] : []),
    ...('otherwise' in command ? [command.otherwise] : []),
  ]);
  return [format.commands, ...blocks].find((each) => each.includes(read)) ?? [];
}

function divisorIn({ guards, test }: Constraint): bigint | undefined {
  if (guards.length > 0 || test.kind !== 'compare' || test.operator !== '==') return undefined;
  const { left, right } = test;
  if (left.kind !== 'arithmetic' || left.operator !== '%' || left.left.kind !== 'variable')
    return undefined;
  const [divisor, remainder] = [left.right, right].map((each) =>
    each.kind === 'constant' ? each.value : undefined,
  );
  return remainder === 0 && typeof divisor === 'number' ? BigInt(divisor) : undefined;
}

function variablesSetBy(command: Command): readonly string[] {
  if (command.kind === 'set') return command.assignments.map(([{ name }]) => name);
  if (command.kind === 'unset') return command.names;
  if (isLoop(command)) return command.counter ? [command.counter.name] : [];
  return isRead(command) && command.target ? [command.target.name] : [];
}

function conjunctsOf(test: Expression): Expression[] {
  return test.kind === 'logic' && test.operator === '&&'
    ? [test.left, test.right].flatMap(conjunctsOf)
    : [test];
}
