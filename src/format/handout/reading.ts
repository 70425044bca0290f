// What is known while a handout's sentences are read: the input's values, their names, and what has been said of them.
import { type Field, fieldsIn, type Item, type Repeat } from '../draft/model';
import { isTestable, type Places } from './bounds';
import { keyOf, VARIABLE } from './notation';
import type { ValueStep } from './steps';
import { combined, lengthOf, type Lookup, type Relation, type Term, valueOf } from './relations';
import type { Sentence } from './sections';

export class Reading {
  readonly places: Places;
  readonly fields: readonly Field[];
  readonly relations: Relation[] = [];
  /** Names for the length of a word, such as the n of "a string of length n". */
  readonly lengths = new Map<string, Field>();

  constructor(
    items: readonly Item[],
    readonly steps: ReadonlyMap<Field, ValueStep>,
  ) {
    this.places = new Map(fieldsIn(items));
    this.fields = [...this.places.keys()];
  }

  readonly lookup: Lookup = (name) => {
    const field =
      this.fieldNamed(name) ?? (/_(i|\{i, ?j\})$/.test(name) ? this.onlyUnnamedList : undefined);
    const index = /_\{?([^{}]*)/.exec(name)?.[1].replaceAll(' ', '') ?? '';
    if (field && /^(j|i[-+]1)$/.test(index) && this.repeatOf(field))
      return { ...valueOf(field), code: index, kind: 'another' };
    // a_n and a_{2i} are particular items, of which nothing can be said here.
    if (field)
      return /^([ijk,]*|\d+|.*\.\..*)$/.test(index)
        ? valueOf(field)
        : { ...valueOf(field), kind: 'unknown' };
    if (this.lengths.has(name)) return lengthOf(this.lengths.get(name)!);
    if (/^[ij]$/.test(name)) return { code: name, fields: [], kind: 'index' };
    const factors =
      name.length === 2 ? [...name].flatMap((letter) => this.fieldNamed(letter) ?? []) : [];
    if (factors.length === 2 && !/^(an|as|at|is|in|it|on|or|to|of|be|by|no)$/.test(name))
      return combined(factors.map((each) => each.name).join('*'), factors.map(valueOf));
    return /^[A-Za-z](\d|_.*)?$/.test(name)
      ? { code: name, fields: [], kind: 'unknown' }
      : undefined;
  };

  /** The bounds may call it by a name that the layout never gives. */
  private get onlyUnnamedList(): Field | undefined {
    const unnamed = this.fields.filter(
      (field) => !this.steps.get(field)?.key && this.repeatOf(field),
    );
    return unnamed.length === 1 ? unnamed[0] : undefined;
  }

  /** A handout may write N in one place and n in another. */
  fieldNamed(name: string): Field | undefined {
    const key = keyOf(name);
    const keyed = (test: (other?: string) => boolean): Field | undefined =>
      this.fields.find((field) => test(this.steps.get(field)?.key));
    return (
      keyed((other) => other === key) ??
      (key === 'a' || (key === 'A' && name === key)
        ? undefined
        : keyed((other) => other?.toLowerCase() === key.toLowerCase()))
    );
  }

  /** The fields that some text names. The article "a" is no name. */
  namedIn(text: string): Field[] {
    const plain = text.replace(
      /["'`][^"'`\s]{1,9}["'`]|\w-th|'\w+|\b[aA] (?!(?:and|is|are|has|does|consists|contains)\b)(?=[a-z]{2})/g,
      ' ',
    );
    return [
      ...new Set(
        (plain.match(RegExp(VARIABLE, 'g')) ?? []).flatMap((name) => this.fieldNamed(name) ?? []),
      ),
    ];
  }

  declaredIn(sentence: Sentence): Field[] {
    return this.fields.filter((field) => this.steps.get(field)?.sentence === sentence);
  }

  /** The innermost repeat around a field. */
  repeatOf(field: Field): Repeat | undefined {
    return this.places.get(field)!.at(-1);
  }

  /** False if the format cannot test it. */
  relate(left: Term, operator: Relation['operator'], right: Term, quote: string): boolean {
    const relation = { left, operator, right, quote };
    return isTestable(relation, this.places) && this.relations.push(relation) > 0;
  }

  hasBound(term: Term, side: 'left' | 'right'): boolean {
    const isOwn = (other: Term): boolean => other.code === term.code;
    return this.relations.some(
      (relation) =>
        relation.operator !== '≠' &&
        (isOwn(relation[side]) ||
          (isOwn(relation.left) &&
            (relation.operator === '=' || relation.left.kind === 'absolute'))),
    );
  }

  /** False if the fields are not those of one repeat. */
  declare(
    word: string,
    fields: readonly Field[],
    quote: string | undefined,
    first?: string,
  ): boolean {
    const repeat = fields.length > 0 ? this.repeatOf(fields[0]) : undefined;
    if (!repeat || fields.some((field) => this.repeatOf(field) !== repeat)) return false;
    const value = `#: ${word}(${[...(first ? [first] : []), ...fields.map(({ name }) => name)].join(', ')})`;
    if (!repeat.after.some((claim) => claim.value === value)) repeat.after.push({ value, quote });
    return true;
  }

  /** A name for a variable of the format's own. */
  unusedName(wanted: string): string {
    return this.fields.some(({ name }) => name === wanted) ? this.unusedName(`${wanted}0`) : wanted;
  }
}

export function isWord({ type }: Field): boolean {
  return type === 'word' || type === 'text';
}
