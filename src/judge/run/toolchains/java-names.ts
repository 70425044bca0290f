const COMMENT_OR_LITERAL =
  /\/\/.*|\/\*[\s\S]*?\*\/|"""[\s\S]*?"""|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'/g;
const LANDMARK =
  /(?<![\w$.])(?:class|interface|enum|record)\s+(?<type>[\p{L}\p{N}_$]+)|(?<main>\bvoid\s+main\s*\()|[{};]|\bpublic\b/gu;

interface JavaNames {
  /** The public top-level type, after which javac wants the file named. */
  readonly publicType?: string;
  /** As `java` takes it: with its package, and with `$` before a nested class. */
  readonly mainClass?: string;
}

/**
 * Finds the names by following braces, which needs no parser. Of several `main` methods, that of the
 * class named like the file wins, as on an automarker; then the outermost, and then the public one.
 */
export function javaNames(source: string, fileStem?: string): JavaNames {
  const code = source.replace(COMMENT_OR_LITERAL, ' ');
  /** For each open brace, the type whose body it opens, if any. */
  const scopes: (string | undefined)[] = [];
  const mains: string[][] = [];
  let declared: string | undefined;
  let isPublic = false;
  let publicType: string | undefined;

  for (const { 0: token, groups = {} } of code.matchAll(LANDMARK)) {
    if (token === 'public') isPublic = true;
    else if (groups.main) mains.push(scopes.filter((type) => type !== undefined));
    else if (groups.type) {
      declared = groups.type;
      if (isPublic && scopes.length === 0) publicType ??= declared;
    } else {
      if (token === '{') scopes.push(declared);
      if (token === '}') scopes.pop();
      declared = undefined;
      isPublic = false;
    }
  }

  const rank = (types: string[]): number =>
    types.join() === fileStem ? -Infinity : 2 * types.length - Number(types[0] === publicType);
  const main = mains
    .toSorted((a, b) => rank(a) - rank(b))
    .at(0)
    ?.join('$');
  const packageName = /^\s*package\s+([^;\s]+)\s*;/.exec(code)?.[1];
  return {
    publicType,
    mainClass: main ? [packageName, main].filter(Boolean).join('.') : undefined,
  };
}
