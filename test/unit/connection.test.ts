import assert from 'node:assert/strict';
import { once } from 'node:events';
import { Connection } from '../../src/base/rpc/connection';
import { UserError } from '../../src/base/user-error';
import { Cancelled } from '../../src/base/work';
import { portPair } from './support/preview';

/** Both ends, over a channel that carries only JSON, as a webview's does. */
function connected(handlers) {
  const [near, far] = portPair((message) => JSON.parse(JSON.stringify(message)));
  return { caller: new Connection(near), server: new Connection(far, handlers) };
}

describe('a connection', () => {
  it('gives each call its own result, in whatever order they end', async () => {
    const second = new AbortController();
    const { caller } = connected({
      slow: (request) => once(second.signal, 'abort').then(() => `slow ${request}`),
      quick: (request) => (second.abort(), `quick ${request}`),
    });
    const results = Promise.all([caller.call('slow', 1), caller.call('quick', 2)]);
    assert.equal(caller.isIdle, false);
    assert.deepEqual(await results, ['slow 1', 'quick 2']);
    assert.equal(caller.isIdle, true);
  });

  it('passes on every event before the result, and only the first of a burst of progress', async () => {
    const { caller } = connected({
      count(_, { emit, progress }) {
        for (const fraction of [0.1, 0.2, 0.3]) progress({ fraction });
        for (const event of 'abc') emit(event);
        return 'done';
      },
    });
    const heard = [];
    const onEvent = (event) => heard.push(event);
    heard.push(await caller.call('count', {}, { onEvent, onProgress: onEvent }));
    assert.deepEqual(heard, [{ fraction: 0.1 }, 'a', 'b', 'c', 'done']);
  });

  it('passes on the last of a burst of progress, if the work goes on', async () => {
    let finish;
    const { caller } = connected({
      count(_, { progress }) {
        for (const fraction of [0.1, 0.2, 0.3]) progress({ fraction });
        return new Promise((resolve) => (finish = resolve));
      },
    });
    const heard = [];
    await caller.call(
      'count',
      {},
      { onProgress: ({ fraction }) => heard.push(fraction) === 2 && finish() },
    );
    assert.deepEqual(heard, [0.1, 0.3]);
  });

  it("keeps a user's error apart from a bug, whose stack it keeps", async () => {
    const { caller } = connected({
      refuse: () => Promise.reject(new UserError('Not that.')),
      breakHere() {
        throw new TypeError('Broken.');
      },
    });
    await assert.rejects(
      caller.call('refuse', {}),
      (error) => error instanceof UserError && error.message === 'Not that.',
    );
    await assert.rejects(
      caller.call('breakHere', {}),
      (error) => !(error instanceof UserError) && /breakHere/.test(error.stack),
    );
    await assert.rejects(caller.call('constructor', {}), /There is no call "constructor"/);
  });

  it('settles a cancelled call only when its handler has cleaned up', async () => {
    let isClean = false;
    const { caller } = connected({
      async wait(_, { signal }) {
        await once(signal, 'abort');
        await new Promise(setImmediate);
        isClean = true;
        signal.throwIfAborted();
      },
    });
    const controller = new AbortController();
    const call = caller.call('wait', {}, { signal: controller.signal });
    controller.abort();
    await assert.rejects(call, Cancelled);
    assert.ok(isClean);
    await assert.rejects(caller.call('none', {}, { signal: controller.signal }), Cancelled);
  });

  it('when closed, cancels the jobs that it runs and fails its own calls', async () => {
    let started;
    const running = new Promise((resolve) => (started = resolve));
    const { caller, server } = connected({
      wait: (_, { signal }) => (started(signal), new Promise(() => {})),
    });
    const call = caller.call('wait', {});
    const signal = await running;
    server.close();
    assert.ok(signal.aborted);
    caller.close(new Error('Crashed.'));
    await assert.rejects(call, /Crashed/);
    await assert.rejects(caller.call('wait', {}), Cancelled);
  });
});
