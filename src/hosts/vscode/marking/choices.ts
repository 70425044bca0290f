// Asks what to mark, and how, in one list that shows every choice with its present value.
import path from 'node:path';
import * as v from 'valibot';
import * as vscode from 'vscode';
import { DEFAULT_SEED, isSeed, SEED_RULE } from '../../../base/random';
import { UserError } from '../../../base/user-error';
import { Cancelled } from '../../../base/work';
import { DEFAULT_SCHEME, readScheme } from '../../../grading/scheme';
import { plain } from '../notifications';

const TITLE = 'Mark submissions';
const VERSION = 1;

const ChoicesSchema = v.object({
  version: v.literal(VERSION),
  marks: v.string(),
  out: v.string(),
  seed: v.optional(v.number()),
  tests: v.optional(v.string()),
  gradebook: v.optional(v.string()),
});

export type Choices = v.InferOutput<typeof ChoicesSchema>;

type Kind = 'zip' | 'csv' | 'folder';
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
  let choices: Choices = stored.success
    ? stored.output
    : { version: VERSION, marks: DEFAULT_SCHEME, out };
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
  { marks, out, seed, tests, gradebook }: Choices,
  submissions: string,
): (vscode.QuickPickItem & { change?: Change })[] {
  const near = path.dirname(submissions);
  const shown = (file: string): string => plain(vscode.workspace.asRelativePath(file));
  return [
    { label: 'Start marking', description: shown(submissions) },
    { label: '', kind: vscode.QuickPickItemKind.Separator },
    { label: 'Marks', description: marks, change: () => askForMarks(marks) },
    {
      label: 'Tests',
      description: tests ? shown(tests) : `the built-in suite, with seed ${seed ?? DEFAULT_SEED}`,
      change: () => askForTests(seed ?? DEFAULT_SEED, near),
    },
    {
      label: 'Gradebook',
      description: gradebook ? shown(gradebook) : 'none',
      change: () => askForGradebook(gradebook !== undefined, near),
    },
    {
      label: 'Results',
      description: shown(out),
      change: async () => ({
        out: await browse('Choose a folder for the results', 'folder', near),
      }),
    },
  ];
}

async function askForMarks(value: string): Promise<Partial<Choices>> {
  const marks = await ask('The tasks, and what each is worth.', value, (text) => {
    try {
      return void readScheme(text);
    } catch (error) {
      if (error instanceof UserError) return plain(error.message);
      throw error;
    }
  });
  return { marks };
}

async function askForTests(seed: number, near: string): Promise<Partial<Choices>> {
  const { isOwn } = await pick('Which tests?', [
    { label: 'The built-in suite, with a seed…', isOwn: false },
    { label: 'A folder of my own inputs…', isOwn: true },
  ]);
  if (isOwn) return { seed: undefined, tests: await browse('Choose the tests', 'folder', near) };
  const prompt = `Students test with seed ${DEFAULT_SEED}; another gives them inputs that they have not seen.`;
  const text = await ask(prompt, String(seed), (typed) => (isSeed(typed) ? undefined : SEED_RULE));
  return { seed: Number(text), tests: undefined };
}

async function askForGradebook(hasOne: boolean, near: string): Promise<Partial<Choices>> {
  const items = [
    { label: 'Another gradebook…', isWanted: true },
    { label: 'No gradebook', isWanted: false },
  ];
  if (hasOne && !(await pick('Which gradebook?', items)).isWanted) return { gradebook: undefined };
  return {
    gradebook: await browse("Choose Canvas's gradebook or Moodle's worksheet", 'csv', near),
  };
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
    defaultUri: near === undefined ? undefined : vscode.Uri.file(near),
    canSelectFiles: !isFolder,
    canSelectFolders: isFolder,
    filters: isFolder ? undefined : { [kind.toUpperCase()]: [kind] },
  });
  return answered(chosen?.[0]).fsPath;
}

function answered<Answer>(answer: Answer | undefined): Answer {
  if (answer === undefined) throw new Cancelled();
  return answer;
}
