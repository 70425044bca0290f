import * as vscode from 'vscode';
import { unusedName } from '../../base/text/file-names';
import type { ProblemInfo } from '../../problems/common/problem-info';
import { pickProblem } from './inputs';
import { languageIdOf } from './languages';
import type { Previews } from './preview/previews';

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
