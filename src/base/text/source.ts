// A text in the form that the parsers walk, and the one way from a file's bytes to a text.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { isSpace, SPACE, type TextEdit } from './span';

/** What a parser sees in place of a character past ASCII, unless that is a space. */
const NOT_ASCII = 128;
/** Up to this length, a decoder costs more to call than it saves. */
const SHORT = 48;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export type Text = string | SourceText;

/** UTF-8, or whichever Unicode encoding a byte-order mark names. */
export function decode(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}

/**
 * A text as a byte for each UTF-16 unit, so that offsets are the editor's own. The bytes of an
 * ASCII file are that already, so such a file is never turned into a string.
 */
export class SourceText {
  private constructor(
    readonly codes: Uint8Array,
    /** Kept only for a text that has a NUL, or a character past ASCII. */
    private readonly text?: string,
  ) {}

  static of(text: Text): SourceText {
    if (text instanceof SourceText) return text;
    const bytes = encoder.encode(text);
    const isAscii = bytes.length === text.length && !text.includes('\0');
    return isAscii ? new SourceText(bytes) : new SourceText(narrowed(text), text);
  }

  /** Takes bytes that the caller knows to be ASCII without a NUL, and does not copy them. */
  static ofAscii({ buffer, byteOffset, length }: Uint8Array): SourceText {
    // Not Node's Buffer, so that the parsers' loops meet one kind of array.
    return new SourceText(new Uint8Array(buffer, byteOffset, length));
  }

  static joined(parts: readonly SourceText[]): SourceText {
    if (parts.length === 1) return parts[0];
    const isAscii = parts.every(({ text }) => text === undefined);
    const codes = concatBytes(parts.map(({ codes }) => codes));
    return new SourceText(codes, isAscii ? undefined : parts.join(''));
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

  /** A part that shares this text's memory. */
  part(start: number, end: number): SourceText {
    return new SourceText(this.codes.subarray(start, end), this.text?.slice(start, end));
  }

  /** Takes edits that are in the order of the text, and do not overlap. */
  edited(edits: readonly TextEdit[]): SourceText {
    const parts = edits.flatMap(({ start, text }, at) => [
      this.part(edits[at - 1]?.end ?? 0, start),
      SourceText.of(text),
    ]);
    return SourceText.joined([...parts, this.part(edits.at(-1)?.end ?? 0, this.length)]);
  }

  toString(): string {
    return this.slice(0, this.length);
  }
}

export function concatBytes(parts: readonly Uint8Array[]): Uint8Array {
  if (parts.length === 1) return parts[0];
  const joined = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    joined.set(part, offset);
    offset += part.length;
  }
  return joined;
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
