import { type ChildProcess, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, readlinkSync, statfsSync } from 'node:fs';
import path from 'node:path';
import { MIB } from '../limits';
import { IS_LINUX, IS_WINDOWS } from './execution';

const TICKS_A_SECOND = 100;
const RECENT_MS = 500;
const TASKKILL_MS = 3000;

/** A process and all that it started, at one moment. */
export interface TreeSample {
  readonly cpuSeconds: number;
  readonly memoryMiB: number;
  readonly threads: number;
  /** No thread runs, waits for a core, or waits for the disk. */
  readonly isAsleep: boolean;
}

let recent = { at: -Infinity, pids: new Set<number>() };

/** The processes that were there a moment ago. Listing them for each of many short runs would cost more than the runs. */
function recentProcesses(): ReadonlySet<number> {
  if (IS_LINUX && performance.now() - recent.at > RECENT_MS)
    recent = { at: performance.now(), pids: new Set(listed('/proc')) };
  return recent.pids;
}

/** Follows what a process starts. Make it before the process, so that it knows who was there first. */
export class ProcessTree {
  private strangers = recentProcesses();
  /** The root comes first, and a parent before its children. */
  private readonly members = new Set<number>();
  private root: ChildProcess | undefined;
  private launchers = 0;
  private foldersInMemory: readonly string[] = [];

  /** @param folders A child that leaves its session is still known by working in one of these. */
  constructor(private readonly folders: readonly string[]) {}

  /**
   * The root leads a session. The first `launchers` processes only start the program. What the program
   * stores in `foldersInMemory`, which are paths inside its sandbox, counts as its memory.
   */
  follow(root: ChildProcess, launchers: number, foldersInMemory: readonly string[] = []): void {
    this.foldersInMemory = foldersInMemory;
    this.root = root;
    this.launchers = launchers;
    if (root.pid !== undefined) this.members.add(root.pid);
  }

  /** Linux only. */
  sample(): TreeSample {
    this.update();
    const sample = { cpuSeconds: 0, memoryMiB: 0, threads: 0, isAsleep: true };
    for (const [rank, pid] of [...this.members].entries()) {
      const stat = statOf(`/proc/${pid}`);
      if (!stat) continue;
      sample.isAsleep &&= !stat.isBusy && (stat.threads === 1 || !hasBusyThread(pid));
      // A monitor at the root has the times of earlier programs.
      if (rank > 0 || this.launchers === 0) sample.cpuSeconds += stat.ticks / TICKS_A_SECOND;
      if (rank < this.launchers) continue;
      if (rank === this.launchers) sample.memoryMiB += this.storedMiB(pid);
      sample.threads += stat.threads;
      sample.memoryMiB +=
        Number(/VmRSS:\s*(\d+)/.exec(read(`/proc/${pid}/status`))?.[1] ?? 0) / 1024;
    }
    return sample;
  }

  /** Synchronous, so that it can still run while Node is exiting. */
  end(): void {
    const { root } = this;
    if (root?.pid === undefined) return;
    if (IS_WINDOWS) return endOnWindows(root);
    if (IS_LINUX) this.update();
    kill(-root.pid);
    if (IS_LINUX) this.update();
    for (const pid of IS_LINUX ? this.members : []) if (pid !== root.pid) [-pid, pid].forEach(kill);
  }

  private storedMiB(pid: number): number {
    return this.foldersInMemory.reduce((sum, folder) => {
      const disk = unlessGone(() => statfsSync(`/proc/${pid}/root${folder}`));
      return sum + (disk ? ((disk.blocks - disk.bfree) * disk.bsize) / MIB : 0);
    }, 0);
  }

  private update(): void {
    const alive = new Set(listed('/proc'));
    for (const pid of this.members) if (!alive.has(pid)) this.members.delete(pid);
    for (const pid of alive) {
      if (!this.strangers.has(pid) && !this.members.has(pid) && this.belongs(pid)) {
        this.members.add(pid);
      }
    }
    this.strangers = new Set([...alive].filter((pid) => !this.members.has(pid)));
  }

  private belongs(pid: number): boolean {
    const stat = statOf(`/proc/${pid}`);
    if (!stat) return false;
    if (this.members.has(stat.parent) || stat.session === this.root?.pid) return true;
    const cwd = `${unlessGone(() => readlinkSync(`/proc/${pid}/cwd`))}/`;
    return this.folders.some((folder) => cwd.startsWith(`${folder}/`));
  }
}

/** Windows finds children through their parent, whose id is reused once it ends. */
function endOnWindows(root: ChildProcess): void {
  if (root.exitCode !== null || root.signalCode !== null) return;
  const taskkill = path.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
  const options = { windowsHide: true, stdio: 'ignore', timeout: TASKKILL_MS } as const;
  spawnSync(taskkill, ['/pid', String(root.pid), '/t', '/f'], options);
  // A managed machine may forbid taskkill. The program itself can always be ended.
  root.kill();
}

interface Stat {
  readonly isBusy: boolean;
  readonly parent: number;
  readonly session: number;
  /** Its own CPU time, and that of the children that it has waited for. */
  readonly ticks: number;
  readonly threads: number;
}

/** The numbers are those of proc_pid_stat(5). The second field is a name, which may hold anything. */
function statOf(folder: string): Stat | undefined {
  const text = read(`${folder}/stat`);
  if (text === '') return undefined;
  const [state, ...rest] = text.slice(text.lastIndexOf(')') + 2).split(' ');
  const field = (number: number): number => Number(rest[number - 4]);
  return {
    isBusy: state === 'R' || state === 'D',
    parent: field(4),
    session: field(6),
    ticks: field(14) + field(15) + field(16) + field(17),
    threads: field(20),
  };
}

function hasBusyThread(pid: number): boolean {
  return listed(`/proc/${pid}/task`).some((id) => statOf(`/proc/${pid}/task/${id}`)?.isBusy);
}

function listed(folder: string): number[] {
  return (unlessGone(() => readdirSync(folder)) ?? []).map(Number).filter(Number.isInteger);
}

function read(file: string): string {
  return unlessGone(() => readFileSync(file, 'utf8')) ?? '';
}

function kill(pid: number): void {
  unlessGone(() => process.kill(pid, 'SIGKILL'));
}

/** A process may end at any moment, or be another user's. */
function unlessGone<Result>(ask: () => Result): Result | undefined {
  try {
    return ask();
  } catch {
    return undefined;
  }
}
