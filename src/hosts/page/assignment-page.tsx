// The offline page of an assignment's input. Its picture was worked out when the page was written.
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Span } from '../../base/text/span';
import { InputView } from '../../viewer/input/input-view';
import type { DrawnInput } from '../../viewer/session/web-page';
import { Button } from '../../viewer/widgets';
import { download } from './notices';
import { usePresenting, WIDE } from './shell';

export function AssignmentPage({ input }: { input: DrawnInput }): JSX.Element {
  const { name, text, picture } = input;
  const [choices, setChoices] = useState(input.choices ?? {});
  const [selection, setSelection] = useState<Span>();
  const [showsText, setShowsText] = useState(() => matchMedia(WIDE).matches);
  const { isPresenting, presentButton } = usePresenting();
  const area = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => void (document.title = `${name} · Stepwise`), []);

  // A text area holds each CR LF as one character.
  const inArea = (offset: number): number => text.slice(0, offset).replaceAll('\r\n', '\n').length;
  const inText = (offset: number): number =>
    new RegExp(`(\\r\\n|[^]){${offset}}`, 'y').exec(text)?.[0].length ?? offset;

  useLayoutEffect(() => void (selection && select(selection)), [showsText]);

  function select(span: Span): void {
    setSelection(span);
    area.current?.setSelectionRange(inArea(span.start), inArea(span.end));
    area.current?.focus();
  }

  function followText(): void {
    const { selectionStart, selectionEnd } = area.current!;
    const [start, end] = [selectionStart, selectionEnd].map((at) =>
      text.includes('\r') ? inText(at) : at,
    );
    setSelection({ start, end });
  }

  return (
    <>
      <header>
        <strong>Stepwise</strong>
        <Button label="Text" pressed={showsText} onClick={() => setShowsText(!showsText)} />
        <span class="push" />
        <Button
          look="icon"
          icon="desktop-download"
          label="Download the input"
          onClick={() => download(name, text)}
        />
        {presentButton}
      </header>
      <div id="panes">
        {showsText && !isPresenting && (
          <section id="input" aria-label="Text">
            <textarea
              ref={area}
              aria-label={name}
              readOnly
              wrap="off"
              value={text}
              onPointerUp={followText}
              onKeyUp={followText}
            />
          </section>
        )}
        <div id="picture">
          <InputView
            picture={picture}
            choices={choices}
            selection={selection}
            onChoose={setChoices}
            onSelect={select}
            onExportSvg={(svg) => download(`${name}.svg`, svg, 'image/svg+xml')}
          />
        </div>
      </div>
    </>
  );
}
