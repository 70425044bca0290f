// The one reader of YAML. It takes a file as people paste it, and names the line of any mistake.
import { minBy } from 'es-toolkit';
import { diffChars } from 'diff';
import * as v from 'valibot';
import {
  type Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
  type YAMLError,
} from 'yaml';
import { listed } from './text/words';
import { UserError } from './user-error';

const PLAIN_WORDS: Partial<Record<YAMLError['code'], string>> = {
  TAB_AS_INDENT: 'This line is indented with a tab. Use spaces',
  DUPLICATE_KEY: 'This key is given twice',
  BAD_INDENT: 'This line is not indented like those around it, or a bracket above is not closed',
  BLOCK_AS_IMPLICIT_KEY:
    'This line has a second colon, or the next is indented too far. Put a value with a colon in quotes',
  MULTILINE_IMPLICIT_KEY: 'This line should read "key: value", with a space after the colon',
  MULTIPLE_DOCS: 'A second document starts here. Remove the line of dashes',
};
const MAX_TYPOS = 3;

/** A map that refuses a key which it does not have, and suggests the one that was meant. */
export function strictMap<Entries extends v.ObjectEntries>(
  entries: Entries,
): v.StrictObjectSchema<Entries, v.ErrorMessage<v.StrictObjectIssue>> {
  return v.strictObject(entries, ({ expected, input }) => {
    if (expected === 'Object') return 'must be a map, with a line "key: value" for each entry';
    if (expected !== 'never') return 'is missing';
    const typos = (key: string): number =>
      diffChars(String(input).toLowerCase(), key)
        .filter(({ added, removed }) => added || removed)
        .reduce((sum, { count }) => sum + count, 0);
    const keys = Object.keys(entries);
    const nearest = minBy(keys, typos)!;
    return typos(nearest) <= MAX_TYPOS
      ? `is not a known key. Write ${nearest}`
      : `is not a known key. The keys here are ${listed(keys, 'and', 12)}`;
  });
}

export class YamlFile {
  private readonly lineCounter = new LineCounter();
  private readonly document: Document;

  /** With `hasOnlyText`, no value is taken for a number, a truth value or null. */
  constructor(
    text: string,
    private readonly name: string,
    { hasOnlyText = false } = {},
  ) {
    const typed = text
      .replace(/\r\n?/g, '\n')
      .replace(/[^\S\t\n]/g, ' ')
      .replace(/^ *(```|~~~).*/gm, '');
    const { lineCounter } = this;
    const schema = hasOnlyText ? 'failsafe' : 'core';
    this.document = parseDocument(typed, { lineCounter, schema, prettyErrors: false });
  }

  /** An empty file is an empty map. A schema's messages should complete "limits.memory …". */
  parse<Schema extends v.GenericSchema>(schema: Schema): v.InferOutput<Schema> {
    const result = v.safeParse(schema, this.data() || {});
    if (result.success) return result.output;
    const [{ path = [], message }] = result.issues;
    const keys = path.map(({ key }) => key);
    // The line already says which item of a list it is.
    const subject = keys.filter((key) => typeof key !== 'number').join('.');
    throw new UserError(`${this.whereIs(...keys)}: ${subject || 'The file'} ${message}.`);
  }

  /** As "scheme.yaml:12", for the deepest of some nested keys that the file has. */
  whereIs(...keys: unknown[]): string {
    let node: unknown = this.document.contents;
    let offset = 0;
    for (const key of keys) {
      const pairs = isMap(node) ? node.items : [];
      const pair = pairs.find((each) => isScalar(each.key) && String(each.key.value) === key);
      const item = isSeq(node) ? node.items[Number(key)] : undefined;
      const start = pair?.key ?? item;
      if (isNode(start)) offset = start.range?.[0] ?? offset;
      node = pair?.value ?? item;
    }
    return this.lineAt(offset);
  }

  private data(): unknown {
    const { document } = this;
    const refusal = (offset: number | undefined, message: string): UserError =>
      new UserError(`${this.lineAt(offset ?? 0)}: ${message}.`);
    const [error] = document.errors;
    if (error) throw refusal(error.pos[0], PLAIN_WORDS[error.code] ?? error.message);
    visit(document, {
      Alias(_, alias) {
        if (!alias.resolve(document))
          throw refusal(alias.range?.[0], 'A value that starts with * must be in quotes');
      },
    });
    try {
      return document.toJS();
    } catch {
      throw refusal(0, 'Its aliases (*name) expand to too much');
    }
  }

  private lineAt(offset: number): string {
    return `${this.name}:${this.lineCounter.linePos(offset).line || 1}`;
  }
}

export function readYaml<Schema extends v.GenericSchema>(
  text: string,
  fileName: string,
  schema: Schema,
): v.InferOutput<Schema> {
  return new YamlFile(text, fileName).parse(schema);
}
