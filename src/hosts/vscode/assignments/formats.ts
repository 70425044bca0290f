// A .ctd file in the editor: errors as you type, help on its commands, and inputs generated from it.
import * as vscode from 'vscode';
import type { Caller } from '../../../base/rpc/connection';
import type { Span } from '../../../base/text/span';
import { UserError } from '../../../base/user-error';
import { guessesIn } from '../../../format/guesses';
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

export function registerFormats(
  worker: Caller<FormatApi>,
  marks: vscode.DiagnosticCollection,
): vscode.Disposable {
  const { languages, workspace } = vscode;
  let seed = 0;

  async function check(document: vscode.TextDocument): Promise<void> {
    if (document.languageId !== FORMAT_LANGUAGE) return;
    const [source, { version }] = [document.getText(), document];
    const error = await worker.call('checkFormat', source);
    if (document.version !== version || document.isClosed) return;
    const { Error, Warning, Information } = vscode.DiagnosticSeverity;
    const guesses = guessesIn(source).map((line) => {
      const { text, range } = document.lineAt(line - 1);
      const message =
        'These bounds are a guess. Correct them from the handout, and remove this mark.';
      return new vscode.Diagnostic(
        range.with(range.start.with(undefined, text.search(/#\s*guess/i))),
        message,
        Information,
      );
    });
    marks.set(document.uri, [
      ...(error ? [diagnosticOf(document, error, error.isCertain ? Error : Warning)] : []),
      ...guesses,
    ]);
  }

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

  let examples = '';
  const changed = new vscode.EventEmitter<vscode.Uri>();
  const checkSoon = afterTyping(check);
  workspace.textDocuments.forEach(checkSoon);
  return vscode.Disposable.from(
    workspace.onDidOpenTextDocument(checkSoon),
    workspace.onDidChangeTextDocument(({ document }) => checkSoon(document)),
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
    languages.registerHoverProvider(FORMAT_LANGUAGE, {
      provideHover(document, position) {
        const range = document.getWordRangeAtPosition(position, /[A-Z]+/);
        const help =
          range && isCode(document, position) ? HELP[document.getText(range)] : undefined;
        return help && new vscode.Hover(helpOf(help), range);
      },
    }),
    languages.registerCompletionItemProvider(FORMAT_LANGUAGE, {
      provideCompletionItems(document, position) {
        if (!isCode(document, position)) return [];
        const { Keyword, Variable } = vscode.CompletionItemKind;
        const names = new Set(
          document
            .getText()
            .replace(/"(\\.|[^"\\])*"|#.*/g, '')
            .match(/\b[a-z][a-z0-9]*/g),
        );
        names.delete(
          document.getText(
            document.getWordRangeAtPosition(position) ?? new vscode.Range(position, position),
          ),
        );
        return [
          ...Object.entries(HELP).map(([label, help]) => ({
            label,
            kind: Keyword,
            insertText: new vscode.SnippetString(help![0]),
            documentation: helpOf(help!),
          })),
          ...[...names].map((label) => ({ label, kind: Variable })),
        ];
      },
    }),
  );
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
