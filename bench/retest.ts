// From Ctrl+S on a mended program to its first verdict on the screen, in a real VS Code.
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { Workbench } from '../test/ui/support/workbench';
import { median, printHeading, printRow } from './report';

const ROUNDS = 5;

/** Made up for examples/best-stretch. Each is wrong if it starts from 0, and right if it starts lower. */
const PROGRAMS: Record<string, (start: number) => string> = {
  'mine.py': (start) => `input()
best, running = ${start}, 0
for x in map(int, input().split()): running = max(x, running + x); best = max(best, running)
print(best)
`,
  'mine.cpp': (start) => `#include <bits/stdc++.h>
using namespace std;
int main() { int n; cin >> n; vector<long long> a(n); long long best = ${start}, running = 0;
for (auto &x : a) { cin >> x; running = max(x, running + x); best = max(best, running); }
cout << best << endl; }
`,
};

export async function benchRetest(folder: string): Promise<void> {
  const workbench = await Workbench.launch();
  try {
    const rows: string[][] = [];
    for (const [name, sourceFrom] of Object.entries(PROGRAMS)) {
      workbench.writeFile(`best-stretch/${name}`, sourceFrom(0));
      await workbench.openFile(`best-stretch/${name}`);
      await workbench.runCommand('Testing: Focus on Test Explorer View');
      await workbench.clickTestMenu(name, 'Turn on Continuous Run');
      const times: number[] = [];
      for (let round = 1; round <= ROUNDS; round++) {
        await timeSave(workbench, `\n${sourceFrom(0)}`, 'expected -1, got 0');
        times.push(await timeSave(workbench, sourceFrom(-2e9 - round), 'Now right'));
        await workbench.page.locator('.notification-list-item', { hasText: 'Testing' }).waitFor();
      }
      const file = path.join(workbench.workspace, 'best-stretch', name);
      await workbench.runCommand('Test: Stop Continuous Run');
      await workbench.page.waitForTimeout(12_000);
      const target = name.endsWith('.py') ? 300 : compileMs(file, folder) / 2;
      rows.push([
        name,
        ...[median(times), Math.max(...times), target].map((ms) => `${ms.toFixed(0)} ms`),
      ]);
    }
    printHeading('save to first verdict', 'median', 'longest', 'target');
    for (const row of rows) printRow(...row);
  } finally {
    await workbench.close();
  }
}

async function timeSave(workbench: Workbench, source: string, said: string): Promise<number> {
  const { page } = workbench;
  await workbench.clickInText();
  await page.keyboard.press('Control+A');
  await workbench.type(source);
  await workbench.runCommand('Notifications: Clear All Notifications');
  await page.waitForTimeout(2000);
  const timing = page.evaluate(async (text) => {
    const start = await new Promise<number>((resolve) =>
      addEventListener(
        'keydown',
        (event) => event.key.toLowerCase() === 's' && resolve(event.timeStamp),
        true,
      ),
    );
    const whole = document.querySelector('.monaco-workbench')!;
    await new Promise<void>((resolve) =>
      new MutationObserver(
        () =>
          document.querySelector('.notifications-toasts')?.textContent.includes(text) && resolve(),
      ).observe(whole, {
        childList: true,
        subtree: true,
      }),
    );
    return performance.now() - start;
  }, said);
  await page.waitForTimeout(200);
  await page.keyboard.press('Control+S');
  return timing;
}

function compileMs(file: string, folder: string): number {
  const times = Array.from({ length: ROUNDS }, () => {
    const start = performance.now();
    execFileSync('g++', ['-O2', '-o', path.join(folder, 'plain'), file]);
    return performance.now() - start;
  });
  return median(times);
}
