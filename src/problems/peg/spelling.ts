// How people write pegs and holes.
import { SPACES, splitWords } from '../../base/text/spaces';
import type { Span } from '../../base/text/span';
import { ASSIGNMENT_HOLES, EMPTY, PEG } from './board';

/** Characters that can mean only one thing: a capital O, and the minus sign. */
export const LOOK_ALIKE = /[O\u2212]/;
/** Any other character but a space. */
export const STRANGER = new RegExp(`[^oO\\u2212${SPACES}-]`, 'u');
const WHOLE_BOARD = new RegExp(`^[o-]{${ASSIGNMENT_HOLES}}$`);
const HOLES = /[oO\u2212-]/g;
const NOT_HOLES = /[^oO\u2212-]/g;

export function respelled(written: string): string {
  return written.replaceAll('O', PEG).replaceAll('\u2212', EMPTY);
}

export function onlyHoles(written: string): string {
  return written.replace(NOT_HOLES, '');
}

export function holesIn(written: string): Span[] {
  return Array.from(written.matchAll(HOLES), ({ index }) => ({ start: index, end: index + 1 }));
}

/** Meant as a board, if perhaps with the wrong characters: mostly holes, or a few symbols repeated. */
export function isBoardLike(line: string): boolean {
  const written = line.replace(/\s/g, '');
  const holes = written.replace(/[^oO\u2010-\u2015\u2212-]/g, '').length;
  return holes * 2 >= written.length || (written.length >= 6 && new Set(written).size <= 3);
}

/** The one whole board on a line that has other words too, such as a label or a comment. */
export function wholeBoardIn(line: string): string | undefined {
  const boards = splitWords(line).filter((word) => WHOLE_BOARD.test(word));
  return boards.length === 1 ? boards[0] : undefined;
}
