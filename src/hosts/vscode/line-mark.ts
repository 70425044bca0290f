// Marks the line that a recorded run is at, in each editor of its program.
import * as vscode from 'vscode';

interface MarkedLine {
  /** The address of the program. */
  readonly program: string;
  /** As it was recorded. Once it is edited, its lines are others. */
  readonly source: string;
  /** From 1. */
  readonly line: number;
}

export class LineMark implements vscode.Disposable {
  private marked: MarkedLine | undefined;
  private readonly look = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor('editor.stackFrameHighlightBackground'),
    overviewRulerColor: new vscode.ThemeColor('debugIcon.breakpointCurrentStackframeForeground'),
  });
  private readonly subscriptions = vscode.Disposable.from(
    this.look,
    vscode.window.onDidChangeVisibleTextEditors(() => this.draw()),
    vscode.workspace.onDidChangeTextDocument(
      ({ document }) => `${document.uri}` === this.marked?.program && this.draw(),
    ),
  );

  set(marked: MarkedLine | undefined): void {
    this.marked = marked;
    this.draw();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private draw(): void {
    const { program, source = '', line = 1 } = this.marked ?? {};
    const range = new vscode.Range(line - 1, 0, line - 1, 0);
    const plain = (text: string): string => text.replace(/^\ufeff|\r/g, '');
    for (const editor of vscode.window.visibleTextEditors) {
      const { document } = editor;
      const isIt = `${document.uri}` === program && plain(document.getText()) === plain(source);
      editor.setDecorations(this.look, isIt ? [range] : []);
      if (isIt) editor.revealRange(range, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    }
  }
}
