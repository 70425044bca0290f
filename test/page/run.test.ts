// Stepping through a program's own run. The programs and the inputs are made up.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { chartedAlone } from '../../src/judge/assignment/picture';
import { needCompilerFor } from '../programs/compilers';
import { inProject } from '../support/paths';
import { PictureDriver, shows } from '../support/picture';
import { addressOf, newTab } from './browser';
import { written } from './support';

const SEARCH = `from collections import deque
n, m = map(int, input().split())
adj = [[] for _ in range(n + 1)]
for _ in range(m):
    a, b = map(int, input().split())
    adj[a].append(b)
def search():
    queue = deque([1])
    while queue:
        u = queue.popleft()
        for v in adj[u]:
            dist[v] = dist[u] + 1
            queue.append(v)
dist = [0] * (n + 1)
search()
print("<img src=x>", dist[-1])
`;

const HALVING = `a = list(map(int, input().split()))
lo, hi = 0, len(a) - 1
while lo < hi:
    mid = (lo + hi) // 2
    if a[mid] < 13: lo = mid
    else: hi = mid
`;

/** As it would be recorded, but cut much sooner. */
function halvingRun() {
  const set = (name, value) => ({ name, isGlobal: true, path: [], value });
  const list = ['list', 0, 8, 11, 13];
  const start = [
    { line: 1 },
    { line: 2, patches: [set('a', list)] },
    { line: 3, patches: [set('lo', 1), set('hi', 2)] },
  ];
  const turn = [{ line: 4 }, { line: 5, patches: [set('mid', 1)] }, { line: 3 }];
  const steps = [...start, ...Array(9).fill(turn).flat()].map((step) => ({ ...step, depth: 1 }));
  const ending = { kind: 'cut', message: '' };
  return { version: 1, fileName: 'halving.py', source: HALVING, input: '8 11 13\n', steps, ending };
}

async function opened(address) {
  const tab = await newTab();
  await tab.goto(address);
  await tab.locator('.run').waitFor();
  return new PictureDriver(tab.mainFrame());
}

function traced(name, source, input, ...options) {
  const files = [written(name, source), written(`${name}.in`, input)];
  const out = `${files[0]}.html`;
  const words = [inProject('dist', 'cli.js'), 'trace', ...files, '--out', out, ...options];
  execFileSync(process.execPath, words, { stdio: 'pipe' });
  return opened(pathToFileURL(out).href);
}

const joined = (picture, selector) => async () => (await picture.texts(selector)).sort().join('');

describe("a program's own run", function () {
  this.timeout(60_000);

  before(function () {
    needCompilerFor(this, 'student.py');
  });

  it('is drawn on the graph, steps over a call, and says where a value came from', async () => {
    const picture = await traced('search.py', SEARCH, '5 4\n1 2\n1 3\n3 4\n4 5\n');
    await picture.frame.locator('.source .number').getByText('15').click();
    await picture.says(/Next is line 15/);
    await picture.press('ArrowDown');
    await picture.says(/returned from search.*Next is line 16/);
    await shows(joined(picture, '.site-value'), '01123');

    const dist = picture.frame.locator('.variable', { hasText: /^dist/ });
    await dist.locator('.cell').nth(4).click();
    await picture.press('w');
    await picture.says('Line 12 set dist[4] to 2. Next is line 13.');
    await shows(joined(picture, '.vertex.lit > text'), '34uv');
    await picture.press('ArrowRight');
    await shows(joined(picture, '.vertex.outlined > text'), '4v');
    await picture.frame.getByLabel('What dist holds').selectOption('none');
    await shows(joined(picture, '.site-value'), '');

    await picture.click('Go to end');
    await picture.says(/printed "<img src=x> 3"/);
    assert.equal(await picture.frame.locator('img').count(), 0);
    await picture.frame.evaluate(axe.source);
    const { violations } = await picture.frame.evaluate('axe.run(document)');
    assert.deepEqual(
      violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id} ${target}`)),
      [],
    );
  });

  it('opens where a loop comes back to the same values, with its indices under the list', async () => {
    const recording = halvingRun();
    const text = recording.input;
    const findings = { recordings: [{ name: 'run', data: { recording } }] };
    const picture = await opened(
      addressOf({
        name: 'halving.in',
        problem: 'charts',
        text,
        charted: chartedAlone('', text),
        findings,
      }),
    );
    await picture.says(/back at this line with the values of step 4,/);
    await shows(joined(picture, '.item:has(.pointer:not(:empty))'), '111mid lo213hi');
    await picture.click('Once round the loop');
    await shows(() => picture.step(), '4');
  });

  it('opens at an illegal move, and not at a legal one that only differs', async () => {
    const source = 'print("1,3")\nprint("1,3")\n';
    const picture = await traced('moves.py', source, '2\n1\n2\n', '--problem', 'tanoi');
    await picture.says(/Next is line 2\..*Move 2 \(1,3\) is illegal/);
  });

  it('opens at the first wrong word of a built-in problem, or at a crash', async () => {
    const input = '2\noo----------\no-o---------\n';
    const wrong = await traced('one.py', 'print(1)\nx = 1\nprint(x)\n', input, '--problem', 'peg');
    await wrong.says(/Next is line 3\. It is about to print "1", where "2" is expected/);
    const crashed = await traced('crash.py', 'a = [1]\nprint(a[1])\nprint(2)\n', '');
    await crashed.says(/Next is line 2\..*IndexError/);
  });
});
