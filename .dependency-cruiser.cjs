// The layers of docs/architecture.md. Each may import only those listed for it.
const below = (...layers) => ['core', 'rpc', ...layers];
const analysis = below('problems', 'analysis');
const mayImport = {
  core: [],
  rpc: ['core'],
  node: below(),
  browser: below(),
  problems: ['core'],
  analysis,
  preview: analysis,
  judge: [...analysis, 'node'],
  course: [...analysis, 'node', 'judge'],
  webview: [...analysis, 'preview', 'browser'],
  extension: [...analysis, 'preview', 'node', 'browser', 'judge', 'course'],
  cli: [...analysis, 'preview', 'node', 'judge', 'course'],
  page: [...analysis, 'preview', 'browser', 'webview'],
};

const rule = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    rule('no-cycle', {}, { circular: true }),
    rule('resolves', {}, { couldNotResolve: true, pathNot: '^vscode$' }),
    rule('every-folder-is-a-layer', { pathNot: `^src/(${Object.keys(mayImport).join('|')})/` }, {}),
    ...Object.entries(mayImport).map(([layer, allowed]) =>
      rule(
        `${layer}-imports-point-down`,
        { path: `^src/${layer}/` },
        { path: '^src/', pathNot: `^src/(${[layer, ...allowed].join('|')})/` },
      ),
    ),
    rule(
      'only-the-extension-knows-vscode',
      { pathNot: '^src/extension/' },
      { path: '(^|/)vscode(/|$)', pathNot: 'codicons' },
    ),
    rule(
      'runs-anywhere',
      { pathNot: '^src/(node|judge|course|cli|extension/(desktop|testing|marking))/' },
      { dependencyTypes: ['core'] },
    ),
    rule(
      'only-a-problem-and-its-scene-know-it-by-name',
      { pathNot: '^src/(problems|webview/scenes)/' },
      { path: '^src/(problems|webview/scenes)/[^/]+/' },
    ),
    rule(
      'the-runner-only-runs',
      { path: '^src/judge/runner/' },
      { path: '^src/(problems|analysis)/' },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default'],
    },
  },
};
