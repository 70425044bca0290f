import { execSync } from 'node:child_process';
import { chromium, type Browser } from 'playwright-core';
import which from 'which';

export const offlineFlags = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

/** Starts a headless Chromium that can reach only this machine. */
export function launchChromium(): Promise<Browser> {
  return chromium.launch({ executablePath: findChromium(), args: offlineFlags });
}

export function findChromium(): string {
  const found =
    process.env.STEPWISE_CHROMIUM ??
    ['chromium', 'chromium-browser', 'google-chrome'].map(onPath).find(Boolean);
  if (found) return found;

  if (process.getuid?.() !== 0 || !onPath('apt-get')) {
    throw new Error('The tests need Chromium: put it on PATH, or name it in STEPWISE_CHROMIUM.');
  }
  execSync('apt-get update && apt-get install --yes chromium', {
    stdio: 'inherit',
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });
  return which.sync('chromium');
}

function onPath(program: string): string | null {
  return which.sync(program, { nothrow: true });
}
