import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { parseRange } from '../../base/line-range';
import { counted } from '../../base/text/words';
import { Button } from '../../viewer/parts/buttons';
import type { Notices, RangeQuestion } from './notices';
import { useSignal } from './signal';

export function NoticeView({ notices }: { notices: Notices }): JSX.Element {
  useSignal(notices.changed);
  const { notice, question } = notices;
  return (
    <footer aria-live="polite">
      {notice && (
        <div class={notice.isFailure ? 'notice failure' : 'notice'}>
          <p>{notice.message}</p>
          {notice.cancel ? (
            <Button label="Cancel" onClick={notice.cancel} />
          ) : (
            <Button
              look="icon"
              icon="close"
              label="Dismiss"
              onClick={() => notices.dismiss(notice)}
            />
          )}
        </div>
      )}
      {question && <RangeDialog question={question} />}
    </footer>
  );
}

function RangeDialog({ question }: { question: RangeQuestion }): JSX.Element {
  const { output, most, verb, answer } = question;
  const ref = useRef<HTMLDialogElement>(null);
  const [typed, setTyped] = useState('1-100000');
  useLayoutEffect(() => ref.current?.showModal(), []);
  const range = parseRange(typed, output, most);
  const fault = typeof range === 'string' ? range : undefined;
  const accept = (): void => void (fault ?? answer(typed));

  function onKeyDown(event: KeyboardEvent): void {
    // The picture behind it listens for keys too.
    event.stopPropagation();
    if (event.key !== 'Enter' || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    accept();
  }

  return (
    <dialog ref={ref} aria-label="Range" onClose={() => answer(undefined)} onKeyDown={onKeyDown}>
      <label>
        {counted(output.lines, output.noun)} are too many to {verb}. Which, from first to last?
        <input
          type="text"
          value={typed}
          aria-invalid={fault !== undefined}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
      </label>
      <p class="remark">{fault ?? 'A power works too: 10^9-10^9+99.'}</p>
      <div class="row-of-controls">
        <Button label="Cancel" onClick={() => answer(undefined)} />
        <Button look="primary" label="OK" disabled={fault !== undefined} onClick={accept} />
      </div>
    </dialog>
  );
}
