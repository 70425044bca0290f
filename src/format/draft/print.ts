// Writes a draft as checktestdata. A line quotes the handout's words that it came from, or is marked as a guess.
import { compact, escapeRegExp, uniq } from 'es-toolkit';
import { shortened } from '../../base/text/words';
import type { Claim, Draft, Field, Item, Repeat } from './model';

const GUESS = '# guess';
const LONGEST_QUOTE = 110;
/** POSIX promises no larger count in a regular expression. */
const LONGEST_REPEAT = 255;
const COMMENT_COLUMN = 44;

interface Line {
  readonly code: string;
  readonly claims: readonly (Claim | undefined)[];
}

export function printDraft({ items, unread }: Draft): string {
  const promises = uniq(unread).map((sentence) => `# ${inQuotes(sentence, 400)}  ${GUESS}`);
  return [...linesOf(items).map(printLine), ...promises].map((line) => `${line}\n`).join('');
}

function printLine({ code, claims }: Line): string {
  const all = compact(claims);
  const quotes = uniq(compact(all.map(({ quote }) => quote))).map((each) => inQuotes(each));
  const comments = [
    ...(quotes.length > 0 ? [`# ${quotes.join(', ')}`] : []),
    ...(all.some(({ quote }) => quote === undefined) ? [GUESS] : []),
  ];
  return comments.length > 0 ? `${code.padEnd(COMMENT_COLUMN)}  ${comments.join('  ')}` : code;
}

function inQuotes(text: string, most = LONGEST_QUOTE): string {
  return `"${shortened(text, most).replace(/#\s*(?=guess)/gi, '')}"`;
}

function linesOf(items: readonly Item[]): Line[] {
  const lines: Line[] = [];
  const later: Line[] = [];
  let isOpen = false;
  const append = (line: Line): void => {
    lines.push(isOpen ? joined([lines.pop()!, line]) : line);
    isOpen = true;
  };
  const close = (): void => {
    lines.push(...later.splice(0));
    isOpen = false;
  };
  for (const item of items) {
    if (typeof item === 'string') {
      append({ code: item, claims: [] });
      if (item === 'NEWLINE') close();
      continue;
    }
    // Each value that the handout speaks of has a line to itself, for its own quote and mark.
    if (lines.at(-1)?.claims.some((claim) => claim?.quote)) close();
    if (item.kind === 'field') {
      append(readOf(item));
      later.push(...item.checks.map(lineOf));
      continue;
    }
    if (item.until !== undefined) {
      close();
      lines.push(...markedLoop(item, item.until.split(' ')));
      continue;
    }
    const body = linesOf(item.body);
    const isInline = body.length === 1 && !item.body.includes('NEWLINE');
    if (!isInline || item.before.length > 0 || later.length > 0) close();
    lines.push(...item.before.map((code) => ({ code, claims: [] })));
    const [head, end] = [headOf(item), 'END'].map((code) => ({ code, claims: [] }));
    if (!isInline) lines.push(head, ...body.map(indented));
    append(isInline ? joined([head, ...body, end]) : end);
    later.push(...item.after.map(lineOf));
    if (item.body.includes('NEWLINE')) close();
  }
  close();
  return lines;
}

/**
 * checktestdata cannot look ahead by more than a character. So a turn's first values are read with bounds
 * that admit the marker too, and are held to their own bounds once they are known to be no marker.
 */
function markedLoop({ body, before, after }: Repeat, marker: readonly string[]): Line[] {
  const opening = body.slice(0, 2 * marker.length - 1);
  const fields = opening.filter((item) => typeof item !== 'string' && item.kind === 'field');
  const plain = (code: string): Line => ({ code, claims: [] });
  const checks: Line[] = [];
  const widened = opening.map((item) => {
    const word = marker[fields.indexOf(item as Field)];
    if (typeof item === 'string' || item.kind !== 'field') return item;
    checks.push(...item.checks.map(lineOf));
    if (item.type === 'word' || item.type === 'text') {
      const { letters, pattern, most } = item;
      const own =
        pattern?.value ??
        `${letters!.value}{1,${Math.min(Number(most?.value) || Infinity, LONGEST_REPEAT)}}`;
      return {
        ...item,
        checks: [],
        pattern: { ...(pattern ?? letters), value: `${own}|${escapeRegExp(word)}` },
      };
    }
    const least = item.least!;
    if (Number(least.value) <= Number(word)) return { ...item, checks: [] };
    checks.push(lineOf({ ...least, value: `ASSERT(${item.name} >= ${least.value})` }));
    return { ...item, checks: [], least: { ...least, value: word } };
  });
  const isMarker = fields.map(
    ({ name, type }, at) =>
      `${name} == ${/word|text/.test(type) ? JSON.stringify(marker[at]) : marker[at]}`,
  );
  const rest = [...checks, ...linesOf(body.slice(opening.length))].map(indented);
  const turn = [
    ...linesOf(widened),
    plain(`IF(${isMarker.join(' && ')}) NEWLINE SET(ended = 1)`),
    plain('ELSE'),
    ...rest,
    plain('END'),
  ];
  return [
    ...[...before, 'SET(ended = 0)', 'WHILE(ended == 0)'].map(plain),
    ...turn.map(indented),
    plain('END'),
    ...after.map(lineOf),
  ];
}

function indented(line: Line): Line {
  return { ...line, code: `  ${line.code}` };
}

function joined(lines: readonly Line[]): Line {
  return {
    code: lines.map(({ code }) => code).join(' '),
    claims: lines.flatMap(({ claims }) => claims),
  };
}

function lineOf(claim: Claim): Line {
  return { code: claim.value, claims: [claim] };
}

function headOf({ command, control, counter, isSpaced }: Repeat): string {
  return `${command}${counter ? `I(${counter}, ` : '('}${control}${isSpaced ? ', SPACE' : ''})`;
}

function readOf(field: Field): Line {
  const { name, type, least, most, decimals, letters, pattern, isDoubted } = field;
  const claims = [pattern, letters, least, most, decimals, isDoubted ? { value: '' } : undefined];
  const bounds = `${least?.value}, ${most?.value}`;
  if (type === 'integer') return { code: `INT(${bounds}, ${name})`, claims };
  if (type === 'real') return { code: `FLOATP(${bounds}, 0, ${decimals?.value}, ${name})`, claims };
  const regex = (source: string): string => `REGEX("${source.replace(/["\\]/g, '\\$&')}", ${name})`;
  if (pattern) return { code: regex(pattern.value), claims };
  const shortest = least?.value ?? '1';
  const longest = most?.value;
  if (!field.opening && Number(longest) <= LONGEST_REPEAT && Number(shortest) >= 0) {
    const count = shortest === longest ? `{${shortest}}` : `{${shortest},${longest}}`;
    return { code: regex(letters!.value + count.replace('{1}', '')), claims };
  }
  const length = `STRLEN(${name})`;
  const tests = compact([
    !/^[01]$/.test(shortest) && `${length} >= ${shortest}`,
    longest && `${length} <= ${longest}`,
  ]);
  const test = shortest === longest ? `${length} == ${longest}` : tests.join(' && ');
  const read = regex(
    (field.opening ?? '') + letters!.value + (shortest === '0' || field.opening ? '*' : '+'),
  );
  return { code: test ? `${read} ASSERT(${test})` : read, claims };
}
