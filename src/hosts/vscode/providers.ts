import * as vscode from 'vscode';
import type { Range } from '../../base/text/lines';
import type { OutlinedCase } from '../../language/document-analysis';
import type { Documents, DocumentSnapshot } from './documents';
import { INPUTS, positionOf, rangeOf } from './languages';
import { unlessCancelled } from './notifications';

/** Handing more than this to VS Code holds up the extension host. */
const MAX_OUTLINED = 300;

const TOKEN_TYPES = { name: 'variable', label: 'string' };
const LEGEND = new vscode.SemanticTokensLegend(Object.values(TOKEN_TYPES));

/** Hover, outline, folding, colours and Format Document. */
export function registerReadingAids(documents: Documents): vscode.Disposable {
  const { languages } = vscode;
  const outlines = new WeakMap<DocumentSnapshot, Promise<OutlinedCase[]>>();

  function outlineOf(snapshot: DocumentSnapshot): Promise<OutlinedCase[]> {
    const outline = outlines.get(snapshot) ?? snapshot.ask('outline', { count: MAX_OUTLINED });
    outlines.set(snapshot, outline);
    return outline;
  }

  return vscode.Disposable.from(
    languages.registerHoverProvider(INPUTS, {
      async provideHover(document, position) {
        const hover = await about(documents, document, (snapshot) =>
          snapshot.ask('hover', positionOf(position)),
        );
        return hover && new vscode.Hover(literalMarkdown(hover.lines), rangeOf(hover));
      },
    }),

    languages.registerDocumentSymbolProvider(INPUTS, {
      async provideDocumentSymbols(document) {
        return (await about(documents, document, outlineOf))?.map(symbolOf);
      },
    }),

    languages.registerFoldingRangeProvider(INPUTS, {
      async provideFoldingRanges(document) {
        return (await about(documents, document, outlineOf))
          ?.flatMap((row) => [row, ...row.sections])
          .map(rangeOf)
          .filter((range) => !range.isSingleLine)
          .map(({ start, end }) => new vscode.FoldingRange(start.line, end.line));
      },
    }),

    registerColours(documents),
    languages.registerDocumentFormattingEditProvider(INPUTS, {
      async provideDocumentFormattingEdits(document) {
        const edits = await about(documents, document, (snapshot) => snapshot.ask('format', {}));
        return edits?.map((edit) => vscode.TextEdit.replace(rangeOf(edit), edit.text));
      },
    }),
  );
}

function registerColours(documents: Documents): vscode.Disposable {
  return vscode.languages.registerDocumentRangeSemanticTokensProvider(
    INPUTS,
    {
      async provideDocumentRangeSemanticTokens(document, { start, end }) {
        const inView = { from: positionOf(start), to: positionOf(end) };
        const tokens = await about(documents, document, (snapshot) =>
          snapshot.ask('tokens', inView),
        );
        const builder = new vscode.SemanticTokensBuilder(LEGEND);
        for (const token of tokens ?? []) builder.push(rangeOf(token), TOKEN_TYPES[token.kind]);
        return builder.build();
      },
    },
    LEGEND,
  );
}

async function about<T>(
  documents: Documents,
  document: vscode.TextDocument,
  ask: (snapshot: DocumentSnapshot) => Promise<T>,
): Promise<T | undefined> {
  const snapshot = documents.snapshotOf(document);
  return snapshot && unlessCancelled(ask(snapshot));
}

function symbolOf(row: OutlinedCase): vscode.DocumentSymbol {
  const symbol = (
    name: string,
    detail: string,
    kind: vscode.SymbolKind,
    place: Range,
  ): vscode.DocumentSymbol => {
    const range = rangeOf(place);
    return new vscode.DocumentSymbol(name, detail, kind, range, range.with({ end: range.start }));
  };
  const whole = symbol(
    `Case ${row.index + 1}`,
    row.answer ?? 'has an error',
    vscode.SymbolKind.Object,
    row,
  );
  whole.children = row.sections.map((part) => symbol(part.name, '', vscode.SymbolKind.Array, part));
  return whole;
}

/** `appendText` leaves `<` and web addresses alone, and type names may hold anything. */
function literalMarkdown(paragraphs: readonly string[]): vscode.MarkdownString {
  const escaped = paragraphs.map((text) => text.replace(/[!-/:-@[-`{-~]/g, '\\$&'));
  return new vscode.MarkdownString(escaped.join('\n\n'));
}
