// The layers of docs/architecture.md. Each may import only itself and those listed for it.
const mayImport = {
  base: [],
  format: ['base'],
  judge: ['base', 'format'],
  grading: ['base', 'format', 'judge', 'viewer'],
  problems: ['base', 'judge', 'language', 'viewer'],
  language: ['base', 'format', 'judge', 'problems'],
  viewer: ['base', 'format', 'judge', 'problems', 'language'],
  hosts: ['base', 'format', 'judge', 'grading', 'problems', 'language', 'viewer'],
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
      'hosts-are-apart',
      { path: '^src/hosts/([^/]+)/' },
      { path: '^src/hosts/[^/]+/', pathNot: '^src/hosts/$1/' },
    ),
    rule(
      'only-a-view-draws',
      { path: '^src/problems/', pathNot: '^src/problems/([^/]+/view/|scenes)' },
      { path: '^src/(viewer|problems/[^/]+/view)/' },
    ),
    rule(
      'only-the-extension-knows-vscode',
      { pathNot: '^src/hosts/vscode/' },
      { path: '(^|/)vscode(/|$)', pathNot: 'codicons' },
    ),
    rule(
      'runs-anywhere',
      {
        pathNot:
          '^src/(base/node|judge/(?!results|problem|limits|output|wording)|grading|hosts/[^/]+$|hosts/cli|hosts/vscode/(desktop|testing|marking|assignments))',
      },
      { dependencyTypes: ['core'] },
    ),
    rule(
      'only-the-catalog-names-a-problem',
      { pathNot: '^src/problems/(catalog|(?!common/)[^/]+/)' },
      { path: '^src/problems/(?!common/)[^/]+/' },
    ),
    rule(
      'only-a-host-opens-an-assignment',
      { path: '^src/(judge/(?!assignment/)|grading/(?!export/)|problems/)' },
      { path: '^src/judge/assignment/(?!folder)' },
    ),
    rule(
      'problems-are-apart',
      { path: '^src/problems/([^/]+)/' },
      { path: '^src/problems/[^/]+/', pathNot: '^src/problems/($1|common)/' },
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
