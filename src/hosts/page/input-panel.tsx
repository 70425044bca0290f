import type { JSX, RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { LineIndex, type Range } from '../../base/text/lines';
import type { Span } from '../../base/text/span';
import { counted } from '../../base/text/words';
import type { PlainDiagnostic } from '../../language/document-analysis';
import type { InputVersion } from '../../language/snapshot';
import { catalog } from '../../problems/catalog';
import { consume, shortcutOf } from '../../viewer/keys';
import { useLoaded } from '../../viewer/loading';
import { Button, Icon } from '../../viewer/widgets';
import { changeBetween, type PageDocument } from './document';
import type { PageDocuments } from './documents';
import { copy, type Notices } from './notices';

/** A text area lays out all of its lines at once, so a longer text would freeze the page. */
const MAX_SHOWN_LENGTH = 300_000;
/** A text that cannot be edited is laid out only once. */
const MAX_READ_ONLY_LENGTH = 2_000_000;
const MAX_DIAGNOSTICS_SHOWN = 20;
const ICONS = { error: 'error', warning: 'warning', note: 'info' };

interface InputPanelProps {
  readonly documents: PageDocuments;
  readonly notices: Notices;
  /** What to select, each time that this is a new object. */
  readonly selection: Range | undefined;
  readonly onSelect: (range: Range) => void;
  /** The reader has moved the cursor. */
  readonly onCursor: (span: Span) => void;
}

/** The input's text, and what the reader has to say of it. */
export function InputPanel({
  documents,
  notices,
  selection,
  onSelect,
  onCursor,
}: InputPanelProps): JSX.Element {
  const input = documents.active;
  const { snapshot, text } = input;
  const { value: read } = useLoaded(
    async () => ({ snapshot, ...(await snapshot.summary) }),
    [snapshot],
  );

  async function paste(pasted: string): Promise<void> {
    // Asked first, so that one Undo takes back both the text and the problem.
    input.change({ text: pasted, problem: await documents.likeliestProblem(pasted) });
  }

  async function fix(of: InputVersion, diagnostic: number, number: number): Promise<void> {
    input.applyEdits(await of.ask('fix', { diagnostic, fix: number }));
  }

  const others = (read?.diagnostics.length ?? 0) - MAX_DIAGNOSTICS_SHOWN;
  return (
    <section id="input" aria-label="Input">
      <InputTools input={input} notices={notices} />
      {text.length > (input.isEditable ? MAX_SHOWN_LENGTH : MAX_READ_ONLY_LENGTH) ? (
        <p class="remark too-long">This text is too long to show.</p>
      ) : (
        <TextArea
          key={input.name}
          input={input}
          selection={selection}
          onCursor={onCursor}
          onPasteAll={(pasted) => void paste(pasted).catch(notices.showFailure)}
        />
      )}
      <ul class="diagnostics" aria-label="Diagnostics">
        {read?.diagnostics.slice(0, MAX_DIAGNOSTICS_SHOWN).map((diagnostic, index) => (
          <DiagnosticRow
            key={index}
            diagnostic={diagnostic}
            onSelect={() => onSelect({ ...diagnostic })}
            onFix={(number) => void fix(read.snapshot, index, number).catch(notices.showFailure)}
          />
        ))}
        {others > 0 && <li class="remark">and {counted(others, 'other')}</li>}
      </ul>
    </section>
  );
}

function InputTools({ input, notices }: { input: PageDocument; notices: Notices }): JSX.Element {
  return (
    <div class="row-of-controls">
      {input.isEditable && (
        <select
          aria-label="Problem"
          value={input.problem}
          onChange={({ currentTarget }) => input.change({ problem: currentTarget.value })}
        >
          {catalog.map(({ id, title }) => (
            <option key={id} value={id}>
              {title}
            </option>
          ))}
        </select>
      )}
      <Button
        look="icon"
        icon="copy"
        label="Copy input"
        onClick={() => void copy(input.text, 'the input', notices).catch(notices.showFailure)}
      />
      <Button
        look="icon"
        icon="desktop-download"
        label="Download input"
        onClick={() => input.download()}
      />
    </div>
  );
}

interface TextAreaProps {
  readonly onCursor: (span: Span) => void;
  readonly input: PageDocument;
  readonly selection: Range | undefined;
  readonly onPasteAll: (text: string) => void;
}

/** Keeps a text area's text and selection up to date. */
function useTextArea(
  input: PageDocument,
  selection: Range | undefined,
): RefObject<HTMLTextAreaElement | null> {
  const ref = useRef<HTMLTextAreaElement>(null);
  // Not through `value`, which would send the cursor to the end after every Undo.
  useLayoutEffect(() => {
    const area = ref.current!;
    if (area.value === input.text || (!input.isEditable && area.value !== '')) return;
    const { start, end, text } = changeBetween(area.value, input.text);
    area.setRangeText(text, start, end, area.value === '' ? 'start' : 'end');
  });

  useLayoutEffect(() => {
    const area = ref.current!;
    if (!selection) return;
    const lines = new LineIndex(area.value);
    area.setSelectionRange(lines.offsetAt(selection.from), lines.offsetAt(selection.to));
    area.focus();
    const lineHeight = parseFloat(getComputedStyle(area).lineHeight);
    area.scrollTop = (selection.from.line - 1) * lineHeight - area.clientHeight / 2;
  }, [selection]);

  return ref;
}

function TextArea({ input, selection, onCursor, onPasteAll }: TextAreaProps): JSX.Element {
  const ref = useTextArea(input, selection);

  /** One history serves the text and the picture's edits. */
  function onKeyDown(event: KeyboardEvent): void {
    const command = shortcutOf(event);
    if (command !== 'undo' && command !== 'redo') return;
    consume(event);
    input[command]();
  }

  /** A text area holds each CR LF as one character, so its offsets are not those of the text. */
  function tellCursor(): void {
    const { value, selectionStart, selectionEnd } = ref.current!;
    const [inArea, inText] = [value, input.text].map((text) => new LineIndex(text));
    const [start, end] = [selectionStart, selectionEnd].map((offset) =>
      inText.offsetAt(inArea.positionAt(offset)),
    );
    onCursor({ start, end });
  }

  function onPaste(event: ClipboardEvent): void {
    const { selectionStart, selectionEnd, value } = ref.current!;
    const isAll = (value.slice(0, selectionStart) + value.slice(selectionEnd)).trim() === '';
    if (!isAll || !event.clipboardData || !input.isEditable) return;
    event.preventDefault();
    onPasteAll(event.clipboardData.getData('text/plain'));
  }

  return (
    <textarea
      ref={ref}
      aria-label={`The text of ${input.name}`}
      wrap="off"
      spellcheck={false}
      autocapitalize="off"
      autocomplete="off"
      onInput={({ currentTarget }) =>
        input.change({ text: currentTarget.value }, { isTyping: true })
      }
      onKeyDown={onKeyDown}
      onPaste={onPaste}
      readOnly={!input.isEditable}
      onPointerUp={tellCursor}
      onKeyUp={tellCursor}
    />
  );
}

interface DiagnosticRowProps {
  readonly diagnostic: PlainDiagnostic;
  readonly onSelect: () => void;
  readonly onFix: (fix: number) => void;
}

function DiagnosticRow({ diagnostic, onSelect, onFix }: DiagnosticRowProps): JSX.Element {
  const { severity, from, message, fixes } = diagnostic;
  return (
    <li class={severity}>
      <Icon name={ICONS[severity]} />
      <div>
        <p>
          <Button look="link" label={`Line ${from.line}`} onClick={onSelect} />: {message}
        </p>
        {fixes.map(({ title, isPreferred }, number) => (
          <Button
            key={number}
            look={isPreferred ? 'primary' : 'plain'}
            label={title}
            onClick={() => onFix(number)}
          />
        ))}
      </div>
    </li>
  );
}
