// What the editor asks about a format, and about an input that has one. It runs no program.
import type { Span } from '../base/text/span';
import { grouped } from '../base/text/words';
import { generateInput } from '../format/generate';
import { type Format, FormatError, parseFormat, writtenAs } from '../format/syntax';
import {
  placesIn,
  rangeInWords,
  recordInput,
  spanIn,
  tidied,
  validateInput,
} from '../format/validate';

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
    // Only its package knows what stands for {{name}}.
    if (source.includes('{{')) return undefined;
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
      const tidy = tidied(text, format);
      const places = placesIn(text, tidy);
      const token = recordInput(format, tidy).tokens.find(({ end }) => places[end - 1] >= offset);
      if (!token || places[token.start] > offset) return undefined;
      const { label, bounds, read, turns } = token;
      const place =
        turns.length > 0 && !label.includes('[')
          ? ` (item ${turns.map((turn) => grouped(turn + 1)).join(', ')})`
          : '';
      const rule = bounds
        ? `${read.kind === 'integer' ? 'a whole number' : 'a number'} ${rangeInWords(bounds)}`
        : writtenAs(format, read);
      return {
        ...spanIn(places, token),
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
  const tidy = tidied(text, format);
  const error = validateInput(format, tidy);
  return error && { ...spanIn(placesIn(text, tidy), error), message: error.message };
}
