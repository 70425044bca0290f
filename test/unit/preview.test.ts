import assert from 'node:assert/strict';
import { UserError } from '../../src/base/user-error';
import { Cancelled } from '../../src/base/work';
import { problem as peg } from '../../src/problems/peg/problem';
import { problem as tanoi } from '../../src/problems/tanoi/problem';
import { eventually } from '../support/eventually';
import { PreviewBench } from './support/preview';
import { lines } from './support/reading';

const SOLUTION = { index: 0, name: 'solution', replay: false };

/** The state of the text as it is now, once the webview has been told of it. */
const shown = (bench) =>
  eventually(() => {
    const { document } = bench.events.findLast(({ type }) => type !== 'showFindings') ?? {};
    assert.equal(document?.snapshot, bench.snapshot.id);
    return document;
  });

const solving = (solution) => ({
  ...peg,
  solve: (board) => ({ ...peg.solve(board), traces: { solution: () => solution(board) } }),
});

describe('a preview session', () => {
  it('follows edits, and answers nothing about a text that has changed', async () => {
    const bench = new PreviewBench(peg, peg.sample);
    const { snapshot, cases } = await shown(bench);
    assert.equal(cases, 5);
    assert.equal((await bench.webview.call('overview', { snapshot, ...SOLUTION })).steps, '3');

    bench.edit([{ start: 0, end: 1, text: '6' }]);
    const { error } = await shown(bench);
    assert.deepEqual(error, {
      message: 'The count says 6, but 5 boards follow.',
      line: 1,
      others: 0,
    });
    await assert.rejects(bench.webview.call('overview', { snapshot, ...SOLUTION }), Cancelled);
  });

  it('applies quick edits in order, and an Undo behind them takes back the last', async () => {
    const bench = new PreviewBench(tanoi, lines('3/1/2/3'));
    const { snapshot } = await shown(bench);
    const edit = (stack) =>
      bench.webview.call('editCase', { snapshot, index: 0, change: { stack }, keepsPlaces: true });
    await Promise.all([edit([2, 1, 3]), edit([2, 3, 1]), bench.webview.call('inText', 'undo')]);
    assert.equal(bench.text, lines('3/2/1/3'));
    assert.equal(await edit([3, 2, 1]), null);
    assert.equal(bench.text, lines('3/2/1/3'));
  });

  it('serves a recording in pages, as it does a solution, until the findings are gone', async () => {
    const bench = new PreviewBench(peg, peg.sample);
    const stages = ['a', 'b', 'c'].map((sentence) => ({ sentence, inputs: [] }));
    bench.findings = {
      author: 'peg.py',
      recordings: [{ name: 'shrinking', data: { stages, smallest: 2 } }],
    };
    const { snapshot, findings } = await shown(bench);
    assert.deepEqual(findings.recordings, ['shrinking']);
    const id = { snapshot, ...SOLUTION, name: 'shrinking' };
    const { steps, firstStep } = await bench.webview.call('overview', id);
    assert.deepEqual([steps, firstStep], ['2', '2']);
    assert.deepEqual(await bench.webview.call('page', { ...id, step: '1', count: 5 }), {
      position: stages[1],
      moves: [stages[2]],
    });
    bench.findings = undefined;
    await assert.rejects(bench.webview.call('overview', id), Cancelled);
  });

  it('says that the worker has crashed, and reads again when asked', async () => {
    const bench = new PreviewBench(peg, peg.sample);
    const { snapshot } = await shown(bench);
    const pending = bench.snapshot.ask('rows', { first: 0, count: 1 });
    await null;
    bench.crash(new Error('out of memory'));
    await assert.rejects(pending, /out of memory/);
    await eventually(() => assert.equal(bench.events.at(-1).message, 'Solving this input failed.'));
    await bench.webview.call('retry', {});
    const again = await shown(bench);
    assert.notEqual(again.snapshot, snapshot);
    const [row] = await bench.webview.call('rows', {
      snapshot: again.snapshot,
      first: 1,
      count: 1,
    });
    assert.equal(row.answer, '4 pegs left · 3 jumps');
  });

  it('stops an explanation between two slices, and gives it on a second try', async () => {
    let [slices, isEndless] = [0, true];
    const bench = new PreviewBench(
      solving(function* (board) {
        for (; isEndless; slices++) yield;
        return yield* peg.solve(board).traces.solution();
      }),
      peg.sample,
    );
    const request = { snapshot: (await shown(bench)).snapshot, ...SOLUTION };
    const explaining = bench.webview.call('overview', request);
    await eventually(() => assert.ok(slices > 0));
    bench.cancel();
    await assert.rejects(explaining, new UserError('Explaining this case was cancelled.'));
    isEndless = false;
    assert.equal((await bench.webview.call('overview', request)).steps, '3');
  });

  it('logs a bug with its stack from the worker, and fails the call', async () => {
    const bench = new PreviewBench(
      solving(function faultyTrace() {
        throw new TypeError('no such thing');
      }),
      peg.sample,
    );
    const { snapshot } = await shown(bench);
    await assert.rejects(
      bench.webview.call('overview', { snapshot, ...SOLUTION }),
      /no such thing/,
    );
    assert.match(bench.bugs[0].stack, /faultyTrace/);
  });

  it('does nothing that the protocol does not have', async () => {
    const bench = new PreviewBench(peg, peg.sample);
    const { snapshot } = await shown(bench);
    for (const method of ['saveOutput', 'constructor']) {
      await assert.rejects(bench.webview.call(method, { snapshot, path: 'x' }), /There is no call/);
    }
    const change = { toggle: 'all' };
    await bench.webview.call('editCase', { snapshot, index: 0, change, keepsPlaces: true });
    assert.deepEqual([bench.text, bench.failures.length], [peg.sample, 1]);
  });
});
