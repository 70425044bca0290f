// The page around the picture, and what the picture needs of it.
import { type JSX, render } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { portOf } from '../../base/rpc/worker-client';
import type { Range } from '../../base/text/lines';
import { mountPicture } from '../../viewer/app';
import { Button } from '../../viewer/widgets';
import type { PreviewHost } from '../../viewer/session/protocol';
import { PreviewSession } from '../../viewer/session/session';
import type { PageDocument, PageDocuments } from './documents';
import { InputPanel } from './input-panel';
import { copy, download, giveOutput, type Notices, NoticeView, useSignal } from './notices';
import type { Tab } from './tab';

/** The window is wide enough for the text to fit beside the picture. */
export const WIDE = '(width >= 1200px)';

interface ShellProps {
  readonly documents: PageDocuments;
  readonly notices: Notices;
  readonly tab: Tab;
}

/** All that is around the picture. */
export function Shell({ documents, notices, tab }: ShellProps): JSX.Element {
  useSignal(documents.changed);
  const { active, all } = documents;
  const [showsText, setShowsText] = useState(() => matchMedia(WIDE).matches);
  const [selection, setSelection] = useState<Range | undefined>(undefined);
  const { isPresenting, presentButton } = usePresenting();
  const chooser = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => void (document.title = `${active.name} · Stepwise`), [active]);

  function showText(range: Range): void {
    setShowsText(true);
    setSelection({ ...range });
  }

  async function copyLink(): Promise<void> {
    const { lacks } = documents.link;
    if (lacks === 'input') {
      return notices.offerFile('This input is too long for a link. Send its file instead.', () =>
        active.download(),
      );
    }
    if (lacks === 'moves') {
      const message =
        'This game has too many moves for a link. Restart it to link to its start, or send the input.';
      return notices.offerFile(message, () => active.download());
    }
    const { address } = tab;
    await copy(address, 'a link to this moment', notices).catch(() =>
      notices.showToCopy('The page may not use the clipboard here. Copy this link:', address),
    );
  }

  function open({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    for (const file of currentTarget.files ?? [])
      documents.openFile(file).catch(notices.showFailure);
    // Or choosing the same file again would be no change.
    currentTarget.value = '';
  }

  return (
    <>
      <header>
        <strong>Stepwise</strong>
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
        <Button label="Text" pressed={showsText} onClick={() => setShowsText(!showsText)} />
        <span class="push" />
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
        <Button
          look="icon"
          icon="link"
          label="Copy link"
          onClick={() => void copyLink().catch(notices.showFailure)}
        />
        {presentButton}
      </header>
      <div id="panes">
        {showsText && !isPresenting && (
          <InputPanel
            documents={documents}
            notices={notices}
            selection={selection}
            onSelect={showText}
          />
        )}
        <Picture
          documents={documents}
          notices={notices}
          onMoment={tab.update}
          onShowText={showText}
        />
      </div>
      <NoticeView notices={notices} />
    </>
  );
}

/** Large type, on the whole screen where the browser allows that. Escape ends it. */
export function usePresenting(): { isPresenting: boolean; presentButton: JSX.Element } {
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

interface PictureHostProps {
  readonly documents: PageDocuments;
  readonly notices: Notices;
  /** The picture has gone to another case, mode or step. */
  readonly onMoment: () => void;
  readonly onShowText: (range: Range) => void;
}

/** The same picture as in VS Code, with the same session behind it. */
export function Picture({
  documents,
  notices,
  onMoment,
  onShowText,
}: PictureHostProps): JSX.Element {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const [element, input] = [ref.current!, documents.active];
    const { port1, port2 } = new MessageChannel();
    const session = new PreviewSession(portOf(port1), hostOf(input, notices, onShowText));
    const { shownOutput } = input.original ?? {};
    if (shownOutput && input.isOriginal) session.show({ shownOutput });
    const stopListening = documents.changed.listen(() => session.refresh());
    mountPicture(element, {
      port: portOf(port2),
      getState: () => input.state,
      setState(state) {
        input.state = state;
        onMoment();
      },
    });
    return () => {
      render(null, element);
      stopListening();
      session.dispose();
      port1.close();
    };
  }, [documents.showing]);
  return <div id="picture" ref={ref} />;
}

function hostOf(
  input: PageDocument,
  notices: Notices,
  showText: (range: Range) => void,
): PreviewHost {
  return {
    name: input.name,
    snapshot: () => input.snapshot,
    retry: () => input.readAgain(),
    async applyEdits(edits) {
      input.applyEdits(edits);
      return true;
    },
    async runInText(command) {
      if (command === 'save') input.download();
      else input[command]();
    },
    // A text area shows no cursor unless it has the focus.
    moveCursorTo: () => {},
    showText: async (range) => showText(range),
    run: (command) => giveOutput(input, command, notices),
    saveSvg: async (svg) => download(`${input.fileName}.svg`, svg, 'image/svg+xml'),
    withProgress: notices.withProgress,
    showFailure: notices.showFailure,
    logBug: (error) => console.error(error),
  };
}
