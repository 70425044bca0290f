import type { Section } from '../common/definition';
import { type Line, linesIn } from '../../base/text/spaces';
import { textOf } from '../../base/text/span';
import { counted } from '../../base/text/words';
import { SECTIONS } from './case';

export interface SectionLines {
  readonly count: Line;
  readonly items: readonly Line[];
}

/** Where the outlets, laptops and adaptors of a readable case are written. */
export function linesOf(text: string): SectionLines[] {
  const lines = [...linesIn(text)];
  return SECTIONS.map(() => {
    const [count] = lines.splice(0, 1);
    return { count, items: lines.splice(0, Number(textOf(text, count))) };
  });
}

export function sectionsOf(text: string): Section[] {
  return linesOf(text).map(({ count, items }, section) => ({
    name: counted(items.length, SECTIONS[section].noun),
    start: count.start,
    end: (items.at(-1) ?? count).end,
  }));
}
