// Bundles each entry point into dist/. Pass --watch to rebuild, with source maps, on every change.
import fs from 'node:fs';
import * as esbuild from 'esbuild';
import peggy from 'peggy';
import { require as requireTypeScript } from 'tsx/cjs/api';

const { noticesOf } = requireTypeScript('./notices.ts', import.meta.url);
const { buildPage } = requireTypeScript('./page.ts', import.meta.url);
const { GRAMMARS } = requireTypeScript('../src/format/grammars.ts', import.meta.url);

const watch = process.argv.includes('--watch');

const generatedParsers = {
  name: 'generated-parsers',
  setup(build) {
    build.onLoad({ filter: /format[\\/]parsers\.ts$/ }, () => {
      const parsers = Object.entries(GRAMMARS).map(
        ([name, { text, options }]) =>
          `${name}: once(() => ${peggy
            .generate(text, { ...options, output: 'source' })
            .replace(/^\/\/.*\n/gm, '')
            .trim()})`,
      );
      return {
        contents: `import { once } from 'es-toolkit'; export const parsers = { ${parsers.join()} };`,
      };
    });
  },
};

const shared = {
  plugins: [generatedParsers],
  bundle: true,
  outdir: 'dist',
  minify: !watch,
  sourcemap: watch,
  metafile: true,
  logLevel: watch ? 'info' : 'warning',
};

/** Each import of an external module copies its hundreds of exports, so all go through one. */
const vscodeOnce = {
  name: 'vscode-once',
  setup(build) {
    build.onResolve({ filter: /^vscode$/ }, ({ namespace }) =>
      namespace === 'once' ? { external: true } : { path: 'vscode', namespace: 'once' },
    );
    build.onLoad({ filter: /^vscode$/, namespace: 'once' }, () => ({
      contents: "export * from 'vscode';",
    }));
  },
};

const builds = [
  {
    ...shared,
    entryPoints: {
      extension: 'src/hosts/vscode/desktop/main.ts',
      worker: 'src/hosts/vscode/desktop/analysis-worker.ts',
      'judge-worker': 'src/hosts/vscode/desktop/judge-worker.ts',
      'runner-worker': 'src/judge/run/worker.ts',
      cli: 'src/hosts/cli/launcher.ts',
      'cli-main': 'src/hosts/cli/main.ts',
    },
    platform: 'node',
    target: 'node20',
    supported: { 'dynamic-import': false },
    // tinyglobby's fdir passes this to createRequire as it loads.
    define: { 'import.meta.url': '__filename' },
    // The statements and validators that `export` writes, and the styles of the figures in feedback.
    loader: { '.py': 'text', '.tex': 'text', '.css': 'text' },
    plugins: [vscodeOnce, generatedParsers],
  },
  {
    ...shared,
    entryPoints: { 'web-extension': 'src/hosts/vscode/web/main.ts' },
    format: 'cjs',
    target: 'es2023',
    plugins: [vscodeOnce, generatedParsers],
  },
  {
    ...shared,
    entryPoints: {
      'web-worker': 'src/hosts/vscode/web/analysis-worker.ts',
      webview: 'src/viewer/main.ts',
    },
    target: 'chrome120',
    loader: { '.ttf': 'file' },
  },
];

fs.mkdirSync('dist', { recursive: true });
fs.cpSync('src/judge/run/languages/foreign', 'dist/foreign', { recursive: true });
const inPage = await buildPage(esbuild.build);
if (watch) {
  for (const options of builds) await (await esbuild.context(options)).watch();
} else {
  const results = await Promise.all(builds.map((options) => esbuild.build(options)));
  const metafiles = [...inPage, ...results.map(({ metafile }) => metafile)];
  fs.writeFileSync('dist/THIRD-PARTY-NOTICES.txt', noticesOf(metafiles));
}
