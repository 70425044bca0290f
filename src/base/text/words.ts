// Numbers, lists and names as people read and type them.
/** A number below this is written out in full, and a larger one as a power of ten. */
const LONGEST_EXACT = 10n ** 15n;
const LONGEST_QUOTE = 30;

export function grouped(value: number | bigint): string {
  // Not toLocaleString: loading the locale data would be a tenth of a short run.
  return String(value).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** "92", "1,048,575" or "≈ 1.3 × 10^300". */
export function readable(value: number | bigint): string {
  if (value < LONGEST_EXACT) return grouped(value);
  const digits = BigInt(value).toString();
  const rounded = String(Math.round(Number(digits.slice(0, 3)) / 10));
  return `≈ ${rounded[0]}.${rounded[1]} × 10^${digits.length + rounded.length - 3}`;
}

/** "1 peg", "3 pegs". */
export function counted(value: number | bigint, noun: string): string {
  return `${readable(value)} ${noun}${Number(value) === 1 ? '' : 's'}`;
}

/** "A", "A or B", "A, B or C"; a long list ends in "12 others". */
export function listed(items: readonly string[], conjunction: 'and' | 'or', most = 6): string {
  const shown =
    items.length > most
      ? [...items.slice(0, most - 1), counted(items.length - most + 1, 'other')]
      : items;
  if (shown.length < 2) return shown.join('');
  return `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1)}`;
}

export function shortened(text: string, most = LONGEST_QUOTE): string {
  return text.length > most ? `${text.slice(0, most - 1)}…` : text;
}

/** The user's text inside a message: short, and without characters that would drive a terminal. */
export function quoted(text: string): string {
  return `"${shortened(text).replace(/\p{Cc}/gu, ' ')}"`;
}

export const UNDECODABLE = '\ufffd';
export const UNDECODABLE_MESSAGE =
  'The bytes here are not UTF-8. Save the file as UTF-8, or type the character again.';

/** Shows a character, with its code point where it could be taken for another. */
export function namedCharacter(character: string): string {
  if (/^[!-~]$/.test(character)) return quoted(character);
  const code = (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
  return /\p{C}/u.test(character) ? `U+${code}` : `${quoted(character)} (U+${code})`;
}

const POWER = /^(\d{1,4})\^(\d{1,4})(?:\+(\d+))?$/;

/** A number as someone types it to go to a step: "1,000", "10^250" or "10^250+99". */
export function parseWhole(text: string): bigint | undefined {
  const bare = text.replace(/[\s,_]/g, '');
  const [isPower, base, exponent, offset = 0] = POWER.exec(bare) ?? [];
  if (isPower) return BigInt(base) ** BigInt(exponent) + BigInt(offset);
  return /^\d+$/.test(bare) ? BigInt(bare) : undefined;
}

/** The first of input.peg, input-2.peg and so on that is not taken, in any letter case. */
export function unusedName(taken: readonly string[], stem: string, extension: string): string {
  const names = new Set(taken.map((name) => name.toLowerCase()));
  let name = `${stem}.${extension}`;
  for (let number = 2; names.has(name); number++) name = `${stem}-${number}.${extension}`;
  return name;
}
