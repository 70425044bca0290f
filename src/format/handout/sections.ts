// Splits a handout's prose into sentences, each with the section that it is in.
import { inOneNotation } from './notation';

export type Section = 'story' | 'input' | 'constraints' | 'output' | 'note';

export interface Sentence {
  readonly section: Section;
  /** Its place among all the sentences. */
  readonly position: number;
  /** In one notation. */
  readonly text: string;
  /** It is an item of a list, or a whole line that is no prose. */
  readonly isLine: boolean;
}

const TITLES: readonly (readonly [Section, string])[] = [
  ['input', '(?:the )?(?:standard )?inputs?(?: format| specifications?| description| data| file)?'],
  ['constraints', '(?:input )?(?:constraints?|limits|limitations|restrictions|bounds)'],
  [
    'output',
    '(?:the )?(?:standard )?outputs?(?: format| specifications?| description| data| file)?',
  ],
  [
    'note',
    'notes?|hints?|(?:in|out)put details|scoring|subtasks?|partial scores?|explanation|examples?|submission|grading',
  ],
  ['story', '(?:problem )?(?:statement|description)|problem|task'],
];
const TITLE_PATTERNS = TITLES.map(
  ([section, title]) =>
    [
      section,
      RegExp(String.raw`^[^\p{L}]{0,9}(?:${title})(?: \([^()]{1,40}\))?[*_ ]*(?:$|:[*_ ]*)`, 'iu'),
    ] as const,
);
const BULLET = /^\s*(?:[*•◦▪]|-(?= +\D)|-(?= +\d.*[≤<\\])|\d\.(?= ))\s+/;
/** More than any real handout has. These limits keep reading quick. */
const MOST = { lines: 1500, characters: 700 };

export function sentencesIn(prose: string): Sentence[] {
  const hasPowers = /10 ?(\^|\*\*)|10[⁰¹²³⁴⁵⁶⁷⁸⁹]/.test(prose);
  const sentences: Sentence[] = [];
  let section: Section = 'story';
  let paragraph = '';
  let isItem = false;
  const flush = (): void => {
    // Some put a sentence's bounds after its full stop.
    const whole = paragraph.replace(/\. ?(\([^()]{0,80}[≤<][^()]{0,80}\))\.?/g, ' $1.');
    const parts = whole.split(/(?<=[^.\s][.!?])\s+(?=[A-Z$]|i-th)(?<!\b(?:i\.e|e\.g)\.\s+)/);
    for (const part of parts) {
      const text = inOneNotation(part.slice(0, MOST.characters), hasPowers);
      if (text !== '')
        sentences.push({
          section,
          position: sentences.length,
          text,
          isLine: isItem && parts.length === 1,
        });
    }
    paragraph = '';
  };
  const lines = withPlainNames(prose)
    .split('\n')
    .filter((line, at, all) => line.trim() || all[at - 1]?.trim());
  for (const whole of lines.slice(0, MOST.lines)) {
    const title = TITLE_PATTERNS.find(([, pattern]) => pattern.test(whole));
    const line = whole.replace(title?.[1] ?? /^\s*(```|~~~).*/, '').slice(0, 5 * MOST.characters);
    // A PDF breaks lines within a sentence. A layout block and a list of bounds mean their breaks.
    const isOpen =
      /\b[a-z]{2,} .*[^.:!?]\s*$/.test(paragraph.slice(-200)) &&
      (section !== 'constraints' || /^\s*[a-z]{2}/.test(line));
    if (title || !isOpen || line.trim() === '' || BULLET.test(line) || /^Lines? \d/.test(line))
      flush();
    if (title) [section] = title;
    if (paragraph === '')
      isItem = BULLET.test(line) || !/(?<![\\a-z])[a-z]{2,} [a-z]{2}/.test(line);
    paragraph = joined(paragraph, line.replace(BULLET, ''));
  }
  flush();
  return sentences;
}

/** A PDF also breaks words. */
function joined(paragraph: string, line: string): string {
  const isBroken =
    /[a-z]{2}(?<!non|space|comma|self)-$/.test(paragraph.slice(-9)) && /^[a-z]{2}/.test(line);
  return isBroken ? paragraph.slice(0, -1) + line : paragraph + (paragraph && ' ') + line;
}

/** Markdown sets both variables and data as code. A letter that counts or is bounded is a variable. */
function withPlainNames(prose: string): string {
  const uses = prose.match(
    /(?<=`)\w(?=` (?:lines|integers|numbers|[≤<]))|(?<=\d ?(?:≤|<=?) ?`?)[A-Za-z]\b/g,
  );
  const names = new Set(uses);
  return prose.replace(/`([^`\n]{1,60})`/g, (code, inner: string) =>
    names.has(inner) || /\w ?(≤|<=) ?\w/.test(inner) ? inner : code,
  );
}
