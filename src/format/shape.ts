// The shape of a format's inputs, as its text alone tells it: which values are sizes, what must hold of
// each value, and what each loop reads. Generating, shrinking, drawing and diagnosing all go by it.
import { type Collection, collectionsOf, type Structure, structuresOf } from './collections';
import { type LoopFacts, loopFacts, type ReadFacts, readFacts } from './facts';
import {
  allCommands,
  type Format,
  isLoop,
  isRead,
  type Loop,
  type NumberRead,
  type Read,
} from './syntax';

export interface Shape {
  readonly reads: ReadonlyMap<Read, ReadFacts>;
  readonly loops: ReadonlyMap<Loop, LoopFacts>;
  /** In the order of the text, so that a grid comes before its rows. */
  readonly collections: readonly Collection[];
  readonly structures: readonly Structure[];
  /** Present if the input is a number of cases and then those cases. */
  readonly cases?: { readonly count: NumberRead; readonly loop: Loop };
}

const CASE_COUNTS = /^(t|tc|tt|nt|(num|n)?(tests?|cases?|testcases?|runs?))$/;
const known = new WeakMap<Format, Shape>();

/** Throws a `FormatError` if a structure does not suit the variables that it names. */
export function shapeOf(format: Format): Shape {
  if (!known.has(format)) known.set(format, analyse(format));
  return known.get(format)!;
}

function analyse(format: Format): Shape {
  const commands = allCommands(format.commands);
  const loops = new Map(commands.filter(isLoop).map((loop) => [loop, loopFacts(loop, commands)]));
  const reads = readFacts(format, commands, loops);
  const cases = casesIn(format);
  const structures = structuresOf(format, reads, cases?.loop);
  const collections = collectionsOf(format, reads, structures, cases?.loop);
  return { reads, loops, cases, structures, collections };
}

/** A number of cases looks just like the length of a list, so this goes by the variable's name. */
function casesIn({ commands }: Format): Shape['cases'] {
  const [count, loop, ...rest] = commands.filter(
    (command) => isRead(command) || isLoop(command) || command.kind === 'if',
  );
  if (count?.kind !== 'integer' || loop?.kind !== 'repeat' || loop.separator || rest.length > 0)
    return undefined;
  const name = count.target?.name ?? '';
  return CASE_COUNTS.test(name) && loop.control.kind === 'variable' && loop.control.name === name
    ? { count, loop }
    : undefined;
}
