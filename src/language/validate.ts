// Strict validation: whether every correct program will be able to read a file.
import { type Diagnostic, Diagnostics } from '../base/text/diagnostics';
import { decode, SourceText } from '../base/text/source';
import type { Problem } from '../problems/common/definition';
import { finish, type Work } from '../base/work';
import { CaseLoop } from '../problems/common/parse';

/** How much text is checked between two pauses. */
const BATCH_LENGTH = 1 << 16;

interface LayoutRule {
  readonly code: string;
  readonly broken: RegExp;
  readonly message: string;
}

const LAYOUT_RULES: readonly LayoutRule[] = [
  { code: 'not-ascii', broken: /[^\t\n\r -~]/, message: 'Only printable ASCII is allowed.' },
  { code: 'tab', broken: /\t/, message: 'Tabs are not allowed.' },
  { code: 'stray-space', broken: /^ | $| {2}/m, message: 'This space is not part of the format.' },
  {
    code: 'blank-line',
    broken: /(?<=^|\n)[\r\n]|(?<=\r)\r/,
    message: 'Blank lines are not allowed.',
  },
  { code: 'no-final-newline', broken: /[^\r\n]$/, message: 'The last line has no line end.' },
];

const LINE_END_NAMES: Record<string, string> = { '\n': 'LF', '\r\n': 'CRLF', '\r': 'CR' };

export interface Validation {
  /** The decoded text, in which the violations have their places. */
  readonly text: string;
  readonly violations: readonly Diagnostic[];
}

/** Holds the bytes to the assignment's exact format and bounds; each kind of violation is named once. */
export function validate(problem: Problem, bytes: Uint8Array): Validation {
  return finish(validating(problem, bytes));
}

export function* validating(problem: Problem, bytes: Uint8Array): Work<Validation> {
  const text = decode(bytes);
  const diagnostics = new Diagnostics();
  const cases = new CaseLoop(problem, SourceText.of(text), diagnostics);
  for (let pauseAt = BATCH_LENGTH; cases.next();) {
    if (cases.ahead < pauseAt) continue;
    pauseAt = cases.ahead + BATCH_LENGTH;
    yield cases.ahead / text.length;
  }

  if (!diagnostics.list.some(({ code }) => code === 'binary' || code === 'foreign')) {
    // Decoding drops the mark, so it shows only as a first byte that is not the first character's.
    if (bytes[0] > 127 && !(text.charCodeAt(0) > 127)) {
      const message = 'The file starts with a byte-order mark. Save it as UTF-8 without one.';
      diagnostics.tolerate('byte-order-mark', { start: 0, end: 0 }, message);
    }
    for (const { code, broken, message } of LAYOUT_RULES) {
      const start = text.search(broken);
      if (start >= 0) diagnostics.tolerate(code, { start, end: start + 1 }, message);
      yield;
    }
    yield* checkLineEnds(problem, text, diagnostics);
  }

  const violations = [...diagnostics.list, ...diagnostics.tolerated]
    .filter(({ severity }) => severity !== 'note')
    .map((each): Diagnostic => ({ ...each, severity: 'error' }))
    .sort((a, b) => a.start - b.start);
  return { text, violations };
}

function* checkLineEnds(
  { format: { lineEnds } }: Problem,
  text: string,
  diagnostics: Diagnostics,
): Work<void> {
  let expected = lineEnds;
  let lines = 0;
  for (const { 0: lineEnd, index: start } of text.matchAll(/\r\n?|\n/g)) {
    if (!expected.includes(lineEnd)) {
      const names = expected.map((end) => LINE_END_NAMES[end]).join(' or ');
      const message = `This line ends with ${LINE_END_NAMES[lineEnd]}, not ${names}.`;
      diagnostics.tolerate('line-end', { start, end: start }, message);
      return;
    }
    if (expected.length > 1) expected = [lineEnd];
    if (++lines % BATCH_LENGTH === 0) yield;
  }
}
