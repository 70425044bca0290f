// Mocha's root hooks for the UI tests. A window is slow to start, so the tests share one.
import { inProject } from '../../support/paths';
import type { LaunchOptions } from './launch';
import { Workbench } from './workbench';

/** The first launch may have to install an editor and a browser. */
const launchTimeout = 10 * 60_000;

/** The window is drawn in software, so whatever moves takes time from the tests. */
const STILL = {
  'workbench.reduceMotion': 'on',
  'editor.cursorBlinking': 'solid',
  'editor.minimap.enabled': false,
  // A tab's tooltip, under a pointer that has come to rest, would cover the lenses.
  'workbench.hover.delay': 600_000,
};

/** The window of the running test. Each test finds it with no editor open. */
export let workbench: Workbench;

/** Gives the tests of the enclosing `describe` a window of their own, such as an untrusted one. */
export function useOwnWindow(options: LaunchOptions): void {
  let shared: Workbench;

  before(async function () {
    this.timeout(launchTimeout);
    shared = workbench;
    workbench = await Workbench.launch({ ...options, settings: { ...STILL, ...options.settings } });
  });

  after(async () => {
    if (workbench !== shared) await workbench.close();
    workbench = shared;
  });
}

export const mochaHooks: Mocha.RootHookObject = {
  async beforeAll(this: Mocha.Context) {
    this.timeout(launchTimeout);
    // Run in parallel, a process is given one file after another, and these hooks run for each.
    workbench ??= await Workbench.launch({ settings: STILL });
  },

  async afterEach(this: Mocha.Context) {
    if (this.currentTest?.isFailed()) await saveScreenshot(this.currentTest);
    await workbench.reset();
  },

  async afterAll() {
    if (process.env.MOCHA_WORKER_ID === undefined) await workbench?.close();
  },
};

async function saveScreenshot(test: Mocha.Test): Promise<void> {
  const name = test.fullTitle().replace(/\W+/g, '-').slice(0, 120);
  const file = inProject('out', 'ui-failures', `${name}.png`);
  await workbench.screenshot(file);
  console.log(`      Screenshot: ${file}`);
}
