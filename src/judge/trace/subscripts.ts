// Finds the variables that a source uses as indices, in any of the four languages.

/** As in `list[row]` or `list[row][column]`. An index that is not a variable, give or take a number, is left out. */
export interface Subscript {
  readonly list: string;
  readonly row?: string;
  readonly column?: string;
  /** Something is added to an index, or the variable only goes into one. */
  readonly isIndirect: boolean;
  /** As in `queue[tail++]`: the list is filled or emptied in order. */
  readonly isCursor?: boolean;
}

const INDEX = String.raw`\s*(?:\[([^[\]]*)\]|\.(?:get|at|charAt)\(([^()]*)\))`;
const SUBSCRIPT = new RegExp(String.raw`\b([A-Za-z_]\w*)(?=${INDEX}(?:${INDEX})?)`, 'g');
const VARIABLE = /^\s*(?:\+\+|--)?([A-Za-z_]\w*)\s*(?:[-+]\s*\d+|\+\+|--)?\s*$/;
const MIDDLE = /\b(\w+)\s*=([^=;\n]*)(?:\/\s*2|>>\s*1)\b/g;
/** `int a[n]` and `new int[n]` give a size. */
const DECLARATION = /\b(?:int|long|char|bool|double|float|ll|new)\s+\w+(?:\[[^\]]*\])+/g;

export function subscriptsIn(source: string): Subscript[] {
  const code = source.replace(DECLARATION, '');
  const variableIn = (index = ''): string | undefined => VARIABLE.exec(index)?.[1];
  const found = [...code.matchAll(SUBSCRIPT)].map(([, list, a, b, c, d]) => ({
    list,
    row: variableIn(a ?? b),
    column: variableIn(c ?? d),
    isIndirect: /[-+]\s*\d/.test(a ?? b),
    isCursor: /\+\+|--/.test(a ?? b),
  }));
  // The ends of a binary search are places in the list too, though only their middle is an index.
  const ends = [...code.matchAll(MIDDLE)].flatMap(([, middle, sum]) =>
    found
      .filter(({ row }) => row === middle)
      .flatMap(({ list }) =>
        (sum.match(/[A-Za-z_]\w*/g) ?? []).map((row) => ({ list, row, isIndirect: true })),
      ),
  );
  const all: Subscript[] = [...found, ...ends].filter((each: Subscript) => each.row ?? each.column);
  return [...new Map(all.map((each) => [JSON.stringify(each), each])).values()];
}
