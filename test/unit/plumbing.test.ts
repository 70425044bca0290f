import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import * as v from 'valibot';
import { writeWhole } from '../../src/node/output-file';
import { FromPicture } from '../../src/protocol/picture';

describe('messages from the picture', () => {
  const request = (query) => ({ type: 'request', snapshot: 1, id: 1, query });

  it('are accepted only in the shapes of the protocol', () => {
    assert.ok(v.is(FromPicture, request({ kind: 'output', first: '0', count: 10 })));
    for (const message of [
      null,
      { type: 'run', command: 'workbench.action.terminal.new' },
      { type: 'selected', snapshot: 1, index: -1 },
      { type: 'export', svg: '#!/bin/sh' },
      request({ kind: 'output', first: '0', count: 1e9 }),
      request({ kind: 'output', first: '-1', count: 10 }),
      request({ kind: 'saveOutput', path: 'x' }),
    ]) {
      assert.ok(!v.is(FromPicture, message), JSON.stringify(message));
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
