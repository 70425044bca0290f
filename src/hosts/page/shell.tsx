// The page around the picture, and what the picture needs of it.
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { LineIndex, type Range } from '../../base/text/lines';
import type { Span } from '../../base/text/span';
import { Button } from '../../viewer/widgets';
import type { PageDocuments } from './documents';
import { InputPanel } from './input-panel';
import { copy, type Notices, NoticeView, useSignal } from './notices';
import { Picture } from './picture';
import type { Tab } from './tab';

/** The window is wide enough for the text to fit beside the picture. */
const WIDE = '(width >= 1200px)';

interface ShellProps {
  readonly documents: PageDocuments;
  readonly notices: Notices;
  readonly tab: Tab;
}

/** All that is around the picture. */
export function Shell({ documents, notices, tab }: ShellProps): JSX.Element {
  useSignal(documents.changed);
  const { active } = documents;
  const [showsText, setShowsText] = useState(() => matchMedia(WIDE).matches);
  const [selection, setSelection] = useState<Range | undefined>(undefined);
  const [cursor, setCursor] = useState<Span | undefined>(undefined);
  const { isPresenting, presentButton } = usePresenting();

  function showText(range: Range): void {
    setShowsText(true);
    setSelection({ ...range });
  }

  function selectText(span: Span): void {
    setCursor(span);
    setSelection(new LineIndex(documents.active.text).withRange(span));
  }

  return (
    <>
      <header>
        <strong>Stepwise</strong>
        <InputChooser documents={documents} />
        <Button label="Text" pressed={showsText} onClick={() => setShowsText(!showsText)} />
        <span class="push" />
        {active.isEditable ? (
          <EditingButtons documents={documents} notices={notices} />
        ) : (
          <Button
            look="icon"
            icon="desktop-download"
            label="Download the input"
            onClick={() => active.download()}
          />
        )}
        <Button
          look="icon"
          icon="link"
          label="Copy link"
          onClick={() => void copyLink({ documents, notices, tab }).catch(notices.showFailure)}
        />
        {presentButton}
      </header>
      <div id="panes">
        {showsText && !isPresenting && (
          <InputPanel
            {...{ documents, notices, selection }}
            onSelect={showText}
            onCursor={setCursor}
          />
        )}
        <Picture {...{ documents, notices, cursor, showText, selectText }} onMoment={tab.update} />
      </div>
      <NoticeView notices={notices} />
    </>
  );
}

function InputChooser({ documents }: Pick<ShellProps, 'documents'>): JSX.Element {
  const { active, all } = documents;
  return (
    <select
      aria-label="Input shown"
      value={all.indexOf(active)}
      onChange={({ currentTarget }) => {
        documents.show(all[Number(currentTarget.value)]);
        currentTarget.blur();
      }}
    >
      {all.map(({ name }, index) => (
        <option key={name} value={index}>
          {name}
        </option>
      ))}
    </select>
  );
}

function EditingButtons({ documents, notices }: Omit<ShellProps, 'tab'>): JSX.Element {
  const { active } = documents;
  const chooser = useRef<HTMLInputElement>(null);

  function open({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    for (const file of currentTarget.files ?? [])
      documents.openFile(file).catch(notices.showFailure);
    // Or choosing the same file again would be no change.
    currentTarget.value = '';
  }

  return (
    <>
      <input ref={chooser} type="file" hidden multiple onChange={open} />
      <Button
        look="icon"
        icon="folder-opened"
        label="Open a file"
        onClick={() => chooser.current?.click()}
      />
      <Button
        look="icon"
        icon="discard"
        label="Undo edit"
        disabled={!active.canUndo}
        onClick={() => active.undo()}
      />
      <Button
        look="icon"
        icon="redo"
        label="Redo edit"
        disabled={!active.canRedo}
        onClick={() => active.redo()}
      />
    </>
  );
}

const TOO_LONG = {
  input: 'This input is too long for a link. Send its file instead.',
  moves:
    'This game has too many moves for a link. Restart it to link to its start, or send the input.',
};

async function copyLink({ documents, notices, tab }: ShellProps): Promise<void> {
  const { active, link } = documents;
  if (link.lacks) return notices.offerFile(TOO_LONG[link.lacks], () => active.download());
  const { address } = tab;
  await copy(address, 'a link to this moment', notices).catch(() =>
    notices.showToCopy('The page may not use the clipboard here. Copy this link:', address),
  );
}

/** Large type, on the whole screen where the browser allows that. Escape ends it. */
function usePresenting(): { isPresenting: boolean; presentButton: JSX.Element } {
  const [isPresenting, setPresenting] = useState(false);
  useLayoutEffect(() => {
    if (!isPresenting) return;
    const root = document.documentElement;
    const ended = new AbortController();
    const { signal } = ended;
    root.classList.add('presenting');
    // A frame may not be allowed to, and then presents within its own size.
    if (document.fullscreenEnabled) root.requestFullscreen().catch(() => {});
    document.addEventListener(
      'fullscreenchange',
      () => document.fullscreenElement ?? setPresenting(false),
      { signal },
    );
    document.addEventListener('keydown', ({ key }) => key === 'Escape' && setPresenting(false), {
      signal,
    });
    return () => {
      ended.abort();
      root.classList.remove('presenting');
      if (document.fullscreenElement) void document.exitFullscreen();
    };
  }, [isPresenting]);
  const presentButton = (
    <Button
      look="icon"
      icon={isPresenting ? 'screen-normal' : 'screen-full'}
      label={isPresenting ? 'Stop presenting' : 'Present'}
      onClick={() => setPresenting(!isPresenting)}
    />
  );
  return { isPresenting, presentButton };
}
