import assert from 'node:assert/strict';
import fs from 'node:fs';
import { request } from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { Cancelled } from '../../../src/base/work';
import { receiveProblems } from '../../../src/judge/assignment/companion';
import { samplesIn, writeSamples } from '../../../src/judge/assignment/samples';

describe('pasted samples', () => {
  const samples = [
    { input: '2\n 1 2\n', output: '3\n' },
    { input: 'the input\n', output: '0\n' },
  ];
  const prose = 'A made-up handout.\nInput\nOne line.\nOutput\nA number.\n';
  const headings = {
    plain: ['Input', 'Output'],
    Kattis: ['Sample Input 1', 'Sample Output 1'],
    AtCoder: ['Sample Input 1Copy\nCopy', 'Sample Output 1 Copy\nCopy'],
    HackerRank: ['Sample Input 0', 'Sample Output 0'],
    Codeforces: ['inputCopy', 'outputCopy'],
    Markdown: ['### Example input:', '**Expected output**'],
  };
  for (const [name, [input, output]] of Object.entries(headings)) {
    it(`are found under ${name} headings, with either line end`, () => {
      const text = samples
        .map((each) => `${input}\n\n${each.input}\n${output}\n${each.output}`)
        .join('');
      const title = /sample|example/i.test(input) ? '' : 'Examples\n';
      assert.deepEqual(samplesIn(`${prose}${title}${text}`), samples);
      assert.deepEqual(samplesIn(text.replaceAll('\n', '\r\n').trimEnd()), samples);
    });
  }

  it('leave out the prose of a whole handout', () => {
    const [one, two] = samples.map(({ input, output }) => `Input\n${input}Output\n${output}`);
    for (const text of [
      `${prose}Examples\n${one}${two}Note\nIt adds them.`,
      `${prose}## Example 1\n${one}**Explanation:** It adds them.\n\n## Example 2\n${two}\nConstraints:\nn < 9`,
      `${prose}Sample ${one}Explanation 1\nIt adds them.\nSample ${two}`,
      `${prose}For example:\n${one}\nFor example:\n${two}\nSCORING:\nAll or nothing.`,
      `${prose}Sample ${one}\nThe sum of 1 and 2 is 3.\nSample ${two}EXPLANATION\nNone.`,
      `${prose}Examples\nHere are two.\n${one}${two}`,
      `${one}Example 2\n${two}`,
      `\`\`\`\n${one}\`\`\`\nAnd then:\n\`\`\`\n${two}\`\`\``,
      `${one}${two}`.replace(
        /^((?:In|Out)put)\n([^]*?)(?=^Input|^Output|(?![^]))/gm,
        '$1\n\n```text\n$2```\n',
      ),
    ])
      assert.deepEqual(samplesIn(text), samples);
  });

  it('keep data that looks like prose or a title', () => {
    for (const sample of [
      { input: '1\nexample\n', output: 'Notes: 3\nexample\n' },
      { input: 'Example\n', output: 'Coins: 2\nNotes: 3\n' },
      { input: '~~~\n~#~\n', output: 'Note\n' },
      { input: '1\n', output: 'Case 1:\n\nThe total cost is 5.\n' },
      { input: '2\n', output: 'The first is 1.\n\nThe second one is 2.\n' },
      { input: '2\n\n1\n', output: '1\n\nno solution\n' },
    ])
      assert.deepEqual(samplesIn(`Input\n${sample.input}Output\n${sample.output}`), [sample]);
  });

  it('are refused with the cause', () => {
    assert.throws(() => samplesIn(`${prose}Sample Input 1\tSample Output 1\n1\n2`), /side by side/);
    assert.throws(() => samplesIn(`${prose}Example\n1 2 gives 3`), /No sample was found/);
    assert.throws(() => samplesIn('1 2\n3\n'), /under a line "Input"/);
    assert.throws(() => samplesIn('Output\n3\n'), /sample 1 has no input/);
  });

  it('overwrite nothing', () => {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'stepwise-'));
    fs.writeFileSync(path.join(folder, 'sample2.ans'), 'mine');
    assert.throws(() => writeSamples(folder, samples), /sample2\.ans is there already/);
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
