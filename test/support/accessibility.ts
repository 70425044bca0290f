import axe from 'axe-core';
import type { Frame } from 'playwright-core';

/** Runs axe-core's rules, or some of them, in a frame. Injecting it through the debugger gets past a strict CSP. */
export async function findViolations(frame: Frame, rules?: string[]): Promise<string[]> {
  // A webview is transparent, and axe would measure contrast against white, not the editor behind it.
  await frame.evaluate(() => {
    document.documentElement.style.backgroundColor = 'var(--vscode-editor-background)';
  });
  if (!(await frame.evaluate(() => 'axe' in window))) await frame.evaluate(axe.source);
  const { violations } = await frame.evaluate<axe.AxeResults>(
    `axe.run(document, ${JSON.stringify({ runOnly: rules, resultTypes: ['violations'] })})`,
  );
  return violations.flatMap(({ id, help, nodes }) =>
    nodes.map(({ target }) => `${id} at ${target.join(' ')}: ${help}`),
  );
}
