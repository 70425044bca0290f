// The commands that show or make an input, check an output, and export a web page.
import * as vscode from 'vscode';
import { isSeed, type Preset, PRESETS, SEED_RULE } from '../../base/random';
import { unusedName } from '../../base/text/words';
import { UserError } from '../../base/user-error';
import { Cancelled } from '../../base/work';
import type { Check } from '../../judge/results';
import type { ProblemInfo } from '../../problems/common/definition';
import { findingsOf } from '../../viewer/session/findings';
import { pageWith, requireFit } from '../../viewer/session/web-page';
import { pickFile, saveText } from './dialogs';
import { blobOf, type Documents, openDocumentAt } from './documents';
import { type Inputs, pickProblem } from './inputs';
import { languageIdOf, nameOf, problemOf } from './languages';
import { offer, showInfo, withProgress } from './notifications';
import { caseAtCursor } from './preview';
import type { Previews } from './previews';
import type { Services } from './services';

/** The picture opens at once. An answer that needs a program follows when that has run. */
export async function solve(services: Services, uri?: vscode.Uri): Promise<void> {
  const { document, kind } = await showCase(services, uri);
  if (services.findings.of(document)?.author !== undefined) return;
  const { version } = document;
  const answer = await kind.solve?.(document);
  if (answer && document.version === version) services.findings.set(document, answer);
}

/** Cases count from 1 here; without one, the case at the cursor. */
export async function showCase(
  { inputs, previews }: Services,
  uri?: vscode.Uri,
  caseNumber?: unknown,
): ReturnType<Inputs['open']> {
  const input = await inputs.open(uri);
  const { document, kind } = input;
  const isNamed = typeof caseNumber === 'number' && Number.isInteger(caseNumber) && caseNumber > 0;
  const caseIndex = isNamed
    ? caseNumber - 1
    : await caseAtCursor(document, kind.versionOf(document));
  await previews.show(document.uri, { caseIndex });
  return input;
}

/** Makes an input from the handout's sample: a file in the folder, or a buffer where there is none. */
export async function newInput(previews: Previews, folder?: vscode.Uri): Promise<void> {
  const problem = await pickProblem('Which problem is the new input for?');
  const home = folder instanceof vscode.Uri ? folder : vscode.workspace.workspaceFolders?.[0]?.uri;
  const uri = home ? await createFile(home, problem) : await createBuffer(problem);
  await previews.show(uri);
}

async function createFile(folder: vscode.Uri, problem: ProblemInfo): Promise<vscode.Uri> {
  const entries = await vscode.workspace.fs.readDirectory(folder);
  const taken = entries.map(([name]) => name);
  const uri = vscode.Uri.joinPath(folder, unusedName(taken, 'input', problem.id));
  await vscode.workspace.fs.writeFile(uri, new TextEncoder().encode(problem.sample));
  return uri;
}

async function createBuffer(problem: ProblemInfo): Promise<vscode.Uri> {
  const options = { language: languageIdOf(problem), content: problem.sample };
  return (await vscode.workspace.openTextDocument(options)).uri;
}

const PRESET_NOTES: Record<Preset, string> = {
  sample: 'from the handout',
  easy: 'small and random',
  hard: "the assignment's maximum",
  edge: 'cases that programs often get wrong',
};

export async function generateInput({ worker }: Documents): Promise<void> {
  const problem = await pickProblem('Which problem is the input for?');
  const picked = await vscode.window.showQuickPick(
    PRESETS.map((preset) => ({ label: preset, description: PRESET_NOTES[preset] })),
    { placeHolder: 'Which kind of input?' },
  );
  if (!picked) throw new Cancelled();
  const preset = picked.label;
  const seed = preset === 'sample' ? 0 : await askSeed();
  const content = await withProgress('Generating an input', (options) =>
    worker.call('generate', { problem: problem.id, preset, seed }, options),
  );
  const document = await vscode.workspace.openTextDocument({
    language: languageIdOf(problem),
    content,
  });
  await vscode.window.showTextDocument(document);
}

async function askSeed(): Promise<number> {
  const text = await vscode.window.showInputBox({
    prompt: 'The seed. The same seed gives the same input.',
    value: String(Math.ceil(Math.random() * 9999)),
    validateInput: (value) => (isSeed(value) ? undefined : SEED_RULE),
  });
  if (text === undefined) throw new Cancelled();
  return Number(text);
}

export async function checkOutput(
  { documents, inputs, previews, findings, hasDisk }: Services,
  inputUri?: vscode.Uri,
  outputUri?: unknown,
): Promise<Check> {
  const { document } = await inputs.snapshotFor(inputUri);
  // A menu passes its own second argument, such as the Explorer's selection.
  const uri = outputUri instanceof vscode.Uri ? outputUri : await pickOutput(document.uri);
  const output = hasDisk && uri.scheme === 'file' && !isUnsaved(uri) ? undefined : await read(uri);
  // The input may have been edited while the output was being picked.
  const { id: snapshot, summary } = await inputs.snapshotFor(document.uri);
  await summary;
  const check = await withProgress(`Checking ${nameOf(uri)}`, (options) =>
    output
      ? documents.worker.call('check', { snapshot, output }, options)
      : documents.worker.call('checkFile', { snapshot, path: uri.fsPath }, options),
  );
  const { version } = document;

  async function show(): Promise<void> {
    if (document.version !== version)
      throw new UserError('The input has changed. Check the output again.');
    findings.set(document, findingsOf(nameOf(uri), check));
    await previews.showFindings(document);
  }
  if (check.verdict === 'wrong answer') await show();
  else {
    findings.outdate(nameOf(uri));
    const message = `${nameOf(uri)}: ${check.verdict}. ${check.message}`;
    offer(check.verdict === 'accepted' ? 'good' : 'bad', message, {
      'Play its moves': check.moves && show,
    });
  }
  return check;
}

/** An output is likely to be open already, perhaps pasted into a new tab. */
function pickOutput(input: vscode.Uri): Promise<vscode.Uri> {
  // VS Code keeps a document for a while after its tab has closed, so the tabs are what counts.
  const inTabs = vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .flatMap(({ input }) => (input instanceof vscode.TabInputText ? [input.uri] : []));
  const likely = [...new Map(inTabs.map((uri) => [`${uri}`, uri])).values()].filter((uri) => {
    const document = openDocumentAt(uri);
    if (document && problemOf(document)) return false;
    return uri.scheme === 'untitled' || /\.(out|txt|ans)$/i.test(uri.path);
  });
  return pickFile(
    {
      question: `Which output should be checked against ${nameOf(input)}?`,
      button: 'Check this output',
    },
    likely,
    input,
  );
}

function isUnsaved(uri: vscode.Uri): boolean {
  return uri.scheme === 'untitled' || openDocumentAt(uri)?.isDirty === true;
}

async function read(uri: vscode.Uri): Promise<Blob> {
  if (isUnsaved(uri)) return blobOf(await vscode.workspace.openTextDocument(uri));
  return new Blob([new Uint8Array(await vscode.workspace.fs.readFile(uri))]);
}

/** Writes the input as it is now, saved or not, into the offline page. */
export async function exportPage(
  { context, inputs, findings }: Services,
  uri?: vscode.Uri,
): Promise<void> {
  const { document, kind } = await inputs.open(uri);
  const text = document.getText();
  requireFit({ name: nameOf(document.uri), text });
  const drawn = await kind.pageInputOf(document);
  const input = {
    ...drawn,
    name:
      nameOf(document.uri).includes('.') || !document.isUntitled
        ? nameOf(document.uri)
        : `input.${drawn.problem}`,
    text,
    chartChoices: kind.chartChoicesOf?.(document),
    findings: findings.isUnedited(document) ? findings.of(document) : undefined,
  };
  const template = await vscode.workspace.fs.readFile(
    vscode.Uri.joinPath(context.extensionUri, 'dist', 'page.html'),
  );
  const html = pageWith(new TextDecoder().decode(template), input);
  const request = {
    title: 'Export as web page',
    input: document.uri,
    ending: '.html',
    extension: '.html',
  };
  showInfo(
    `Exported ${input.name} to ${nameOf(await saveText(request, html))}. It opens in any browser, offline.`,
  );
}
