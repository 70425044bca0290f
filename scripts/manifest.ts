// Writes into package.json all that it says of each problem. A unit test checks that it is current.
import fs from 'node:fs';
import type Manifest from '../package.json';
import { SOURCE_EXTENSIONS } from '../src/judge/run/languages';
import { catalog } from '../src/problems/catalog';
import type { ProblemInfo } from '../src/problems/common/definition';
import { inProject } from '../test/support/paths';

const PROGRAM_NAME_CLAUSE = /resourceFilename =~ \S+/;
const EXTENSIONS = /(?<=resourceExtname =~ \S+\()\S*\bcpp\b[^)]*/g;

/** A problem's icons and grammar are listed if their files exist. */
export function manifestFor(problems: readonly ProblemInfo[], manifest: typeof Manifest): object {
  const languageOf = ({ id }: ProblemInfo) => `stepwise-${id}`;
  const exists = (file: string) => fs.existsSync(inProject(file));
  const languages = problems.map((problem) => {
    const [light, dark] = ['light', 'dark'].map(
      (theme) => `media/icons/${problem.id}-${theme}.svg`,
    );
    return {
      id: languageOf(problem),
      aliases: [problem.title],
      extensions: [`.${problem.id}`],
      ...(exists(light) && { icon: { light, dark } }),
    };
  });
  const grammars = problems
    .map((problem) => ({
      language: languageOf(problem),
      scopeName: `source.${languageOf(problem)}`,
      path: `media/grammars/${problem.id}.tmLanguage.json`,
    }))
    .filter(({ path }) => exists(path));

  const names = problems.flatMap(({ programs }) => programs.map(({ name }) => name));
  // Java files tend to start with a capital.
  const spellings = names.flatMap((name) => [name, name[0].toUpperCase() + name.slice(1)]);
  const programName = `resourceFilename =~ /(^|[^a-z])(${names.join('|')})([^a-z].*)?\\.(${SOURCE_EXTENSIONS.join('|')})$/i`;
  const { contributes } = manifest;
  const menus = Object.entries(contributes.menus).map(([menu, items]) => [
    menu,
    items.map((item) =>
      'when' in item
        ? {
            ...item,
            when: item.when
              .replace(PROGRAM_NAME_CLAUSE, () => programName)
              .replace(EXTENSIONS, SOURCE_EXTENSIONS.join('|')),
          }
        : item,
    ),
  ]);

  return {
    ...manifest,
    contributes: {
      ...contributes,
      languages: [
        ...languages,
        ...contributes.languages.filter(({ id }) => !id.startsWith('stepwise-')),
      ],
      grammars: [
        ...grammars,
        ...contributes.grammars.filter(({ language }) => !language.startsWith('stepwise-')),
      ],
      menus: Object.fromEntries(menus),
      customEditors: contributes.customEditors.map((editor) => ({
        ...editor,
        selector: problems.map(({ id }) => ({ filenamePattern: `*.${id}` })),
      })),
    },
    activationEvents: [
      ...problems.map((problem) => `onLanguage:${languageOf(problem)}`),
      `workspaceContains:**/{${spellings.join()}}.{${SOURCE_EXTENSIONS.join()}}`,
      'onLanguage:checktestdata',
      // For what a reload brings back.
      'onLanguage:stepwise.input',
      'onWebviewPanel:stepwise.picture',
      'workspaceContains:**/{input.ctd,problem.yaml}',
      // For an input that is pasted into a new tab.
      'onLanguage:plaintext',
    ],
  };
}

if (require.main === module) {
  const file = inProject('package.json');
  const manifest = manifestFor(catalog, JSON.parse(fs.readFileSync(file, 'utf8')));
  fs.writeFileSync(file, `${JSON.stringify(manifest, null, 2)}\n`);
}
