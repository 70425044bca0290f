// Guesses from the samples whatever is not yet known of a value.
import type { Field } from './model';

/** If `isWide`, the guesses are far wider than the samples. */
export function guessTheRest(field: Field, { isWide = false, isCount = false } = {}): void {
  const { type, seen } = field;
  if (type === 'integer' || type === 'real') {
    // To the next power of ten.
    const digits = longestOf(seen.map((word) => word.replace(/-|\..*/g, '')));
    const exponent = isWide ? Math.max(digits, isCount ? 9 : 18) : digits;
    const most = exponent > 3 ? `10^${exponent}` : `${10 ** exponent}`;
    const isSigned = seen.some((word) => word.startsWith('-')) || (isWide && !isCount);
    const hasZero = isWide || seen.some((word) => /^0(\.|$)/.test(word));
    field.least ??= { value: isSigned ? `-${most}` : String(Number(!hasZero)) };
    field.most ??= { value: most };
    const decimals = longestOf(seen.map((word) => word.split('.').at(1) ?? ''));
    if (type === 'real') field.decimals ??= { value: String(isWide ? 30 : decimals) };
    return;
  }
  const letter = classOf(
    seen.map((word) => word.replaceAll(' ', '')),
    isWide,
  );
  if (type === 'text' && !field.most)
    field.pattern ??= { value: `${letter}+( ${letter}+)*${seen.includes('') ? '|' : ''}` };
  const distinct = [...new Set(seen)];
  const areKeywords =
    distinct.length <= 4 &&
    seen.length >= 2 * distinct.length + 2 &&
    distinct.every((word) => /^\w+$/.test(word));
  if (areKeywords && !isWide && !field.letters && !field.most)
    field.pattern ??= { value: distinct.join('|') };
  // A time or a date, such as 12:30.
  const [template, ...others] = new Set(seen.map((word) => word.replace(/\d/g, '[0-9]')));
  if (
    others.length === 0 &&
    /^(\[0-9\])+([:/-](\[0-9\])+)+$/.test(template) &&
    !isWide &&
    !field.letters
  )
    field.pattern ??= { value: template };
  if (field.pattern) return;
  const longest = longestOf(seen);
  field.letters ??= { value: type === 'text' ? classOf([...seen, ' '], false) : letter };
  if (!isWide) field.most ??= { value: String(longest === 1 ? 1 : 10 ** String(longest).length) };
}

function longestOf(words: readonly string[]): number {
  return words.reduce((most, { length }) => Math.max(most, length), 1);
}

/** A bracket expression for the characters of some words. Many letters of one kind stand for all of it. */
export function classOf(words: readonly string[], isWide: boolean): string {
  if (isWide) return '[^[:space:]]';
  let characters = [...new Set(words.join('').split(''))];
  let ranges = '';
  for (const range of ['a-z', 'A-Z', '0-9']) {
    const others = characters.filter((character) => character < range[0] || character > range[2]);
    if (characters.length - others.length <= 4) continue;
    characters = others;
    ranges += range;
  }
  return bracketOf(characters, ranges);
}

export function bracketOf(characters: readonly string[], ranges: string): string {
  if (ranges === '' && characters.join('') === '^') return '\\^';
  // In brackets, "]" must come first, "-" last, and "^" anywhere but first.
  const rank = (character: string): number => ({ ']': -1, '[': 1, '^': 2, '-': 3 })[character] ?? 0;
  const [first = '', ...rest] = characters.toSorted().sort((a, b) => rank(a) - rank(b));
  if (first === '^' && ranges === '') return '[-^]';
  return `[${(first === ']' ? first + ranges : ranges + first) + rest.join('') || 'a-z'}]`;
}
