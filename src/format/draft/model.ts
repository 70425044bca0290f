// A format as data, while it is being drafted. Each thing said of a value knows whether it is a guess.

/** `value` is written as in checktestdata. With no `quote` from the handout, it is a guess. */
export interface Claim {
  readonly value: string;
  readonly quote?: string;
}

/** A `text` is a whole line, spaces included. */
export type FieldType = 'integer' | 'real' | 'word' | 'text';

export interface Field {
  readonly kind: 'field';
  readonly name: string;
  type: FieldType;
  /** What the samples have here. */
  readonly seen: readonly string[];
  /** The bounds of a number, or of a word's length. */
  least?: Claim;
  most?: Claim;
  /** The most that a real number has. */
  decimals?: Claim;
  /** A bracket expression for one character of a word. */
  letters?: Claim;
  /** The same for its first character, where that differs. */
  opening?: string;
  /** The whole of a word's pattern, in place of its letters and length. */
  pattern?: Claim;
  /** Something else about it is a guess, such as whether an edge may be a loop. */
  isDoubted?: boolean;
  /** Commands that follow it, such as an ASSERT. */
  checks: Claim[];
}

export interface Repeat {
  readonly kind: 'repeat';
  readonly command: 'REP' | 'WHILE';
  /** The count, or the condition. */
  readonly control: string;
  readonly isSpaced?: boolean;
  readonly body: readonly Item[];
  /** The values that stand in place of a turn to end a WHILE, such as "0 0". */
  readonly until?: string;
  /** The variable that counts its turns, if a bound needs one. */
  counter?: string;
  /** Commands before it and after it, and its structures. */
  before: string[];
  after: Claim[];
}

/** A string is a command as it is written, such as SPACE. */
export type Item = Field | Repeat | string;

export interface Draft {
  readonly items: readonly Item[];
  /** The handout's sentences that seem to restrict the input, but were not understood. */
  readonly unread: string[];
}

export function repeatOf(parts: Omit<Repeat, 'kind' | 'before' | 'after'>): Repeat {
  return { kind: 'repeat', before: [], after: [], ...parts };
}

/** Every field in order, with the repeats around it, the outermost first. */
export function fieldsIn(items: readonly Item[], around: Repeat[] = []): [Field, Repeat[]][] {
  return items.flatMap((item): [Field, Repeat[]][] => {
    if (typeof item === 'string') return [];
    return item.kind === 'field' ? [[item, around]] : fieldsIn(item.body, [...around, item]);
  });
}
