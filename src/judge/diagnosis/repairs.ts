// Beginners' faults that show only in the source. Each is tested by building the program again with
// that one fault taken out, which must then be right on the input that it failed.
import type { Diagnosis } from '../results';
import type { SourceFile } from '../run/languages/source';

interface Repair extends Omit<Diagnosis, 'evidence'> {
  readonly extensions: readonly string[];
  /** Completes "Built again so that …". */
  readonly change: string;
  /** The source without the fault, on the same lines. It is the same text if the fault cannot be there. */
  apply(source: string): string;
}

/** A Java expression of names, calls and indices, such as `in.nextLine().trim()`. */
const CHAIN =
  /(?<![\w.)\]"])[a-zA-Z_]\w*(?:\[[^[\]]*\]|\.\w+|\((?:"(?:\\.|[^"\\])*"|[^()"]|\([^()"]*\))*\))*/g;
const MAKES_TEXT =
  /\.(next|nextLine|readLine|nextToken|trim|strip|split|substring|toString|toLowerCase|toUpperCase|valueOf)\((?:"(?:\\.|[^"\\])*"|[^()"]|\([^()"]*\))*\)(\[[^[\]]*\])?$/;
const JAVA_HELPER = `
class Repaired_ {
  static String line(java.util.Scanner in) { String line = in.nextLine(); return line.trim().isEmpty() ? in.nextLine() : line; }
  static <T> T shared(T any) { return any; }
  static String shared(String text) { return text == null ? null : text.intern(); }
  static String[] shared(String[] texts) { for (int i = 0; i < texts.length; i++) texts[i] = texts[i].intern(); return texts; }
}
`;

const LEFTOVER_LINE = {
  id: 'leftover-line',
  title: 'Reads the empty rest of a line',
  change: 'an empty rest of a line is skipped',
  rule: 'Reading a number stops before the end of its line. Reading a line next gives what is left of that one, which is nothing.',
};
const STRING_IDENTITY = {
  id: 'string-identity',
  title: 'Compares strings by identity',
};

const REPAIRS: readonly Repair[] = [
  {
    ...LEFTOVER_LINE,
    extensions: ['.java'],
    message:
      'Your program calls nextLine() after nextInt() or next(), and gets the empty rest of that line instead of the next one.',
    apply: (source) =>
      /\.next(Int|Long|Double)?\(\)/.test(source)
        ? withHelper(
            source,
            source.replace(
              /(?<![;{}]\s*)\b(\w+)\.nextLine\(\)|\b(\w+)\.nextLine\(\)(?!\s*;)/g,
              'Repaired_.line($1$2)',
            ),
          )
        : source,
  },
  {
    ...LEFTOVER_LINE,
    extensions: ['.cpp', '.cc', '.cxx'],
    message:
      'Your program calls getline() after >>, and gets the empty rest of that line instead of the next one.',
    apply: (source) =>
      /cin\s*>>/.test(source)
        ? source.replace(/getline\s*\(\s*((?:std::)?cin)\s*,/g, 'getline($1 >> std::ws,')
        : source,
  },
  {
    ...STRING_IDENTITY,
    extensions: ['.java'],
    message:
      'Your program compares strings with == or !=, which asks whether they are one object, and not whether they have the same letters.',
    change: 'equal strings are always one object, which changes nothing else',
    rule: 'Two strings that are read from the input are different objects, even if they are spelled alike.',
    apply: (source) =>
      /[=!]=/.test(source) ? withHelper(source, withSharedTexts(source)) : source,
  },
  {
    ...STRING_IDENTITY,
    extensions: ['.py'],
    message:
      'Your program compares values with "is", which asks whether they are one object, and not whether they are equal.',
    change: 'those comparisons ask for equality',
    apply: (source) =>
      source.replace(/^[^#\n]*/gm, (code) =>
        code.replace(/(?<!["'].*) is( not)? (?!not |None|True|False)/g, (_, not) =>
          not ? ' != ' : ' == ',
        ),
      ),
  },
];

/** `isRightAfter` builds a source, and runs it on the counterexample. */
export async function findRepair(
  source: SourceFile,
  isRightAfter: (text: string) => Promise<boolean>,
): Promise<Diagnosis | undefined> {
  for (const { extensions, change, apply, ...diagnosis } of REPAIRS) {
    const text = extensions.some((extension) => source.file.toLowerCase().endsWith(extension))
      ? apply(source.text)
      : source.text;
    if (text !== source.text && (await isRightAfter(text)))
      return {
        ...diagnosis,
        evidence: `Built again so that ${change}, it is right on this input.`,
      };
  }
  return undefined;
}

function withHelper(original: string, changed: string): string {
  return changed === original ? original : changed + JAVA_HELPER;
}

function withSharedTexts(code: string): string {
  return code.replace(
    new RegExp(`"(?:\\\\.|[^"\\\\\\n])*"|//.*|${CHAIN.source}`, 'g'),
    (chain, offset: number) => {
      if (/^["/]/.test(chain)) return chain;
      const open = chain.search(/[([]/);
      if (MAKES_TEXT.test(chain) && !/new\s+$/.test(code.slice(Math.max(0, offset - 8), offset)))
        return `Repaired_.shared(${chain})`;
      // The text may be made among the arguments, or inside the brackets of an "if" or a "for".
      return open < 0 ? chain : chain.slice(0, open + 1) + withSharedTexts(chain.slice(open + 1));
    },
  );
}
