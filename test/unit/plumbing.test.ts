import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import * as v from 'valibot';
import { writeWhole } from '../../src/base/node/files';
import { REQUESTS } from '../../src/viewer/session/protocol';

describe('messages from the picture', () => {
  it('are accepted only in the shapes of the protocol', () => {
    assert.ok(v.is(REQUESTS.output, { snapshot: 1, first: '0', count: 10 }));
    for (const [method, request] of [
      ['rows', null],
      ['run', 'workbench.action.terminal.new'],
      ['selected', { snapshot: 1, index: -1 }],
      ['exportSvg', { svg: '#!/bin/sh' }],
      ['output', { snapshot: 1, first: '0', count: 1e9 }],
      ['output', { snapshot: 1, first: '-1', count: 10 }],
    ]) {
      assert.ok(!v.is(REQUESTS[method], request), JSON.stringify(request));
    }
  });
});

describe('writing an output file', () => {
  it('leaves the old file, and nothing else, when it is cancelled halfway', async () => {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'stepwise-'));
    const target = path.join(folder, 'moves.out');
    fs.writeFileSync(target, 'old');
    const controller = new AbortController();
    function* endless() {
      for (let chunk = 0; ; chunk++) {
        if (chunk === 3) controller.abort();
        yield Buffer.from('1,3\n');
      }
    }
    await assert.rejects(writeWhole(target, endless(), controller.signal), { name: 'AbortError' });
    assert.deepEqual(
      [fs.readdirSync(folder), fs.readFileSync(target, 'utf8')],
      [['moves.out'], 'old'],
    );
    fs.rmSync(folder, { recursive: true });
  });
});
