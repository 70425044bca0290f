// What a program prints besides its answers.
import { namedCharacter, shortened } from '../../../base/text/words';

const ESCAPE = '\u001b';
const COLOUR_CODE = new RegExp(`${ESCAPE}\\[[\\d;?]*[A-Za-z]`, 'g');
const INVISIBLE = /(?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}]/gu;
const LONGEST_QUOTE = 50;

export function withoutColours(line: string): string {
  return line.replace(COLOUR_CODE, '');
}

/** What follows the last prompt on a line: a prompt is not ended, so an answer lands beside it. */
export function afterPrompts(line: string): string {
  return line.slice(Math.max(...[':', '?', '> '].map((end) => line.lastIndexOf(end))) + 1);
}

/** In quotes, with every character that would not show spelled out. */
export function spelledOut(text: string): string {
  return `"${shortened(text, LONGEST_QUOTE).replace(INVISIBLE, (each) => `<${nameOf(each)}>`)}"`;
}

/** A line in quotes, and what is in it that a terminal would not show. */
export function describedLine(line: string): string {
  if (withoutColours(line) !== line) return `${spelledOut(line)}, with terminal colour codes`;
  const hidden = line.replaceAll('\t', '').match(INVISIBLE)?.[0];
  return spelledOut(line) + (hidden ? `, with the invisible character ${nameOf(hidden)}` : '');
}

function nameOf(character: string): string {
  if (character === ESCAPE) return 'Esc';
  return character === '\t' ? 'Tab' : namedCharacter(character).replace(/^".*\((.*)\)$/s, '$1');
}
