// Runs inside the real extension host, and writes its rows to a file beside its own bundle.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import v8 from 'node:v8';
import vm from 'node:vm';
import * as vscode from 'vscode';
import type { Report } from '../src/judge/results';
import { eventually } from '../test/support/eventually';
import { median } from './report';

const { executeCommand } = vscode.commands;
const folder = vscode.workspace.workspaceFolders![0].uri;
const fileNamed = (name: string) => vscode.Uri.joinPath(folder, name);
const inMs = (milliseconds: number) => `${milliseconds.toFixed(0)} ms`;

export async function run(): Promise<void> {
  await sleep(5000);
  const rows = [
    ['activation', inMs(await activation()), '50 ms'],
    ['clean edit to lenses: 100 full-size laptops cases', inMs(await cleanEditToLenses()), '16 ms'],
    ['edit to answers: 100 full-size laptops cases', inMs(await editToAnswers('edit.laptops')), ''],
    ['edit to answers: 10,000 boards', inMs(await editToAnswers('edit.peg')), '100 ms'],
    ['edit to answers: 999 disks', inMs(await editToAnswers('999-disks.tanoi')), '100 ms'],
    ['longest block: saving 2^26 - 1 moves', inMs(await longestBlockSaving()), '50 ms'],
    ['longest block: judging a program', inMs(await longestBlockJudging()), '50 ms'],
    ['host memory, before and after 100 files and pictures', await memory(), 'the same'],
    ...(await blocksOnLargeInputs()).map(([work, ms]) => [
      `longest block: ${work}`,
      inMs(ms),
      '50 ms',
    ]),
  ];
  fs.writeFileSync(path.join(__dirname, 'rows.json'), JSON.stringify(rows));
}

async function activation(): Promise<number> {
  const extension = vscode.extensions.getExtension('stepwise.stepwise')!;
  assert.ok(!extension.isActive);
  const start = performance.now();
  await extension.activate();
  return performance.now() - start;
}

async function open(name: string): Promise<vscode.TextEditor> {
  await executeCommand('vscode.open', fileNamed(name));
  return eventually(() => {
    assert.equal(vscode.window.activeTextEditor?.document.uri.path, fileNamed(name).path);
    return vscode.window.activeTextEditor!;
  }, 120_000);
}

function lensesOf(uri: vscode.Uri): Promise<void> {
  return eventually(async () => {
    const lenses = await executeCommand<vscode.CodeLens[]>('vscode.executeCodeLensProvider', uri);
    assert.ok(lenses.length > 0);
  });
}

/**
 * From the host hearing of an edit to Stepwise publishing the new diagnostics, which come with the
 * answers. Each edit adds or removes text after the last case, so that there is a change to see.
 */
async function editToAnswers(name: string): Promise<number> {
  const editor = await open(name);
  const { document } = editor;
  await lensesOf(document.uri);
  const isPublished = () =>
    vscode.languages.getDiagnostics(document.uri).some(({ code }) => code === 'leftover');
  const times: number[] = [];
  for (let edit = 0; edit < 11; edit++) {
    await sleep(1500);
    const wanted = !isPublished();
    const { version } = document;
    const last = document.lineAt(document.lineCount - 1).range;
    void editor.edit((builder) => builder.replace(last, wanted ? 'x' : ''));
    // The last moment before the edit arrived, so that none of Stepwise's work is left out.
    let start = performance.now();
    while (isPublished() !== wanted) {
      if (document.version === version) start = performance.now();
      await sleep(1);
    }
    times.push(performance.now() - start);
  }
  await executeCommand('workbench.action.revertAndCloseActiveEditor');
  return median(times);
}

/** From the host hearing of a letter typed into a name, to VS Code having the new lenses. */
async function cleanEditToLenses(): Promise<number> {
  const editor = await open('edit.laptops');
  const { document } = editor;
  await lensesOf(document.uri);
  const times: number[] = [];
  for (let edit = 0; edit < 11; edit++) {
    await sleep(1000);
    // The first outlet of a case, each of which has 2,003 lines.
    const place = new vscode.Position(2 + 2003 * 9 * edit, 0);
    const { version } = document;
    void editor.edit((builder) => builder.insert(place, 'q'));
    let start = performance.now();
    while (document.version === version) {
      start = performance.now();
      await sleep(1);
    }
    await lensesOf(document.uri);
    times.push(performance.now() - start);
    assert.deepEqual(vscode.languages.getDiagnostics(document.uri), []);
  }
  await executeCommand('workbench.action.revertAndCloseActiveEditor');
  return median(times);
}

async function longestBlock(work: () => Promise<unknown>): Promise<number> {
  await sleep(3000);
  const delays = monitorEventLoopDelay({ resolution: 1 });
  delays.enable();
  await sleep(20);
  await work();
  await sleep(500);
  delays.disable();
  return delays.max / 1e6;
}

/** Each is opened as plain text first, since VS Code's own loading of it blocks the host. */
async function blocksOnLargeInputs(): Promise<[work: string, milliseconds: number][]> {
  const blocks: [string, number][] = [];
  for (const [name, problem, work] of [
    ['wide.txt', 'peg', '4,000 boards of 10,000 holes'],
    ['laptops.txt', 'laptops', '2,000 laptops cases'],
    ['peg.txt', 'peg', '3,000,000 boards'],
  ]) {
    const { document } = await open(name);
    blocks.push([`VS Code alone, with ${work}`, await longestBlock(() => sleep(5000))]);
    const solving = async () => {
      await vscode.languages.setTextDocumentLanguage(document, `stepwise-${problem}`);
      await lensesOf(document.uri);
    };
    blocks.push([`solving ${work}`, await longestBlock(solving)]);
    if (name === 'peg.txt') {
      fs.renameSync(fileNamed('peg-program.txt').fsPath, fileNamed('peg.cpp').fsPath);
      const judging = async () => {
        const report = await executeCommand<Report>('stepwise.runOnInput', document.uri);
        assert.equal(report.verdict, 'accepted');
      };
      blocks.push([`judging a program on ${work}`, await longestBlock(judging)]);
    }
    await executeCommand('workbench.action.closeAllEditors');
  }
  return blocks;
}

async function longestBlockSaving(): Promise<number> {
  await open('save.tanoi');
  const target = fileNamed('save.tanoi.out').fsPath;
  const longest = await longestBlock(async () => {
    const saving = executeCommand('stepwise.saveOutput');
    await sleep(3000);
    await executeCommand('workbench.action.acceptSelectedQuickOpenItem');
    await saving;
  });
  assert.equal(fs.statSync(target).size, 4 * (2 ** 26 - 1));
  await executeCommand('workbench.action.closeAllEditors');
  return longest;
}

function longestBlockJudging(): Promise<number> {
  fs.mkdirSync(fileNamed('judged').fsPath);
  fs.renameSync(fileNamed('tanoi-program.txt').fsPath, fileNamed('judged/tanoi.py').fsPath);
  return longestBlock(async () =>
    assert.ok(await executeCommand('stepwise.testProgram', fileNamed('judged/tanoi.py'))),
  );
}

async function memory(): Promise<string> {
  v8.setFlagsFromString('--expose-gc');
  const settled = async () => {
    await sleep(3000);
    vm.runInNewContext('gc')();
    const { heapUsed, rss } = process.memoryUsage();
    return [heapUsed, rss].map((bytes) => (bytes / 2 ** 20).toFixed(1));
  };
  const visit = async (index: number) => {
    const source = ['full-size.laptops', '999-disks.tanoi', 'long-board.peg'][index % 3];
    fs.copyFileSync(fileNamed(source).fsPath, fileNamed(`${index}-${source}`).fsPath);
    await open(`${index}-${source}`);
    await executeCommand('stepwise.solve');
    await sleep(900);
    await executeCommand('workbench.action.closeAllEditors');
  };

  await visit(100);
  const before = await settled();
  for (let index = 0; index < 100; index++) await visit(index);
  const after = await settled();
  return `heap ${before[0]} → ${after[0]} MB, process ${before[1]} → ${after[1]} MB`;
}
