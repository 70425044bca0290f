// Builds dist/page.html: the offline page, with its worker, styles and font inside it.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { deflateRawSync } from 'node:zlib';
import type * as esbuild from 'esbuild';
import { noticesOf } from './notices';

const options = {
  bundle: true,
  minify: true,
  metafile: true,
  write: false,
  outdir: 'dist',
  target: ['chrome120', 'firefox128', 'safari17.4'],
} satisfies esbuild.BuildOptions;

export async function buildPage(build: typeof esbuild.build): Promise<esbuild.Metafile[]> {
  const worker = await build({ ...options, entryPoints: ['src/hosts/page/worker.ts'] });
  const font = fs.readFileSync('node_modules/@vscode/codicons/dist/codicon.ttf');
  const page = await build({
    ...options,
    entryPoints: ['src/hosts/page/main.tsx'],
    define: { PACKED_WORKER: packed(worker.outputFiles[0].contents), PACKED_FONT: packed(font) },
    loader: { '.ttf': 'empty' },
  });
  const [script, style] = ['.js', '.css'].map(
    (extension) => page.outputFiles.find(({ path }) => path.endsWith(extension))!.text,
  );
  if (/<!--|<\/(script|style)/i.test(script + style))
    throw new Error('A bundle would end its element.');
  const metafiles = [worker.metafile, page.metafile];
  fs.writeFileSync(
    'dist/page.html',
    html(
      script,
      withUsedIcons(style.replace(/@font-face\{[^}]*\}/, ''), script),
      noticesOf(metafiles),
    ),
  );
  return metafiles;
}

function packed(bytes: Uint8Array): string {
  return JSON.stringify(deflateRawSync(bytes).toString('base64url'));
}

/** The icon font comes with a rule for each of its hundreds of names. */
function withUsedIcons(style: string, script: string): string {
  return style.replace(/\.codicon-([\w-]+):before\{content:"[^"]*"\}/g, (rule, name: string) =>
    script.includes(`"${name}"`) ? rule : '',
  );
}

function html(script: string, style: string, notices: string): string {
  const hash = (text: string) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
  const policy = [
    "default-src 'none'",
    `script-src ${hash(script)}`,
    `style-src ${hash(style)}`,
    'worker-src blob:',

    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const icon = fs.readFileSync('media/icons/stepwise.svg').toString('base64');
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Stepwise</title>
<link rel="icon" href="data:image/svg+xml;base64,${icon}">
<style>${style}</style>
</head>
<body>
<div id="page"></div>
<noscript>This page needs JavaScript.</noscript>
<script type="application/json" id="inputs">[]</script>
<script>${script}</script>
<script type="text/plain" id="licences">
${fs.readFileSync('LICENSE', 'utf8')}
${notices}</script>
</body>
</html>
`;
}
