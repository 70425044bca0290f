// What the editor asks about a format, and about an input that has one. It runs no program.
import type { Span } from '../base/text/span';
import { grouped } from '../base/text/words';
import { generateInput } from '../format/generate';
import { type Format, FormatError, parseFormat, writtenAs } from '../format/syntax';
import { rangeInWords, recordInput, tidied, validateInput } from '../format/validate';

const EXAMPLE_SIZES = [0, 0, 0, 0.1, 0.1];
/** Recording takes far more memory than validating, so a longer input gets no hovers. */
const MAX_HOVERED_CHARACTERS = 2_000_000;

export interface Remark extends Span {
  readonly message: string;
}

export type FormatApi = typeof formatApi;

export const formatApi = {
  /** A mistake in the format, if it has one. Some show only when a tiny input is made from it. */
  checkFormat(source: string): (Remark & { readonly isCertain: boolean }) | undefined {
    let format: Format | undefined;
    try {
      generateInput((format = parseFormat(source)), 1, { size: 0 });
      return undefined;
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
      return {
        start: error.span.start,
        end: error.span.end,
        message: error.message,
        isCertain: !format,
      };
    }
  },

  exampleInputs: ({ source, seed }: { source: string; seed: number }): string[] =>
    EXAMPLE_SIZES.map((size, at) =>
      generateInput(parseFormat(source), seed * EXAMPLE_SIZES.length + at, { size }),
    ),

  /** Spaces and line ends that only strict validation minds are no error here. */
  async checkInput({
    sources,
    input,
  }: {
    sources: readonly string[];
    input: Blob;
  }): Promise<Remark | undefined> {
    const text = await input.text();
    for (const source of sources) {
      const error = unlessBroken(source, (format) => errorIn(format, text));
      if (error) return error;
    }
    return undefined;
  },

  async describeValue({
    source,
    input,
    offset,
  }: {
    source: string;
    input: Blob;
    offset: number;
  }): Promise<Remark | undefined> {
    if (input.size > MAX_HOVERED_CHARACTERS) return undefined;
    const text = await input.text();
    return unlessBroken(source, (format) => {
      const { tidy, toTidy, fromTidy } = aligned(format, text);
      const at = toTidy(offset);
      const token = recordInput(format, tidy).tokens.find(({ end }) => end > at);
      if (!token || token.start > at || /\s/.test(text[offset] ?? ' ')) return undefined;
      const { label, bounds, read, turns, start, end } = token;
      const place =
        turns.length > 0 && !label.includes('[')
          ? ` (item ${turns.map((turn) => grouped(turn + 1)).join(', ')})`
          : '';
      const rule = bounds
        ? `${read.kind === 'integer' ? 'a whole number' : 'a number'} ${rangeInWords(bounds)}`
        : writtenAs(format, read);
      return {
        start: fromTidy(start),
        end: fromTidy(end - 1) + 1,
        message: `${label || 'This value'}${place}: ${rule}`,
      };
    });
  },
};

/** An input has no errors of its own while its format has one. */
function unlessBroken<Result>(
  source: string,
  work: (format: Format) => Result,
): Result | undefined {
  try {
    return work(parseFormat(source));
  } catch (error) {
    if (error instanceof FormatError) return undefined;
    throw error;
  }
}

function errorIn(format: Format, text: string): Remark | undefined {
  const { tidy, fromTidy } = aligned(format, text);
  const { start, end, message } = validateInput(format, tidy) ?? {};
  return message === undefined
    ? undefined
    : {
        message,
        start: fromTidy(start!),
        end: end! > start! ? fromTidy(end! - 1) + 1 : fromTidy(start!),
      };
}

/** Tidying changes only blanks, so the n-th other character is the same one in both texts. */
function aligned(
  format: Format,
  text: string,
): { tidy: string; toTidy(at: number): number; fromTidy(at: number): number } {
  const tidy = tidied(text, format);
  const moved = (from: string, to: string, offset: number): number => {
    if (from === to) return offset;
    const isBlank = (character: string): boolean => character <= ' ' || character === '\u00a0';
    let [left, at] = [0, 0];
    for (let each = 0; each < offset; each++) left += Number(!isBlank(from[each]));
    for (; at < to.length && left > 0; at++) left -= Number(!isBlank(to[at]));
    if (!isBlank(from[offset] ?? ' ')) while (at < to.length && isBlank(to[at])) at++;
    return at;
  };
  return { tidy, toTidy: (at) => moved(text, tidy, at), fromTidy: (at) => moved(tidy, text, at) };
}
