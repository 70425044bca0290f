// Edits as the built worker serves them: from sending the changes to having the answers in view.
import { Snapshot } from '../src/language/snapshot';
import type { AnalysisApi } from '../src/language/api';
import type { TextEdit } from '../src/base/text/span';
import { threadRunning } from '../src/base/node/threads';
import { infoOfFile } from '../src/problems/catalog';
import { WorkerClient } from '../src/base/rpc/worker-client';
import { inProject } from '../test/support/paths';
import * as inputs from './inputs';
import { median, printHeading, printRow } from './report';

const EDITS = 41;
const LENSES = 600;

export async function benchEdits(): Promise<void> {
  const boards = inputs.boards(1_000_000);
  const cases = inputs.laptopsCases(100);
  printHeading('edit, in the worker', 'median', 'longest', 'target');
  for (const [work, problem, text, cursors, typed, target] of [
    ['one keystroke among 1,000,000 boards', 'peg', boards, 1, 'o', '16 ms'],
    ['100 cursors among 1,000,000 boards', 'peg', boards, 100, 'o', ''],
    [
      'one keystroke among 100 full-size laptops cases, which stay clean',
      'laptops',
      cases,
      1,
      'q',
      '16 ms',
    ],
    ['a line break that splits a name, likewise', 'laptops', cases, 1, '\n', ''],
  ] as const) {
    const times = await timeEdits(problem, text, cursors, typed);
    const inMs = (milliseconds: number) => `${milliseconds.toFixed(1)} ms`;
    printRow(work, inMs(median(times)), inMs(Math.max(...times)), target);
  }
}

/** Types inside a word at each cursor, somewhere else each time, and takes that back untimed. */
async function timeEdits(id: string, text: string, cursors: number, typed: string) {
  const worker = new WorkerClient<AnalysisApi>(threadRunning(inProject('dist', 'worker.js')));
  const source = { problem: infoOfFile(`.${id}`)!, parts: () => [text] };
  let snapshot = new Snapshot(worker, source, (work) => work({}));
  const { cases } = await snapshot.summary;

  async function edit(changes: TextEdit[], first: number): Promise<void> {
    const base = snapshot;
    snapshot = new Snapshot(worker, { ...source, origin: { base, changes } }, (work) => work({}));
    base.dispose();
    await snapshot.ask('rows', { first, count: LENSES });
  }

  const times: number[] = [];
  for (let round = 1; round <= EDITS; round++) {
    const places = Array.from({ length: cursors }, (_, cursor) => {
      const from = Math.floor((text.length * (cursor + round / (EDITS + 1))) / cursors);
      return from + text.slice(from).search(/(?<=[a-z-])[a-z-]/);
    });
    // The lenses around the cursor are there before the user types.
    const first = Math.max(0, Math.floor((cases * places[0]) / text.length) - LENSES / 2);
    await snapshot.ask('rows', { first, count: LENSES });
    const start = performance.now();
    await edit(
      places.map((at) => ({ start: at, end: at, text: typed })),
      first,
    );
    times.push(performance.now() - start);
    await edit(
      places.map((at, before) => ({ start: at + before, end: at + before + 1, text: '' })),
      first,
    );
  }
  worker.dispose();
  return times;
}
