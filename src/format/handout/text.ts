// A handout as plain text, whether it was copied from a page or a PDF, or is HTML, LaTeX or Markdown.
import { convert, type FormatCallback } from 'html-to-text';
import { UserError } from '../../base/user-error';

const MAX_HANDOUT_CHARACTERS = 1_000_000;
const HTML = /<\/(html|body|p|div|pre|h[1-6]|table)>/i;
const LATEX = /\\(?:(?:sub)*section\*?\{|begin\{(?:document|problem|verbatim)\}|InputFile\b)/;
const FENCE = '\n```\n';
const MAX_DEPTH = 200;

export type Markup = 'html' | 'tex' | 'md' | 'txt';

const CONVERTERS: Record<Markup, (source: string) => string> = {
  html: fromHtml,
  tex: fromLatex,
  md: (source) =>
    /^#+ /m.test(source)
      ? source.replace(/(?<=^\n|^#.*\n)~~~\w*\n([^~]*)^~~~$/gm, '```\n$1```')
      : source,
  txt: fromCopiedPage,
};

/** Recognises a handout's markup, and names it by its usual file ending. */
export function markupOf(source: string): Markup {
  if (HTML.test(source)) return 'html';
  if (LATEX.test(source)) return 'tex';
  return /^(```|#{1,4} \w)/m.test(source) ? 'md' : 'txt';
}

/** Headings are on lines of their own, and preformatted text is between Markdown's fences. */
export function plainText(source: string): string {
  if (source.length > MAX_HANDOUT_CHARACTERS)
    throw new UserError('This handout is over 1 MB. Give only the text of the one problem.');
  if (source.startsWith('%PDF-'))
    throw new UserError('This is a PDF file. Open it, copy its text, and give that.');
  const lines = source.replace(/\r\n?|[\u2028\u2029]/g, '\n');
  const markup = markupOf(lines);
  return CONVERTERS[markup](lines)
    .replace(/[\u200b-\u200d\u2060\ufeff\u00ad]/g, '')
    .replace(/[\u00a0\u2000-\u200a\u202f]/g, ' ')
    .replaceAll('\u2212', '-')
    .replace(/[\ufb00-\ufb04\u{1d400}-\u{1d7ff}\u210e]/gu, (letter) => letter.normalize('NFKC'));
}

/** Copying from a browser brings the names of icons. KaTeX's indices and powers get lines of their own, and its ≠ is split. */
function fromCopiedPage(text: string): string {
  return text
    .replace(/^(?:save_alt|content_copy)\n/gm, '')
    .replace(/ \n(\S{1,12})\n\u200b\n ?/g, '_{$1}')
    .replace(/(?<=[≤<×\u2212] ?(?:10|2)) \n(\u2212?\d\d?)\n /g, '^{$1}')
    .replace(/\s{0,3}\ue020\n?=/g, '≠');
}

function fromHtml(html: string): string {
  const between =
    (opening: string, closing: string): FormatCallback =>
    (element, walk, builder) => {
      builder.addInline(opening);
      walk(element.children, builder);
      builder.addInline(closing);
    };
  const fenced: FormatCallback = (element, walk, builder) => {
    builder.openBlock({ isPre: true, leadingLineBreaks: 1 });
    walk(element.children, builder);
    builder.closeBlock({
      blockTransform: (text) => FENCE + text.replace(/^\n+/, '').trimEnd() + FENCE,
    });
  };
  const all = (names: string, format: string): { selector: string; format: string }[] =>
    names.split(' ').map((selector) => ({ selector, format }));
  return convert(html, {
    wordwrap: false,
    limits: { maxDepth: MAX_DEPTH },
    formatters: { fenced, power: between('^{', '}'), index: between('_{', '}') },
    selectors: [
      ...all('pre', 'fenced'),
      ...all('sup', 'power'),
      ...all('sub', 'index'),
      ...all('a', 'inline'),
      ...all('img button nav footer script style .input-output-copier .btn-copy', 'skip'),
      ...all('h1 h2 h3 h4 h5 h6 th td .section-title', 'paragraph'),
    ],
  });
}

/** Only the outline. What is inside a sentence is left to `notation.ts`, as Markdown has it too. */
function fromLatex(latex: string): string {
  const parts = latex
    .replace(/\\exmp\{%?\n?([^{}]*)\}\{%?\n?([^{}]*)\}%?/g, (_, input: string, output: string) =>
      [`Sample Input`, input, `Sample Output`, output, ''].join('\\end{verbatim}'),
    )
    .split(/\\(?:begin|end)\{(?:[vV]erbatim|lstlisting|alltt)\}/);
  const outlined = (prose: string): string =>
    prose
      .replace(/(?<!\\)%.*/g, '')
      .replace(/\\(?:(?:sub)*section|paragraph)\*?\{([^{}]*)\}/g, '\n\n$1\n\n')
      .replace(/\\(Input|Output)File\b|\\(Examples?|Notes?|Constraints|Scoring)\b/g, '\n\n$1$2\n\n')
      .replace(/\\(?:begin|end)\{\w+\*?\}(\{[^{}]*\})?|\\noindent|\\\\$/gm, '')
      .replace(/\\textbf\{([^{}]*)\}/g, '$1')
      .replace(/\\item\b/g, '\n*');
  return parts
    .map((part, at) => (at % 2 ? part.replace(/^\n|\n$/g, '') : outlined(part)))
    .join(FENCE);
}
