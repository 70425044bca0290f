// Bundles each entry point into dist/. Pass --watch to rebuild, with source maps, on every change.
import * as esbuild from 'esbuild';

const watch = process.argv.includes('--watch');
const shared = { bundle: true, outdir: 'dist', minify: !watch, sourcemap: watch };

const builds = [
  {
    ...shared,
    entryPoints: {
      extension: 'src/extension/main.ts',
      worker: 'src/worker/main.ts',
      cli: 'src/cli/main.ts',
    },
    platform: 'node',
    target: 'node20',
    external: ['vscode'],
  },
  {
    ...shared,
    entryPoints: { webview: 'src/webview/main.tsx' },
    target: 'chrome120',
    loader: { '.ttf': 'file' },
  },
];

for (const options of builds) {
  if (watch) await (await esbuild.context(options)).watch();
  else await esbuild.build(options);
}
