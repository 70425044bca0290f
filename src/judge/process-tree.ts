import { spawnSync } from 'node:child_process';
import { readdirSync, readlinkSync } from 'node:fs';
import path from 'node:path';

export const IS_WINDOWS = process.platform === 'win32';

export interface Root {
  readonly pid?: number;
  readonly exitCode: number | null;
}

/**
 * Ends a process that was started as the leader of a group in `folder`, and all that it started.
 * It is synchronous, so that it can still run while Node is exiting.
 */
export function endTree({ pid, exitCode }: Root, folder: string): void {
  if (pid === undefined) return;
  if (IS_WINDOWS) {
    // Windows has no groups: it finds children through their parent, whose id is reused once it ends.
    if (exitCode !== null) return;
    const taskkill = path.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
    spawnSync(taskkill, ['/pid', String(pid), '/t', '/f'], { windowsHide: true });
    return;
  }
  kill(-pid);
  if (process.platform === 'linux') processesIn(folder).forEach(kill);
}

/** A child that has left the group is still known by the private folder that it works in. */
function processesIn(folder: string): number[] {
  const worksThere = (pid: number): boolean => {
    try {
      return `${readlinkSync(`/proc/${pid}/cwd`)}/`.startsWith(`${folder}/`);
    } catch {
      return false; // It has ended, or it is another user's.
    }
  };
  return readdirSync('/proc').map(Number).filter(Number.isInteger).filter(worksThere);
}

function kill(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch {
    // It has already ended.
  }
}
