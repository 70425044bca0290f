// Asks what to mark, and how, in one list that shows every choice with its present value.
import path from 'node:path';
import * as v from 'valibot';
import * as vscode from 'vscode';
import { DEFAULT_SEED, isSeed, SEED_RULE } from '../../../base/random';
import { listed, quoted } from '../../../base/text/words';
import { UserError } from '../../../base/user-error';
import { Cancelled } from '../../../base/work';
import { readMarks } from '../../../grading/request';
import { BUILT_IN_TASKS, DEFAULT_MARKS } from '../../tasks';
import { plain } from '../notifications';
import { findAssignments } from '../assignments';

const TITLE = 'Mark submissions';
const VERSION = 1;

const ChoicesSchema = v.object({
  version: v.literal(VERSION),
  marks: v.optional(v.string()),
  scheme: v.optional(v.string()),
  problems: v.optional(v.array(v.string())),
  out: v.string(),
  seed: v.optional(v.number()),
  tests: v.optional(v.string()),
  gradebook: v.optional(v.string()),
});

export type Choices = v.InferOutput<typeof ChoicesSchema>;

type Kind = 'zip' | 'csv' | 'yaml' | 'folder';
type Change = () => Promise<Partial<Choices>>;

export async function askForSubmissions(): Promise<string> {
  const { type } = await pick('Where are the submissions?', [
    { label: '$(file-zip) A zip from Canvas or Moodle…', type: 'zip' as const },
    { label: '$(folder) A folder…', type: 'folder' as const },
  ]);
  return browse('Choose the submissions', type, vscode.workspace.workspaceFolders?.[0]?.uri.fsPath);
}

/** The choices are remembered, as only the same ones go on where marking stopped. */
export async function askForChoices(submissions: string, memory: vscode.Memento): Promise<Choices> {
  const key = `marking:${submissions}`;
  const stored = v.safeParse(ChoicesSchema, memory.get(key));
  const out = `${submissions.replace(/\.zip$/i, '')}-marks`;
  let choices: Choices = stored.success ? stored.output : { version: VERSION, out };
  for (;;) {
    const items = itemsFor(choices, submissions);
    const { change } = await pick('Start, or change a choice first', items);
    if (!change) break;
    // Escape from one question goes back to the list.
    const changed = await change().catch((error) => {
      if (!(error instanceof Cancelled)) throw error;
    });
    choices = { ...choices, ...changed };
  }
  await memory.update(key, choices);
  return choices;
}

export async function askForColumn(titles: readonly string[]): Promise<string> {
  const items = titles.map((title) => ({ label: plain(title), title }));
  return (await pick('Which column of the gradebook takes the marks?', items)).title;
}

function itemsFor(
  { marks, scheme, problems = [], out, seed, tests, gradebook }: Choices,
  submissions: string,
): (vscode.QuickPickItem & { change?: Change })[] {
  const near = path.dirname(submissions);
  const names = problems.map((folder) => path.basename(folder));
  const worth = marks ?? (names.map((name) => `${name}=1`).join(',') || DEFAULT_MARKS);
  const seeded = seed === undefined ? 'a secret seed' : `seed ${seed}`;
  const suite = names.length > 0 ? "the assignments' own" : `the built-in suite, with ${seeded}`;
  return [
    { label: 'Start marking', description: shown(submissions) },
    { label: '', kind: vscode.QuickPickItemKind.Separator },
    {
      label: 'Assignments',
      description: problems.map(shown).join(', ') || 'the built-in problems',
      change: () => askForProblems(problems, near),
    },
    {
      label: 'Marks',
      description: scheme && !marks ? 'as the scheme says' : plain(worth),
      change: () => askForMarks(worth, names),
    },
    {
      label: 'Scheme',
      description: scheme ? shown(scheme) : 'none',
      async change() {
        const chosen = await askForFile('marking scheme', scheme, 'yaml', near);
        // With neither a scheme nor marks, the scheme kept with the results would be used again.
        return { scheme: chosen, marks: chosen ? undefined : worth };
      },
    },
    {
      label: 'Tests',
      description: tests ? shown(tests) : suite,
      change: () => askForTests(seed, near),
    },
    {
      label: 'Gradebook',
      description: gradebook ? shown(gradebook) : 'none',
      change: async () => ({ gradebook: await askForFile('gradebook', gradebook, 'csv', near) }),
    },
    {
      label: 'Results',
      description: shown(out),
      change: async () => ({
        out: await browse('Choose the results folder', 'folder', near),
      }),
    },
  ];
}

function shown(file: string): string {
  return plain(vscode.workspace.asRelativePath(file));
}

async function askForProblems(
  problems: readonly string[],
  near: string,
): Promise<Partial<Choices>> {
  const offered = (await findAssignments()).filter((folder) => !problems.includes(folder));
  const items = [
    ...offered.map((folder) => ({
      label: plain(`Add ${path.basename(folder)}`),
      description: shown(folder),
      isAdding: true,
      folder,
    })),
    { label: 'Add an assignment…', isAdding: true, folder: undefined },
    { label: 'The built-in problems', isAdding: false, folder: undefined },
  ];
  const picked =
    problems.length + offered.length > 0 ? await pick('Which assignments?', items) : items[0];
  if (!picked.isAdding) return { problems: undefined, marks: DEFAULT_MARKS };
  const folder = picked.folder ?? (await browse("Choose the assignment's folder", 'folder', near));
  return { problems: [...new Set([...problems, folder])], marks: undefined, tests: undefined };
}

async function askForMarks(
  value: string,
  assignments: readonly string[],
): Promise<Partial<Choices>> {
  const tasks = [...assignments, ...BUILT_IN_TASKS.map(({ name }) => name)];
  const isUnknown = ({ name }: { name: string }): boolean =>
    !tasks.some((task) => task.toLowerCase() === name.toLowerCase());
  const marks = await ask('The tasks, and what each is worth.', value, (text) => {
    try {
      const unknown = readMarks(text).find(isUnknown);
      return (
        unknown &&
        plain(`There is no task ${quoted(unknown.name)}. The tasks are ${listed(tasks, 'and')}.`)
      );
    } catch (error) {
      if (error instanceof UserError) return plain(error.message);
      throw error;
    }
  });
  return { marks };
}

async function askForTests(seed: number | undefined, near: string): Promise<Partial<Choices>> {
  const { source } = await pick('Which tests?', [
    { label: 'The built-in suite, with a secret seed', source: 'secret' },
    { label: 'The built-in suite, with a seed…', source: 'seed' },
    { label: 'A folder of my own inputs…', source: 'own' },
  ]);
  if (source === 'secret') return { seed: undefined, tests: undefined };
  if (source === 'own')
    return { seed: undefined, tests: await browse('Choose the tests', 'folder', near) };
  const prompt = `Students test with seed ${DEFAULT_SEED}; another gives them inputs that they have not seen.`;
  const text = await ask(prompt, String(seed ?? ''), (typed) =>
    isSeed(typed) ? undefined : SEED_RULE,
  );
  return { seed: Number(text), tests: undefined };
}

/** Undefined if the tutor wants none. */
async function askForFile(
  noun: string,
  present: string | undefined,
  kind: Kind,
  near: string,
): Promise<string | undefined> {
  const items = [
    { label: `Another ${noun}…`, isWanted: true },
    { label: `No ${noun}`, isWanted: false },
  ];
  if (present !== undefined && !(await pick(`Which ${noun}?`, items)).isWanted) return undefined;
  return browse(`Choose the ${noun}`, kind, near);
}

async function pick<Item extends vscode.QuickPickItem>(
  placeHolder: string,
  items: readonly Item[],
): Promise<Item> {
  const options = { title: TITLE, placeHolder, ignoreFocusOut: true };
  return answered(await vscode.window.showQuickPick(items, options));
}

async function ask(
  prompt: string,
  value: string,
  validateInput: (text: string) => string | undefined,
): Promise<string> {
  const options = { title: TITLE, prompt, value, validateInput, ignoreFocusOut: true };
  return answered(await vscode.window.showInputBox(options));
}

async function browse(title: string, kind: Kind, near?: string): Promise<string> {
  const isFolder = kind === 'folder';
  const chosen = await vscode.window.showOpenDialog({
    title,
    // macOS shows no title.
    openLabel: title,
    defaultUri: near === undefined ? undefined : vscode.Uri.file(near),
    canSelectFiles: !isFolder,
    canSelectFolders: isFolder,
    filters: isFolder
      ? undefined
      : { [kind.toUpperCase()]: kind === 'yaml' ? [kind, 'yml'] : [kind] },
  });
  return answered(chosen?.[0]).fsPath;
}

function answered<Answer>(answer: Answer | undefined): Answer {
  if (answer === undefined) throw new Cancelled();
  return answer;
}
