// Writes a handout's mathematics in one notation: ≤, *, 10^9, a_i, and a_{1..n} for a whole list.

const SUPERSCRIPTS = /[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+/g;
const SUBSCRIPTS = /[₀-₉ᵢⱼₙₘₖ]+/g;
const SYMBOLS: readonly (readonly [RegExp, string])[] = [
  [/\\(?:leqslant|leqq?|le)(?![a-z])|<=|=<|[⩽≦]/g, ' ≤ '],
  [/\\(?:geqslant|geqq?|ge)(?![a-z])|>=|[⩾≧]/g, ' ≥ '],
  [/\\(?:neq|ne|not ?=)(?![a-z])|!=/g, ' ≠ '],
  [/\\lt(?![a-z])|&lt;|＜/g, ' < '],
  [/\\gt(?![a-z])|&gt;/g, ' > '],
  [/\\[lcv]?dots[bc]?|(?:\. ?){2,}\.|\.\.|[⋯⋮‥︙]|・{2,}/g, '…'],
  [/\\(?:times|cdot)|[×·⋅∙∗]|(?<=\d) ?x ?(?=10)/g, '*'],
  [/\\[lr]?vert|\\mid/g, '|'],
  [/\\ell/g, 'l'],
  [/\\lbrace ?/g, '{'],
  [/ ?\\rbrace/g, '}'],
  [/\\sum(?:_\{[^{}]*\}|_\w)?(?:\^\{[^{}]*\}|\^\w)?|[∑Σ]/g, 'the sum of '],
  [/\\(?=min|max|[#%&_{}])|\\(?:left|right|displaystyle|rm|tt)(?![a-z])|\\[()[\]]|\$/g, ''],
  [/\\[,;:! ]|\\q?quad|~(?=\w)|(?<=\w)~/g, ' '],
  [/\{,\}/g, ','],
  [/``|''|[“”«»]/g, '"'],
  [/[‘’]/g, "'"],
  [/(?<=\s)-{2,3}(?=\s)|(?<=\s)–(?=\s)/g, '—'],
  [/–/g, '-'],
];
const INDEX = String.raw`(?:\{[^{}]{1,30}\}|[A-Za-z\d]+)`;
const ORDERED_LIST = RegExp(
  String.raw`\b([A-Za-z]+)_?[01] ?([≤<≥>]) ?(?:\1_?\d ?\2 ?)*… ?\2 ?(?:\1_\{[^{}]*\} ?\2 ?)?\1_?${INDEX}`,
  'g',
);
const LIST = RegExp(
  String.raw`(?<![A-Za-z])([A-Za-z]+?)_?(\{[^{}]{1,30}\}|\d+|i, ?1)(?:[, ]*\1_?(?:\{[^{}]{1,30}\}|\d+))*[, ]*…[, ]*(?:\1_\{[^{}]*- ?1\}[, ]*(?=\1))?\1_?(${INDEX})`,
  'g',
);

/**
 * `hasPowers`: the handout has a power such as 10^9 somewhere, so "109" is 109, and not a power
 * that lost its superscript.
 */
export function inOneNotation(line: string, hasPowers: boolean): string {
  let text = line
    .replace(/<\/?(?:image|br|var|code|b|i|em) ?\/?>/g, '')
    .replace(/\*\*(?=\D)|(?<=\D)\*\*/g, '')
    .replace(/\\ (?=(?:le|ge|ne|leq|geq|times|cdot|ldots|dots)\b)/g, '\\')
    .replace(/[`']?\\(?:texttt|verb)\{((?:\\.|[^{}])*)\}'?/g, '"$1"')
    .replace(/\\(?:math[a-z]+|text[a-z]*|emph|operatorname)\{([^{}]*)\}/g, '$1')
    .replace(/\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}/g, '($1)/($2)');
  for (const [symbol, written] of SYMBOLS) text = text.replace(symbol, written);
  text = text
    .replace(/\s+/g, ' ')
    .replace(SUPERSCRIPTS, (digits) => `^${digits.normalize('NFKC').replace('\u2212', '-')}`)
    .replace(SUBSCRIPTS, (index) => `_${index.normalize('NFKC')}`)
    .replace(/(?<=\w) ?(\^|_|\*\*) ?(?=[\w{(-])/g, (_, mark: string) => mark.replace('**', '^'))
    .replace(/\^[{(] ?(-? ?\d+) ?[})]/g, '^$1')
    .replace(
      /\b([A-Za-z]+)\[([^\][]{1,9})\](?:\[([^\][]{1,9})\])?/g,
      (_, name, row, column) => `${name}_{${[row, column].filter(Boolean).join()}}`,
    )
    .replace(/_\{ ?([A-Za-z\d]) ?\}(?![A-Za-z\d])/g, '_$1')
    .replace(/(?<![\d.,^_])\d{1,3}(?:([ ,])\d{3})(?:\1\d{3})*(?![\d^])/g, (digits) =>
      /000$|^\d+,\d+,/.test(digits) ? digits.replace(/\D/g, '') : digits,
    )
    .replace(
      /\b(?:one|a|(\d+)) (million|billion)\b/g,
      (_, times = '1', unit) => `${times}*10^${unit === 'million' ? 6 : 9}`,
    )
    .replace(/\b(\d+(?:\.\d+)?)[eE]\+?(-?\d\d?)\b/g, '$1*10^$2')
    .replace(/(?<![\d.])1\*10\^/g, '10^')
    .replace(/(?<![\w"'`])([A-Za-z])(i, ?j|ij|i)(?![\w"'`])/g, '$1_i')
    .replace(/\b([A-Za-z])_i ?([≤<≥>≠]) ?\1_i ?([-+]) ?1\b/g, '$1_i $2 $1_{i$031}')
    .replace(ORDERED_LIST, '$1_i $2 $1_{i+1}')
    .replace(LIST, wholeList);
  return (hasPowers ? text : withLostPowers(text)).trim();
}

/** Of a_{2,1} … a_{2,m}, the row is kept: a_{2;1..m}. */
function wholeList(_: string, name: string, firstIndex: string, lastIndex: string): string {
  const [first, last] = [firstIndex, lastIndex].map((index) => index.replace(/[{} ]/g, ''));
  const isRunTogether = /^\w[01]$/.test(first) && last.length === 2 && last[0] === first[0];
  const [from, to] = [first, last].map((index) => (isRunTogether ? [...index] : index.split(',')));
  return `${name}_{${from.length > 1 ? `${from[0]};` : ''}${from.at(-1)}..${to.at(-1)}}`;
}

/** Copying loses superscripts: 10^9 becomes 109, and 2^31 - 1 becomes 231 - 1. */
function withLostPowers(text: string): string {
  const before = String.raw`(?<=(?:[≤<≥>*(-]|\b(?:exceed\w*|most|than|to|and|between|of|modulo)) ?)`;
  return text
    .replace(RegExp(String.raw`${before}10([3-9]|1[0-8])(?!\.?\d|\^)`, 'g'), '10^$1')
    .replace(
      RegExp(
        String.raw`${before}2(15|16|3[0-2]|6[0-4])(?= ?- ?1\b)|(?<=(?:<|- ?) ?)2(3[0-2]|6[0-4])\b`,
        'g',
      ),
      '2^$1$2',
    );
}

const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(
  ' ',
);
export const NUMBER_WORD = `(?:${NUMBER_WORDS.join('|')})`;

/** "seven" as "7". Anything else is unchanged. */
export function inDigits(word: string): string {
  const at = NUMBER_WORDS.indexOf(word.toLowerCase());
  return at < 0 ? word : String(at);
}

/** A variable as a handout writes it, with any index. */
export const VARIABLE = String.raw`[A-Za-z][A-Za-z\d]*(?:_${INDEX})?`;

/** What tells one variable from another: a_i and a_{1..n} are both a, but x_1 is x1. */
export function keyOf(variable: string): string {
  return variable.replace(/_(\d+)$/, '$1').replace(/_.*/, '');
}
