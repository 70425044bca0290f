// The frame of the report and the feedback, and the parts that both use.
import { createHash } from 'node:crypto';
import type { ComponentChildren, JSX } from 'preact';
import { renderToString } from 'preact-render-to-string';

/** A page that needs no other file, and may load none. */
export function pageOf(
  title: string,
  style: string,
  body: JSX.Element,
  { script, framed }: { script?: string; framed?: string } = {},
): string {
  const hash = script && createHash('sha256').update(script).digest('base64');
  const policy = [
    "default-src 'none'; style-src 'unsafe-inline'",
    ...(hash ? [`script-src 'sha256-${hash}'`] : []),
    // A page in a frame is held to this policy as well as to its own.
    ...(framed?.split('<style>', 1)[0].match(/(?:script|worker|img)-src [^;]+/g) ?? []),
  ].join('; ');
  const page = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content={policy} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{title}</title>
        <style dangerouslySetInnerHTML={{ __html: style }} />
      </head>
      <body>
        <main>{body}</main>
        {script && <script dangerouslySetInnerHTML={{ __html: script }} />}
      </body>
    </html>
  );
  return `<!doctype html>\n${renderToString(page)}\n`;
}

/** A titled listing; nothing at all for an empty text. */
export function Listing({ title, text }: { title: string; text?: string }): JSX.Element | null {
  if (!text) return null;
  // A browser drops a line break that opens a <pre>, so one that the program printed needs another.
  const shown = text.startsWith('\n') ? `\n${text}` : text;
  return (
    <figure>
      <figcaption>{title}</figcaption>
      <pre>{shown.trimEnd()}</pre>
    </figure>
  );
}

/** To a file among the results. In VS Code, the report's script opens it by its `data-file`. */
export function FileLink({ file, text = file }: { file: string; text?: string }): JSX.Element {
  return (
    <a href={file.split('/').map(encodeURIComponent).join('/')} data-file={file}>
      <bdi>{text}</bdi>
    </a>
  );
}

export function Alert(props: { lead: string; children: ComponentChildren }): JSX.Element {
  return (
    <p class="aside warning">
      <b class="warn">{props.lead}</b> {props.children}
    </p>
  );
}

/** The class that colours a verdict. */
export function toneOf(verdict: string): string {
  return { accepted: 'good', skipped: 'soft' }[verdict] ?? 'bad';
}
