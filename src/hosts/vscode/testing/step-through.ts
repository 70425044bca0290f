// "Step through my program": records a run, and plays it in the input's picture beside the source.
import * as vscode from 'vscode';
import { UserError } from '../../../base/user-error';
import type { SteppedRun } from '../../../viewer/session/run-trace';
import { blobOf } from '../documents';
import { nameOf } from '../languages';
import { command } from '../notifications';
import type { Services } from '../services';
import { type FailingInputs, newInput } from './failing-inputs';
import type { ProgramCommands } from './program-commands';
import { SMALLEST } from './run-output';
import type { ProgramNode, TestTree } from './test-tree';
import { requireTrust, type Tester } from './tester';

interface Parts {
  readonly services: Services;
  readonly tree: TestTree;
  readonly tester: Tester;
  readonly failing: FailingInputs;
  readonly programs: ProgramCommands;
}

export function registerStepThrough(parts: Parts): vscode.Disposable {
  return command('stepThrough', async (source?: vscode.Uri | vscode.TestItem) => {
    requireTrust();
    if (source && !(source instanceof vscode.Uri)) return stepThroughTest(parts, source);
    const { document, node } = await parts.programs.inputAndProgram(source);
    return stepThroughInput(parts, node, document);
  });
}

async function stepThroughInput(
  parts: Parts,
  node: ProgramNode,
  input: vscode.TextDocument,
): Promise<void> {
  const { version } = input;
  const test = { kind: 'given', name: nameOf(input.uri), text: await blobOf(input) } as const;
  const run = await parts.tester.record(node, test);
  if (input.version !== version)
    throw new UserError('The input was edited while the run was recorded.');
  await show(parts, node, input, run);
}

/** A program's own row stands for its counterexample. */
async function stepThroughTest(parts: Parts, item: vscode.TestItem): Promise<void> {
  const { tree, tester, failing } = parts;
  const node = tree.nodeOf(item);
  if (!node) throw new UserError('Choose a test to step through.');
  const test = item === node.item || item.id === SMALLEST ? undefined : node.requestOf(item);
  if (!test) {
    if (!failing.openCounterexampleOf(node)) await failing.open(node);
    const input = failing.openCounterexampleOf(node);
    return input && stepThroughInput(parts, node, input);
  }
  const run = await tester.record(node, test);
  await show(parts, node, await newInput(node, 'Test input', run.recording.input), run);
}

async function show(
  { services }: Parts,
  node: ProgramNode,
  input: vscode.TextDocument,
  run: SteppedRun,
): Promise<void> {
  const { findings, previews } = services;
  const known = findings.originOf(input.uri);
  const origin = known?.program === `${node.uri}` ? known : undefined;
  const earlier = origin && findings.of(input);
  const shown = earlier?.isProgramEdited ? undefined : earlier;
  const { counterexample } = node.lastFailure ?? {};
  const places = counterexample?.input === run.recording.input ? counterexample.places : undefined;
  const others = shown?.recordings?.filter(({ name }) => name !== 'run') ?? [];
  findings.set(
    input,
    { ...shown, recordings: [{ name: 'run', data: { ...run, places } }, ...others] },
    origin ?? { program: `${node.uri}`, task: node.task, isCounterexample: false },
  );
  await previews.showFindings(input);
  // The picture shows the input, so the source can take the place of its text.
  const editors = vscode.window.visibleTextEditors;
  if (editors.some(({ document }) => `${document.uri}` === `${node.uri}`)) return;
  const viewColumn = editors.find(({ document }) => document === input)?.viewColumn;
  await vscode.window.showTextDocument(node.uri, {
    viewColumn: viewColumn ?? vscode.ViewColumn.One,
    preserveFocus: true,
  });
}
