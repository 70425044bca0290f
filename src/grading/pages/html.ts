// Builds the HTML of the report and the feedback, escaping all text that goes into it.
import { createHash } from 'node:crypto';

/** Text that is already HTML. Any other text that goes into a page is escaped. */
export class Html {
  constructor(readonly source: string) {}
}

type Part = Html | string | number | false | undefined | readonly Part[];

export function html(literals: TemplateStringsArray, ...parts: Part[]): Html {
  return new Html(
    literals.map((text, at) => text.replace(/\n\s*/g, '\n') + sourceOf(parts[at])).join(''),
  );
}

/** A page that needs no other file, and may load none. */
export function page(title: string, style: string, body: Html, script?: string): string {
  const hash = script && createHash('sha256').update(script).digest('base64');
  const policy = `default-src 'none'; style-src 'unsafe-inline'${hash ? `; script-src 'sha256-${hash}'` : ''}`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${sourceOf(title)}</title>
<style>${style}</style>
</head>
<body><main>${body.source}</main>${script ? `<script>${script}</script>` : ''}</body>
</html>
`;
}

function sourceOf(part: Part): string {
  if (part instanceof Html) return part.source;
  if (typeof part === 'object') return part.map(sourceOf).join('');
  if (part === false || part === undefined) return '';
  return String(part).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A titled listing; nothing at all for an empty text. */
export function block(title: string, text: string | undefined): Html | false {
  if (!text) return false;
  // A browser drops a line break that opens a <pre>, so one that the program printed needs another.
  const shown = text.startsWith('\n') ? `\n${text}` : text;
  return html`<figure>
    <figcaption>${title}</figcaption>
    <pre>${shown.trimEnd()}</pre>
  </figure>`;
}

/** To a file among the results. In VS Code, the report's script opens it by its `data-file`. */
export function link(file: string, text: string): Html {
  const address = file.split('/').map(encodeURIComponent).join('/');
  return html`<a href="${address}" data-file="${file}"><bdi>${text}</bdi></a>`;
}

/** The class that colours a verdict. */
export function toneOf(verdict: string): string {
  return verdict === 'accepted' ? 'good' : verdict === 'skipped' ? 'soft' : 'bad';
}
