// Finds the samples in a handout's plain text.
import { chunk } from 'es-toolkit';
import { UserError } from '../../base/user-error';

export interface Sample {
  readonly input: string;
  readonly output?: string;
}

/** How many of some lines are an input, by what some prose says of its layout. Undefined if that is not clear. */
export type InputLength = (lines: readonly string[], prose: string) => number | undefined;

/** What may stand round a title, such as Markdown's # and **. */
const TRIM = String.raw`[^\p{L}\d\n]{0,40}`;
const KIND = String.raw`(?:sample|example|expected|test(?: case)?|standard|your)`;
const NUMBER = String.raw`(?:[ \t]{0,3}[#(]?\d+\)?)?`;
/** As handouts and judges title their samples: "Sample Input 2", "Output for Sample Input 1", "inputCopy", "Input: 7". */
const HEADING = RegExp(
  String.raw`^${TRIM}(?:${KIND}${NUMBER}[ :-]{0,3})?(?:standard |on )?(input|output|std(?:in|out))` +
    String.raw`(?: for (?:the )?${KIND}(?: input)?| example| sample| \([^()\n]{1,60}\)(?=:))?${NUMBER}` +
    String.raw`(?:(?:${TRIM}\n{0,2}copy){0,2}${TRIM}$|[* ]{0,3}:(?:\*\*)?[ \t]*|(?<=on input) )`,
  'gimu',
);
const SIDE_BY_SIDE = RegExp(
  String.raw`^(${TRIM}(?:${KIND} )?input${NUMBER}[*:]{0,3}[\t |*]{1,200})(?:${KIND} )?output${NUMBER}${TRIM}$`,
  'imu',
);
/** Above it, a whole handout's "Input" and "Output" are sections of prose. */
const FIRST_SAMPLE = RegExp(
  String.raw`^${TRIM}(?:sample|example|for example|e\.g)s?(?: tests?| cases?| runs?)?[ \t#01]{0,9}(input)?[ \t#01]{0,9}(?:copy)?(?:${TRIM}$|(?<=input[ #01]*):)`,
  'gimu',
);
const SECTIONS =
  'Notes?|Explanations?|Constraints|Hints?|Scoring|Subtasks?|Examples?|Sample|Test [Cc]ase|Submi(?:ssion|tting)(?: \\w+)?|' +
  'Grading|Marking(?: \\w+)?|Deliverables|(?:What|How) to (?:[Ss]ubmit|[Hh]and [Ii]n)|Deadline|(?:Problem )?Source|Limits|Remarks?';
/** The title of what follows a sample's output: on a line of its own, or before a sentence. */
const NEXT_SECTION = RegExp(
  String.raw`\n${TRIM}(?:\d\.? )?(?:For example|[Ee]\.?g|Explanation:.*|(?:Sample )?(?:${SECTIONS})|${SECTIONS.toUpperCase().replaceAll('\\W', '\\w')})` +
    String.raw`(?: (?:of|for) (?:the )?[Ss]ample(?: \p{L}+)?)?[ #\d]{0,9}(?:${TRIM}$|[*:].*\p{L}{2} \p{L})|\n\n#{1,4} \p{L}{3}`,
  'mu',
);
/** Some handouts put each sample straight after the section that describes it. */
const AFTER_INPUT = /\n\n(?=(?:in|out)put (?:format|details|description|specification):? *$)/im;
const PAGE_NUMBER =
  /^(?:.{0,80}\bPage \d+(?: of \d+| ?\/ ?\d+)?|Page \d+ of \d+.{0,80}|.{0,60}\bProblem [A-Z]: .{1,60} \d+) *$/;
const SPECIFICATION = /\b(lines?|integers?|contains?|consists?|given|followed|separated)\b/i;
const NOTHING = /^[(<[](empty|nothing|none|no (in|out)put|blank)[\w ]*[)>\]]$/i;
const FENCE = /^ *```\w* *$\n?/m;
const MAX_STACKED = { samples: 9, lines: 40 };
const ADVICE = 'Put each input under a line "Input", and its output under a line "Output".';

/**
 * The samples, the handout's text without them, and the lines straight after an output that were
 * taken for remarks. Throws a `UserError` if it has no sample.
 */
export function samplesIn(
  handout: string,
  inputLength?: InputLength,
): { samples: Sample[]; prose: string; leftOut: string[] } {
  const text = unstacked(titled(withoutPageFurniture(paged(handout))), inputLength);
  const start = startOfSamples(text);
  const headings = [...text.matchAll(HEADING)].filter(({ index }) => index >= start);
  const samples: Sample[] = [];
  let prose = text.slice(0, headings.at(0)?.index);
  const leftOut: string[] = [];
  let isSpecification = false;
  for (const [at, { 0: title, 1: kind, index }] of headings.entries()) {
    const [section, ...later] = text
      .slice(index + title.length, headings.at(at + 1)?.index)
      .split(AFTER_INPUT);
    const isInput = /in/i.test(kind);
    const whole = dataIn(/on input $/i.test(title) ? section.replace(/,$/m, '') : section, isInput);
    const data =
      isInput || FENCE.test(section) ? whole : withoutLastRemark(whole, text, samples.length < 2);
    if (isInput)
      isSpecification = start === 0 && !/sample|example/i.test(title) && describesInput(data);
    if (isSpecification) prose += title + section;
    else if (isInput && data !== '') samples.push({ input: ended(data) });
    else if (!isInput) {
      addOutput(samples, section, data);
      if (data !== whole) leftOut.push(whole.slice(data.length).trim());
      prose += `\n\nNote\n${section.slice(section.indexOf(data) + data.length)}`;
    }
    prose += later.map((part) => `\n\n${part}`).join('');
  }
  if (samples.length === 0) throw new UserError(`${whyNone(text)} ${ADVICE}`);
  // A lone sample with nothing under "Output" is one whose output was not pasted.
  const isUnanswered = samples.length === 1 && samples[0].output === '' && start === 0;
  return { samples: isUnanswered ? [{ input: samples[0].input }] : samples, prose, leftOut };
}

function addOutput(samples: Sample[], section: string, data: string): void {
  const last = samples.at(-1);
  const blocks = section.split(FENCE).filter((_, at) => at % 2 === 1);
  if (last && last.output === undefined) samples.splice(-1, 1, { ...last, output: ended(data) });
  // A table has both headings first, and then a row of two blocks for each sample.
  else if (blocks.length > 0 && blocks.length % 2 === 0)
    for (const [input, output] of chunk(blocks, 2))
      samples.push({ input: ended(input), output: ended(output) });
  else if (data !== '')
    throw new UserError(`The output of sample ${samples.length + 1} has no input above it.`);
}

function whyNone(text: string): string {
  return /^\W{0,4}(please )?(enter|type) .{1,60}[:?>] *\S/im.test(text)
    ? 'The example shows prompts and typed text together, so its input cannot be told from its output.'
    : 'No sample was found.';
}

function ended(data: string): string {
  return data.trim() === '' || NOTHING.test(data.trim()) ? '' : `${data.trimEnd()}\n`;
}

/** A line "Example" is data if it is in lower case, or if an output comes next. */
function startOfSamples(text: string): number {
  const headings = [...text.matchAll(HEADING)];
  let next = 0;
  for (const { index, 0: line, 1: isHeading } of text.matchAll(FIRST_SAMPLE)) {
    while (next < headings.length && headings[next].index < index) next++;
    const heading = headings.at(next);
    if (isHeading) return index;
    if (!/[A-Z]|e\.g/.test(line) || /out/i.test(heading?.[1] ?? '')) continue;
    if (!heading) return index;
    // An example in the story comes before the sections "Input" and "Output".
    const body = text.slice(heading.index + heading[0].length, headings.at(next + 1)?.index);
    if (!(describesInput(body) && headings.length > next + 2)) return index;
  }
  return 0;
}

/** What stands under a heading, less Markdown's fences and any prose after it. */
function dataIn(section: string, isInput: boolean): string {
  const [before, fenced = ''] = section.split(FENCE, 2);
  if (before.trim() === '') return fenced.replace(/^\s*\n/, '').trimEnd();
  // A title straight after the heading may be the output itself. After a blank line, the output is empty.
  const hasTitleFirst =
    /^\n\n/.test(before) && NEXT_SECTION.exec(before.trimEnd())?.index === before.search(/\n.*\S/);
  if (!isInput && hasTitleFirst && before.trim().includes('\n')) return '';
  const body = before.replace(/^\s*\n/, '').replace(/\nCopy\s*$/, '');
  const data = (isInput ? body : withoutExplanation(body.split(NEXT_SECTION, 1)[0])).trimEnd();
  const isCode =
    /^\n\n/.test(before) && /^ {4}/.test(data) && !/^ {0,3}\S/m.test(data) && /^ {4}\S/.test(data);
  return isCode ? data.replace(/^ {4}/gm, '') : data.replace(/^`([^`\n]+)`$/, '$1');
}

/** Cuts off an explanation that has no title, which shows as prose after an output that is not prose. */
function withoutExplanation(output: string): string {
  const paragraphs = output.split(/(?=\n[ \t]*\n)/);
  const [first] = paragraphs;
  if (/[.:!]\s*$/.test(first) && !/^[^\p{L}]*\n/u.test(first)) return output;
  const isSentence = (text = ''): boolean => /\p{L}{2} \p{L}/u.test(text) && /[.:!]\s*$/.test(text);
  const isTitle = (text: string): boolean =>
    /^\s*\p{Lu}[\p{L} ]{2,40}\s*$/u.test(text) && !/\p{L}/u.test(first);
  const end = paragraphs.findIndex(
    (text, at) =>
      at > 0 &&
      ((/\p{L} \p{L}/u.test(first)
        ? isProse(text) && isSentence(text)
        : isProse(text) || isSentence(text)) ||
        (isTitle(text) && isSentence(paragraphs[at + 1]))),
  );
  return end < 0 ? output : paragraphs.slice(0, end).join('');
}

/**
 * Cuts off prose that follows bare values with no blank line between. What a program must print is
 * mostly quoted elsewhere in the handout too.
 */
function withoutLastRemark(output: string, handout: string, isFirst: boolean): string {
  const numbersEnd = output.search(/^.*\p{L}/mu);
  const start = numbersEnd > 0 ? numbersEnd : output.search(/^.*\p{L}[,:]? \p{L}/mu);
  const rest = output.slice(start);
  const values = output.slice(0, start).trimEnd();
  if (start <= 0 || !/^(\p{Lu}|\().*\s\S/su.test(rest) || /[:.]$/.test(values)) return output;
  const isSentence =
    isProse(rest) || (/^(\S+ ){3}.*\.$/.test(rest) && /\b(the|is|are|we)\b/i.test(rest));
  if (isSentence && /^(In|The first|Here|For|Note|This|Explanation)\b/.test(rest)) return values;
  const opening = /^\S+(?: \p{L}+)?/u.exec(rest)![0];
  const isQuoted = handout.indexOf(opening) < handout.lastIndexOf(opening);
  // A label and its value, such as "Total: 3", would be in the samples before it too.
  const isAfterNumbers = numbersEnd > 0 && !(isFirst && /^.*\d/.test(rest));
  return !isQuoted && (isSentence || isAfterNumbers) ? values : output;
}

/** Whether the text is prose about the input, rather than a sample input. */
function describesInput(text: string): boolean {
  return (
    (isProse(text) && SPECIFICATION.test(text)) ||
    /^\$\w[^$\n]{0,20}\$|\b[A-Za-z]_\{?[1Nn]\b/m.test(text)
  );
}

function isProse(text: string): boolean {
  const start = text.slice(0, 2000);
  return (
    (start.match(/\b\p{L}{2,}\b/gu)?.length ?? 0) >= 6 &&
    /\b(the|is|of|are|an?|to|and)\b/i.test(start)
  );
}

/** Where copying has lost the page breaks, the first line comes again after each page's number. */
function paged(text: string): string {
  const [header] = /^.*/.exec(text.trimStart())!;
  const isHeader =
    /\p{L}{3}.* .* .*\p{L}{3}/u.test(header.slice(0, 200)) && !/(in|out)put|ample/i.test(header);
  const pages = text.split(`\n${header}\n`).map((page) => page.trimEnd());
  if (text.includes('\f') || !isHeader || pages.length < 2) return text;
  const areNumbered = pages.every((page, at) => page.endsWith(`\n${at + 1}`));
  return pages.map((page) => (areNumbered ? page.replace(/\n\d+$/, '') : page)).join('\n\f');
}

/** Gives the usual titles to samples that have others, or that only a sentence introduces. */
function titled(text: string): string {
  return text
    .replace(/^Answer (?=#\d+$)/gm, 'Output ')
    .replace(/^Input\nOutput$/gm, 'Input\tOutput')
    .replace(
      /^.{0,60}\b(?:if|given|with|for|when) (?:the|this) (?:following )?input(?: is)?:$([^]{1,2000}?)^.{0,60}\b(?:print|output|produce|write)s?\b.{0,30}:$/gim,
      'Sample Input$1Sample Output',
    )
    .replace(
      /^(#* ?Example[ \d]{0,4}:?)(?=\s{1,9}```[^`]{1,2000}```\s{1,9}\W{0,4}(?:Expected )?output\W{0,4}$)/gim,
      '$1\nInput',
    );
}

/** Without the page numbers, headers and footers that copying from a PDF brings along. */
function withoutPageFurniture(text: string): string {
  const pages = text.split('\f').map((page) => page.split('\n'));
  const likeness = (line = ''): string => line.trim().replace(/\d+/g, '0');
  const edgesOf = (lines: string[]): string[] => {
    const filled = lines.filter((line) => line.trim() !== '');
    return [likeness(filled.at(0)), likeness(filled.at(-1))];
  };
  const edges = pages.length > 1 ? pages.flatMap(edgesOf) : [];
  const repeated = new Set(
    edges.filter(
      (edge, at) =>
        /\p{L}{3}.* .*\p{L}{3}/u.test(edge.slice(0, 200)) &&
        edge === edges[at + 2] &&
        !/(in|out)put/i.test(edge),
    ),
  );
  const kept = pages.map((lines, at) => {
    const page = lines
      .filter((line) => !PAGE_NUMBER.test(line) && !repeated.has(likeness(line)))
      .join('\n');
    if (pages.length === 1) return page;
    const trimmed = page.trimEnd().replace(/^\n+/, '');
    return trimmed
      .replace(/\n\n *(\d+)$/, (last, number) => (Number(number) === at + 1 ? '' : last))
      .trimEnd();
  });
  return kept.join('\n');
}

/**
 * Puts samples that stand side by side one under the other. Their columns must be aligned, or
 * separated by tabs or bars.
 */
function unstacked(text: string, inputLength?: InputLength): string {
  const lines = text.split('\n');
  const result: string[] = [];
  let stacked = 0;
  for (let at = 0; at < lines.length; at++) {
    const left = SIDE_BY_SIDE.exec(lines[at])?.[1];
    if (left === undefined) {
      result.push(lines[at]);
      continue;
    }
    const rows: string[][] = [];
    while (lines[at + 1]?.trim() === '') at++;
    // A browser copies a table's cells one under the other. Only the input's layout tells where it ends.
    const below = lines.slice(at + 1, at + 1 + MAX_STACKED.lines);
    const isStacked = left.includes('\t') && !/\t\S/.test(below.at(0) ?? '\t.');
    const length =
      isStacked &&
      ++stacked <= MAX_STACKED.samples &&
      inputLength?.(below, result.join('\n').split('Sample Input', 1)[0]);
    if (length) {
      result.push('Sample Input', ...below.slice(0, length), 'Sample Output');
      at += length;
      continue;
    }
    for (; lines[at + 1]?.trim() && !SIDE_BY_SIDE.test(lines[at + 1]); at++)
      if (!/^[\s|:]*---[\s|:-]*$/.test(lines[at + 1])) rows.push(columnsOf(lines[at + 1], left));
    if (rows.length > 0 && rows[0].length < 2)
      throw new UserError(
        `The samples' inputs and outputs stand side by side, and cannot be told apart. ${ADVICE}`,
      );
    // A table with line breaks in its cells, or a title with no number, has a sample in each row.
    const isSampleARow =
      left.includes('|') && (!/\d/.test(left) || rows.flat().join().includes('\n'));
    for (const sample of isSampleARow ? rows.map((row) => [row]) : [rows])
      for (const [side, title] of ['Sample Input', 'Sample Output'].entries())
        result.push(
          title,
          sample
            .map((row) => row.at(side) ?? '')
            .join('\n')
            .trimEnd(),
        );
  }
  return result.join('\n');
}

function columnsOf(line: string, leftTitle: string): string[] {
  if (leftTitle.includes('|'))
    return line
      .replace(/^\s*\||\|\s*$/g, '')
      .split('|')
      .map((cell) =>
        cell
          .trim()
          .replaceAll('`', '')
          .replace(/ *<br ?\/?> */g, '\n'),
      );
  if (leftTitle.includes('\t')) return line.split(/\t+/, 2);
  const column = leftTitle.length;
  const isAligned = leftTitle.endsWith('  ') && line.slice(column - 2, column) === '  ';
  const indent = leftTitle.search(/\S/);
  return isAligned
    ? [line.slice(indent, column).trimEnd(), line.slice(column)]
    : [line.slice(indent)];
}
