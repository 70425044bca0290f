import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { LineIndex, type Range } from '../../base/text/lines';
import { counted } from '../../base/text/words';
import type { PlainDiagnostic } from '../../language/document-analysis';
import type { Snapshot } from '../../language/snapshot';
import { catalog, infoOf } from '../../problems/catalog';
import { useLoaded } from '../../viewer/loading';
import { consume, shortcutOf } from '../../viewer/keys';
import { Button, Icon } from '../../viewer/widgets';
import { changeBetween, type PageDocument, type PageDocuments } from './documents';
import { copy, type Notices } from './notices';

/** A text area lays out all of its lines at once, so a longer text would freeze the page. */
const MAX_SHOWN_LENGTH = 300_000;
const MAX_DIAGNOSTICS_SHOWN = 20;
const ICONS = { error: 'error', warning: 'warning', note: 'info' };

interface InputPanelProps {
  readonly documents: PageDocuments;
  readonly notices: Notices;
  /** What to select, each time that this is a new object. */
  readonly selection: Range | undefined;
  readonly onSelect: (range: Range) => void;
}

/** The input's text, and what the reader has to say of it. */
export function InputPanel({
  documents,
  notices,
  selection,
  onSelect,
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

  async function fix(of: Snapshot, diagnostic: number, number: number): Promise<void> {
    input.applyEdits(await of.ask('fix', { diagnostic, fix: number }));
  }

  const others = (read?.diagnostics.length ?? 0) - MAX_DIAGNOSTICS_SHOWN;
  return (
    <section id="input" aria-label="Input">
      <div class="row-of-controls">
        <select
          aria-label="Problem"
          value={input.problem.id}
          onChange={({ currentTarget }) => input.change({ problem: infoOf(currentTarget.value) })}
        >
          {catalog.map(({ id, title }) => (
            <option key={id} value={id}>
              {title}
            </option>
          ))}
        </select>
        <Button
          look="icon"
          icon="copy"
          label="Copy input"
          onClick={() => void copy(text, 'the input', notices).catch(notices.showFailure)}
        />
        <Button
          look="icon"
          icon="desktop-download"
          label="Download input"
          onClick={() => input.download()}
        />
      </div>
      {text.length > MAX_SHOWN_LENGTH ? (
        <p class="remark too-long">
          This text is too long to show. Change it in the picture, or open another.
        </p>
      ) : (
        <TextArea
          key={input.name}
          input={input}
          selection={selection}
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

interface TextAreaProps {
  readonly input: PageDocument;
  readonly selection: Range | undefined;
  readonly onPasteAll: (text: string) => void;
}

function TextArea({ input, selection, onPasteAll }: TextAreaProps): JSX.Element {
  const ref = useRef<HTMLTextAreaElement>(null);
  // Not through `value`, which would send the cursor to the end after every Undo.
  useLayoutEffect(() => {
    const area = ref.current!;
    if (area.value === input.text) return;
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

  /** One history serves the text and the picture's edits. */
  function onKeyDown(event: KeyboardEvent): void {
    const command = shortcutOf(event);
    if (command !== 'undo' && command !== 'redo') return;
    consume(event);
    input[command]();
  }

  function onPaste(event: ClipboardEvent): void {
    const { selectionStart, selectionEnd, value } = ref.current!;
    const isAll = (value.slice(0, selectionStart) + value.slice(selectionEnd)).trim() === '';
    if (!isAll || !event.clipboardData) return;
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
