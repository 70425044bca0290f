import assert from 'node:assert/strict';
import fs from 'node:fs';
import { request } from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { Cancelled } from '../../../src/base/work';
import { receiveProblems } from '../../../src/judge/assignment/companion';
import { writeHandout } from '../../../src/judge/assignment/from-handout';
import { readLayout } from '../../../src/judge/assignment/layout';

describe('a new folder', () => {
  const handout = `A made-up handout. Time limit: 1500 ms. Memory limit: 1 GB.
Input\nThe only line contains an integer n (1 <= n <= 9).
Output\nPrint the mean, with an absolute error of at most 1e-6, and "yes" in any letter case.
Examples\nInput\n1\nOutput\n1 yes\nInput\n2\nOutput\n1.5 yes\n`;

  it('has the handout, its samples and its settings, and no remark on them', () => {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'stepwise-'));
    writeHandout(folder, handout);
    const { settings, tests, remarks } = readLayout(folder);
    assert.equal(fs.readFileSync(path.join(folder, 'handout.txt'), 'utf8'), handout);
    assert.deepEqual([tests.length, remarks], [2, []]);
    assert.deepEqual([settings.limits.seconds, settings.limits.memoryMiB], [1.5, 1024]);
    assert.deepEqual(settings.checkerArgs, ['float_absolute_tolerance', '0.000001']);
    assert.ok(settings.ignoresCase);
    fs.rmSync(folder, { recursive: true });
  });

  it('overwrites nothing', () => {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'stepwise-'));
    fs.writeFileSync(path.join(folder, 'sample2.ans'), 'mine');
    assert.throws(() => writeHandout(folder, handout), /sample2\.ans is there already/);
    assert.deepEqual(fs.readdirSync(folder), ['sample2.ans']);
    fs.rmSync(folder, { recursive: true });
  });
});

describe('Competitive Companion', () => {
  const made = {
    name: 'A. Made up',
    timeLimit: 1500,
    memoryLimit: 256,
    tests: [{ input: '1\n', output: '2\n' }],
  };

  async function listening(signal = new AbortController().signal) {
    let received;
    const port = await new Promise((resolve) => (received = receiveProblems(signal, [0], resolve)));
    received.catch(() => {});
    const post = (message, headers = {}) =>
      new Promise((resolve, reject) =>
        request({
          host: '127.0.0.1',
          port,
          method: 'POST',
          agent: false,
          headers: { 'content-type': 'application/json', ...headers },
        })
          .on('response', (response) => resolve(response.resume().statusCode))
          .on('error', reject)
          .end(JSON.stringify(message)),
      );
    return { received, post };
  }

  it("gives a contest's problems with their limits, and then stops listening", async () => {
    const { received, post } = await listening();
    for (const name of ['A', 'B', 'C'])
      await post(
        { ...made, name, interactive: name === 'C', batch: { size: 3 } },
        { origin: 'chrome-extension://abc' },
      );
    const { problems, refusals } = await received;
    assert.match(refusals.join(), /^"C" is interactive/);
    assert.deepEqual(
      problems.map(({ title }) => title),
      ['A', 'B'],
    );
    assert.deepEqual(problems[0].samples, made.tests);
    assert.deepEqual(problems[0].settings.limits, { time_limit: 1.5, memory: 256 });
    await assert.rejects(post(made), { code: 'ECONNREFUSED' });
  });

  it('takes nothing from a web page, and stops when cancelled', async () => {
    const controller = new AbortController();
    const { received, post } = await listening(controller.signal);
    for (const headers of [
      { origin: 'https://example.org' },
      { origin: 'null' },
      { host: 'example.org:80' },
      { 'content-type': 'text/plain' },
    ])
      assert.equal(await post(made, headers), 400);
    assert.equal(await post({ name: 'No tests' }), 400);
    controller.abort();
    await assert.rejects(received, Cancelled);
  });

  it('refuses an interactive problem', async () => {
    const { received, post } = await listening();
    await post({ ...made, interactive: true });
    await assert.rejects(received, /is interactive/);
  });
});
