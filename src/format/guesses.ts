// The marks of guesses in a format's text.
import type { Span } from '../base/text/span';

const MARK = /#\s*guess\b/i;

/** The lines of a format that carry the mark of a guess, from 1. */
export function guessesIn(source: string): number[] {
  return source.split('\n').flatMap((line, at) => (MARK.test(line) ? at + 1 : []));
}

/** The whole line on which a span starts. */
export function lineAround(source: string, { start }: Pick<Span, 'start'>): Span {
  const end = source.indexOf('\n', start);
  return {
    start: start === 0 ? 0 : source.lastIndexOf('\n', start - 1) + 1,
    end: end < 0 ? source.length : end,
  };
}

export function isGuess(source: string, span: Span): boolean {
  const { start, end } = lineAround(source, span);
  return MARK.test(source.slice(start, end));
}

/** The handout's sentences that the format does not enforce. Each is a comment on a line of its own, marked as a guess. */
export function unreadPromisesIn(source: string): string[] {
  const lines = source.matchAll(/^[ \t]*#(?!:)[ \t]*(?:"(.*)"|(\S.*?))[ \t]*#[ \t]*guess\b/gim);
  return Array.from(lines, ([, quoted, plain]) => quoted ?? plain);
}
