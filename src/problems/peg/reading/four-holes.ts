// Four characters of a board as one number. With no imports here, the bundler inlines the constants.

/** Of `o` and `-`. */
export const PEG_CODE = 0x6f;
export const EMPTY_CODE = 0x2d;

const EACH_BYTE = 0x01010101;
/** Multiplying by this gathers the lowest bits of four bytes in the top byte. */
const GATHER = 0x01020408;

/** Of the two characters, only a peg has bit 1 set. */
function pegsIn(four: number): number {
  return (four >> 1) & EACH_BYTE;
}

/** 0 if all four are pegs or holes. */
export function strangersIn(four: number): number {
  return four ^ (Math.imul(EACH_BYTE, EMPTY_CODE) + Math.imul(pegsIn(four), PEG_CODE - EMPTY_CODE));
}

export function maskOf(four: number): number {
  return Math.imul(pegsIn(four), GATHER) >>> 24;
}
