import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { isSpace, SPACE } from './span';

/** What a reader sees in place of a character past ASCII, unless that is a space. */
const NOT_ASCII = 128;

const ONES = 0x01010101;
const HIGH_BITS = 0x80808080;
/** Up to this length, a decoder costs more to call than it saves. */
const SHORT = 48;
const BLOCK = 1 << 12;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export type Text = string | SourceText;

/** A stretch of a source. */
export interface Piece {
  readonly source: SourceText;
  readonly start: number;
  readonly length: number;
}

/**
 * A text as readers see it: a byte for each UTF-16 unit, so that offsets are the editor's own. The
 * bytes of a plain ASCII file are that already, and it is never turned into a string.
 */
export class SourceText {
  private constructor(
    readonly codes: Uint8Array,
    /** Kept only where the codes do not say it all. */
    private readonly text?: string,
  ) {}

  static of(text: Text): SourceText {
    if (text instanceof SourceText) return text;
    const bytes = encoder.encode(text);
    return isPlain(bytes) ? new SourceText(bytes) : new SourceText(narrowed(text), text);
  }

  /** `isPlainAscii`: it is ASCII without a NUL. A host may have a quicker way to tell. */
  static ofFile({ buffer, byteOffset, length }: Uint8Array, isPlainAscii?: boolean): SourceText {
    // Not Node's subclass of it, so that the readers' loops meet one kind of array.
    const bytes = new Uint8Array(buffer, byteOffset, length);
    return (isPlainAscii ?? isPlain(bytes)) ? new SourceText(bytes) : SourceText.of(decode(bytes));
  }

  static joined(pieces: readonly Piece[]): SourceText {
    const codes = new Uint8Array(pieces.reduce((total, { length }) => total + length, 0));
    let offset = 0;
    for (const { source, start, length } of pieces) {
      codes.set(source.codes.subarray(start, start + length), offset);
      offset += length;
    }
    if (pieces.every(({ source }) => source.text === undefined)) return new SourceText(codes);
    const parts = pieces.map(({ source, start, length }) => source.slice(start, start + length));
    return new SourceText(codes, parts.join(''));
  }

  get length(): number {
    return this.codes.length;
  }

  get hasNul(): boolean {
    return this.text?.includes('\0') ?? false;
  }

  charCodeAt(offset: number): number {
    return this.text?.charCodeAt(offset) ?? this.codes[offset];
  }

  slice(start: number, end: number): string {
    if (this.text !== undefined) return this.text.slice(start, end);
    const codes = this.codes.subarray(start, end);
    return codes.length > SHORT
      ? decoder.decode(codes)
      : Reflect.apply(String.fromCharCode, null, codes);
  }

  /** Shares this source's memory. */
  part(start: number, end: number): SourceText {
    return new SourceText(this.codes.subarray(start, end), this.text?.slice(start, end));
  }

  toString(): string {
    return this.slice(0, this.length);
  }
}

/** Whether it is ASCII without a NUL. */
function isPlain(bytes: Uint8Array): boolean {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const whole = bytes.length - (bytes.length % 8);
  // In blocks, so that the loop is compiled as a function, which is quicker than in mid-run.
  for (let start = 0; start < whole; start += BLOCK) {
    if (hasOddByte(view, start, Math.min(whole, start + BLOCK))) return false;
  }
  return bytes.subarray(whole).every((code) => code > 0 && code < NOT_ASCII);
}

/** Eight bytes at a time. Less one, a zero byte has its high bit set too. */
function hasOddByte(view: DataView, start: number, end: number): boolean {
  let seen = 0;
  for (let at = start; at < end; at += 8) {
    const low = view.getInt32(at, true);
    const high = view.getInt32(at + 4, true);
    seen |= low | (low - ONES) | high | (high - ONES);
  }
  return (seen & HIGH_BITS) !== 0;
}

function narrowed(text: string): Uint8Array {
  const codes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code < NOT_ASCII) codes[at] = code;
    else codes[at] = isSpace(code) ? SPACE : NOT_ASCII;
  }
  return codes;
}

/** UTF-8, or whichever Unicode encoding a byte-order mark names. */
export function decode(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}
