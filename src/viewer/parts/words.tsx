import type { JSX } from 'preact';

/** Text with its powers of ten raised. The caret stays for screen readers and for copying. */
export function Words({ text = '' }: { text: string | undefined }): JSX.Element {
  const parts = text.split(/(?<= × 10)\^(\d+)/);
  return (
    <span>
      {parts.map((part, at) =>
        at % 2 === 0 ? (
          part
        ) : (
          <sup key={at}>
            <span class="caret">^</span>
            {part}
          </sup>
        ),
      )}
    </span>
  );
}
