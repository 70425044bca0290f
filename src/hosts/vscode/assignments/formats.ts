// A .ctd file in the editor: errors as you type, help on its commands, and inputs generated from it.
import * as vscode from 'vscode';
import type { Caller } from '../../../base/rpc/connection';
import type { Span } from '../../../base/text/span';
import { UserError } from '../../../base/user-error';
import { guessesIn } from '../../../format/guesses';
import { inOneNotation } from '../../../format/handout/notation';
import { STRUCTURES } from '../../../format/structures';
import type { FormatApi, Remark } from '../../../language/format-api';
import { lensAt } from '../lenses';
import { command, showFailure } from '../notifications';

export const FORMAT_LANGUAGE = 'checktestdata';

/** By keyword: a snippet, and what it does. */
const HELP: Partial<Record<string, readonly [snippet: string, meaning: string]>> = {
  SPACE: ['SPACE', 'Reads one space.'],
  NEWLINE: ['NEWLINE', 'Reads one line end.'],
  EOF: ['EOF', 'The input must end here. That is implied at the end of the format.'],
  INT: [
    'INT(${1:min}, ${2:max}, ${3:x})',
    'Reads a whole number from min to max. The variable is optional.',
  ],
  FLOAT: [
    'FLOAT(${1:min}, ${2:max}, ${3:x})',
    'Reads a number from min to max. After the variable, FIXED or SCIENTIFIC may follow.',
  ],
  FLOATP: [
    'FLOATP(${1:min}, ${2:max}, ${3:fewest}, ${4:most}, ${5:x})',
    'Reads a number from min to max, with from fewest to most decimals.',
  ],
  FIXED: ['FIXED', 'The number may have no exponent.'],
  SCIENTIFIC: ['SCIENTIFIC', 'The number must have an exponent.'],
  STRING: ['STRING("${1:text}")', 'Reads exactly this text.'],
  REGEX: [
    'REGEX("${1:[a-z]+}", ${2:s})',
    'Reads the longest text that matches a POSIX extended regular expression.',
  ],
  REP: [
    'REP(${1:n})\n\t$0\nEND',
    'Repeats its commands n times. A separator may follow the count, as in REP(n, SPACE).',
  ],
  REPI: [
    'REPI(${1:i}, ${2:n})\n\t$0\nEND',
    'Repeats its commands n times, with i counting from 0. A separator may follow the count.',
  ],
  WHILE: [
    'WHILE(${1:!ISEOF})\n\t$0\nEND',
    'Repeats its commands while the test holds. A separator may follow the test.',
  ],
  WHILEI: [
    'WHILEI(${1:i}, ${2:!ISEOF})\n\t$0\nEND',
    'Repeats its commands while the test holds, with i counting from 0.',
  ],
  IF: [
    'IF(${1:test})\n\t$0\nEND',
    'Runs its commands if the test holds, and otherwise those after ELSE.',
  ],
  ELSE: ['ELSE', 'Starts the commands for when the test of an IF does not hold.'],
  END: ['END', 'Ends a REP, WHILE or IF.'],
  ASSERT: ['ASSERT(${1:test})', 'The input is valid only if the test holds.'],
  SET: ['SET(${1:x} = ${2:value})', 'Gives a variable a value.'],
  UNSET: ['UNSET(${1:a})', 'Forgets all the values of a variable, such as at the end of a case.'],
  UNIQUE: [
    'UNIQUE(${1:a})',
    'Holds if no two values a[i] are the same. With several variables, it compares their tuples.',
  ],
  INARRAY: ['INARRAY(${1:x}, ${2:a})', 'Holds if x is among the values of a.'],
  MATCH: ['MATCH("${1:characters}")', 'Holds if the next character is one of these.'],
  ISEOF: ['ISEOF', 'Holds if the input has ended.'],
  STRLEN: ['STRLEN(${1:s})', 'The length of a text.'],
};

/** A number as a handout writes it, such as 2·10^5, 200,000, 1e9 or 10^{18}. */
const TYPESET_NUMBER =
  /(?:[\d.]+ ?(?:[·×⋅x]|\\times|\\cdot) ?)?10(?:\^\{\d+\}|[⁰¹²³⁴⁵⁶⁷⁸⁹]+)|[\d.]+ ?(?:[·×⋅x]|\\times|\\cdot) ?10\^\d+|\b\d{1,3}(?:[, ]000)+\b|\b\d+e\d+\b|−(?=\d)/g;

export function registerFormats(
  worker: Caller<FormatApi>,
  marks: vscode.DiagnosticCollection,
): vscode.Disposable {
  const { languages, workspace } = vscode;
  const checkSoon = afterTyping((document) => check(document, worker, marks));
  workspace.textDocuments.forEach(checkSoon);
  return vscode.Disposable.from(
    workspace.onDidOpenTextDocument(checkSoon),
    workspace.onDidChangeTextDocument(({ document }) => checkSoon(document)),
    registerExamples(worker),
    languages.registerHoverProvider(FORMAT_LANGUAGE, { provideHover }),
    languages.registerCompletionItemProvider(FORMAT_LANGUAGE, { provideCompletionItems }, ':'),
    languages.registerCodeActionsProvider(FORMAT_LANGUAGE, { provideCodeActions }),
  );
}

async function check(
  document: vscode.TextDocument,
  worker: Caller<FormatApi>,
  marks: vscode.DiagnosticCollection,
): Promise<void> {
  if (document.languageId !== FORMAT_LANGUAGE) return;
  const source = document.getText();
  const { version } = document;
  const error = await worker.call('checkFormat', source);
  if (document.version !== version || document.isClosed) return;
  const { Error, Warning, Information } = vscode.DiagnosticSeverity;
  const guesses = guessesIn(source).map((line) => {
    const { text, range } = document.lineAt(line - 1);
    const message = /^\s*#(?!:)/.test(text)
      ? 'The format does not enforce this, so a failure on a new input is a question. Write it as an ASSERT, or remove the line.'
      : 'This is a guess. Correct it from the handout, and remove this mark.';
    const start = range.start.with(undefined, text.search(/#\s*guess/i));
    return new vscode.Diagnostic(range.with(start), message, Information);
  });
  marks.set(document.uri, [
    ...(error ? [diagnosticOf(document, error, error.isCertain ? Error : Warning)] : []),
    ...guesses,
  ]);
}

function registerExamples(worker: Caller<FormatApi>): vscode.Disposable {
  const { languages, workspace } = vscode;
  const changed = new vscode.EventEmitter<vscode.Uri>();
  let seed = 0;
  let examples = '';

  async function showExamples(uri?: vscode.Uri): Promise<void> {
    const document = uri
      ? await workspace.openTextDocument(uri)
      : vscode.window.activeTextEditor?.document;
    if (document?.languageId !== FORMAT_LANGUAGE) throw new UserError('Open a .ctd file first.');
    const inputs = await worker.call('exampleInputs', { source: document.getText(), seed: ++seed });
    examples = inputs.map((input, at) => `── Input ${at + 1} ──\n${input}`).join('\n');
    changed.fire(EXAMPLES);
    await vscode.window.showTextDocument(EXAMPLES, {
      viewColumn: vscode.ViewColumn.Beside,
      preserveFocus: true,
    });
  }

  return vscode.Disposable.from(
    workspace.registerTextDocumentContentProvider(EXAMPLES.scheme, {
      onDidChange: changed.event,
      provideTextDocumentContent: () => examples,
    }),
    command('showExamples', showExamples),
    languages.registerCodeLensProvider(FORMAT_LANGUAGE, {
      provideCodeLenses: ({ uri }) => [
        lensAt(0, 'Show a few generated inputs', 'showExamples', uri),
      ],
    }),
  );
}

function provideHover(
  document: vscode.TextDocument,
  position: vscode.Position,
): vscode.Hover | undefined {
  const range = document.getWordRangeAtPosition(position, /[A-Z]+|[a-z]+/);
  if (!range) return undefined;
  const table = isAtStructure(document, position) ? STRUCTURES : isCode(document, position) && HELP;
  const [, help] = Object.entries(table).find(([word]) => word === document.getText(range)) ?? [];
  return help && new vscode.Hover(helpOf(help), range);
}

function provideCompletionItems(
  document: vscode.TextDocument,
  position: vscode.Position,
): vscode.CompletionItem[] {
  const { Keyword, Variable } = vscode.CompletionItemKind;
  const itemsOf = (table: typeof HELP): vscode.CompletionItem[] =>
    Object.entries(table).map(([label, help]) => ({
      label,
      kind: Keyword,
      insertText: new vscode.SnippetString(help![0]),
      documentation: helpOf(help!),
    }));
  if (isAtStructure(document, position)) return itemsOf(STRUCTURES);
  if (!isCode(document, position)) return [];
  const code = document.getText().replace(/"(\\.|[^"\\])*"|#.*/g, '');
  const names = new Set(code.match(/\b[a-z][a-z0-9]*/g));
  const typed = document.getWordRangeAtPosition(position);
  if (typed) names.delete(document.getText(typed));
  return [...itemsOf(HELP), ...[...names].map((label) => ({ label, kind: Variable }))];
}

/** Offers to rewrite each number on the line that is written as in a handout. */
function provideCodeActions(
  document: vscode.TextDocument,
  { start: { line } }: vscode.Range,
): vscode.CodeAction[] {
  return [...document.lineAt(line).text.matchAll(TYPESET_NUMBER)].flatMap(({ 0: typed, index }) => {
    const range = new vscode.Range(line, index, line, index + typed.length);
    if (!isCode(document, range.start)) return [];
    const written = inOneNotation(typed.replace('−', '-'), true).replaceAll(' ', '');
    const action = new vscode.CodeAction(
      `Write ${typed} as ${written}`,
      vscode.CodeActionKind.QuickFix,
    );
    action.isPreferred = true;
    action.edit = new vscode.WorkspaceEdit();
    action.edit.replace(document.uri, range, written);
    return action;
  });
}

function isAtStructure(
  document: vscode.TextDocument,
  { line, character }: vscode.Position,
): boolean {
  return /^\s*#:\s*[a-z]*$/.test(document.lineAt(line).text.slice(0, character));
}

const EXAMPLES = vscode.Uri.from({ scheme: 'stepwise-examples', path: '/Generated inputs' });
const TYPING_PAUSE_MS = 120;

/** Checks or draws a document once the typing in it has paused. */
export function afterTyping(
  check: (document: vscode.TextDocument) => Promise<void>,
): (document: vscode.TextDocument) => void {
  const timers = new WeakMap<vscode.TextDocument, NodeJS.Timeout>();
  return (document) => {
    clearTimeout(timers.get(document));
    timers.set(
      document,
      setTimeout(() => void check(document).catch(showFailure), TYPING_PAUSE_MS),
    );
  };
}

export function rangeIn(document: vscode.TextDocument, { start, end }: Span): vscode.Range {
  return new vscode.Range(document.positionAt(start), document.positionAt(end));
}

export function diagnosticOf(
  document: vscode.TextDocument,
  remark: Remark,
  severity: vscode.DiagnosticSeverity,
): vscode.Diagnostic {
  return Object.assign(new vscode.Diagnostic(rangeIn(document, remark), remark.message, severity), {
    source: 'Stepwise',
  });
}

function helpOf([snippet, meaning]: readonly [string, string]): vscode.MarkdownString {
  const form = snippet.replace(/\$\{\d:(.*?)\}/g, '$1').replace('\n\t$0\n', ' … ');
  return new vscode.MarkdownString().appendCodeblock(form, FORMAT_LANGUAGE).appendMarkdown(meaning);
}

/** As against a comment or a text in quotes. */
function isCode(document: vscode.TextDocument, { line, character }: vscode.Position): boolean {
  return !/[#"]/.test(
    document
      .lineAt(line)
      .text.slice(0, character)
      .replace(/"(\\.|[^"\\])*"/g, ''),
  );
}
