// How `TypeNames` holds a name. With no imports here, the bundler inlines the constants.

/** A name's first eight characters are held as two numbers, of four bytes each. */
export const KEY_LENGTH = 8;
export const HIGH_BITS = 0x80808080 | 0;
export const LETTER_CASE_BITS = 0x20202020;
const FIRST_PRINTABLE = 0x21212121;

// What is kept of each type.
export const START = 0;
export const END = 1;
export const LOW = 2;
export const HIGH = 3;
export const HASH = 4;
export const FIELDS = 5;

/** How many of four bytes come before the first space or control character: one below `!` borrows. */
export function printableIn(four: number): number {
  const borrowed = (four - FIRST_PRINTABLE) & ~four & HIGH_BITS;
  return (32 - Math.clz32((borrowed - 1) & ~borrowed)) >> 3;
}

export function mixed(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1);
  return product ^ (product >>> 15);
}
