import { randomInt } from 'node:crypto';
import * as vscode from 'vscode';
import type { Check } from '../core/judging/check';
import { isSeed, type Preset, PRESETS, SEED_RULE } from '../core/judging/presets';
import type { CheckRequest } from '../judge/worker';
import { Cancelled } from '../worker/channel/messages';
import { withProgress } from './feedback';
import { inputFor, pickProblem } from './inputs';
import { languageIdOf, nameOf, problemOf } from './languages';
import type { Services } from './services';
import { blobOf } from './text-parts';
import { showAttempt } from './testing/counterexamples';
import type { JudgeThread } from './testing/judge-thread';
import { offer } from './offer';
import { pickFile } from './pick-file';

const PRESET_NOTES: Record<Preset, string> = {
  sample: 'from the handout',
  easy: 'small and random',
  hard: "the assignment's maximum",
  edge: 'cases that programs often get wrong',
};

export async function generateInput(thread: JudgeThread): Promise<void> {
  const problem = await pickProblem('Which problem is the input for?');
  const picked = await vscode.window.showQuickPick(
    PRESETS.map((preset) => ({ label: preset, description: PRESET_NOTES[preset] })),
    { placeHolder: 'Which kind of input?' },
  );
  if (!picked) throw new Cancelled();
  const preset = picked.label;
  const seed = preset === 'sample' ? 0 : await askSeed();
  const content = await withProgress('Generating an input', (options) =>
    thread.call('generate', { problem: problem.id, preset, seed }, options),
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
    value: String(randomInt(1, 10_000)),
    validateInput: (value) => (isSeed(value) ? undefined : SEED_RULE),
  });
  if (text === undefined) throw new Cancelled();
  return Number(text);
}

export async function checkOutput(
  { documents, previews }: Services,
  thread: JudgeThread,
  inputUri?: vscode.Uri,
  outputUri?: unknown,
): Promise<Check> {
  const { document, problem } = await inputFor(documents, inputUri);
  // A menu passes its own second argument, such as the Explorer's selection.
  const uri = outputUri instanceof vscode.Uri ? outputUri : await pickOutput(document.uri);
  const request = {
    problem: problem.id,
    input: await blobOf(document),
    output: await outputAt(uri),
  };
  const check = await withProgress(`Checking ${nameOf(uri)}`, (options) =>
    thread.call('check', request, options),
  );

  const show = (): Promise<void> => showAttempt(previews, document.uri, uri, check);
  const message = `${nameOf(uri)}: ${check.verdict}. ${check.message}`;
  if (check.verdict === 'wrong answer') await show();
  offer(check.verdict === 'accepted' ? 'good' : 'bad', message, {
    'Play its moves': check.verdict === 'wrong answer' ? undefined : check.moves && show,
  });
  return check;
}

/** An output is likely to be open already, perhaps pasted into a new tab. */
function pickOutput(input: vscode.Uri): Promise<vscode.Uri> {
  const likely = vscode.workspace.textDocuments.filter(
    (document) =>
      !problemOf(document) &&
      (document.isUntitled ||
        (document.uri.scheme === 'file' && /\.(out|txt|ans)$/i.test(document.fileName))),
  );
  const uris = likely.map(({ uri }) => uri);
  return pickFile(`Which output should be checked against ${nameOf(input)}?`, uris, input);
}

async function outputAt(uri: vscode.Uri): Promise<CheckRequest['output']> {
  const isDirty = vscode.workspace.textDocuments.some(
    (each) => each.isDirty && `${each.uri}` === `${uri}`,
  );
  if (uri.scheme === 'file' && !isDirty) return { file: uri.fsPath };
  return { text: await blobOf(await vscode.workspace.openTextDocument(uri)) };
}
