import { realpathSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../../../base/user-error';
import type { Command, Run } from '../execution';
import { locate } from '../launch';
import { installationOf } from '../sandbox';

export interface Tool {
  readonly title: string;
  /** Harmless calls, of which the first to succeed, and to print something, names the tool. */
  probes(): readonly Command[];
  readonly install: { readonly linux: string; readonly darwin: string; readonly win32: string };
}

export interface FoundTool {
  /** As a user would type it. */
  readonly name: string;
  readonly path: string;
  /** What its probe printed, on either stream. */
  readonly stdout: string;
  readonly stderr: string;
  /** Its installation, for a sandbox to show. */
  readonly needs: readonly string[];
}

/** Tools get more than programs do: a first start can be slow, and so can a compiler. */
export const TOOL_LIMITS = { seconds: 120, outputMiB: 4, memoryMiB: 4096 };

/** Being on PATH is not enough: Windows and macOS ship stand-ins that only say what to install. */
export async function findTool(
  { title, probes, install }: Tool,
  run: (command: Command) => Promise<Run>,
): Promise<FoundTool> {
  for (const [name, ...args] of probes()) {
    const located = locate(name);
    const { failure, stdout, stderr } = await run([name, ...args]);
    const printed = Buffer.concat(stdout).toString().trim();
    if (failure || printed + stderr === '') continue;
    const needs = located ? installationOf(located) : [];
    return { name: path.basename(name), path: located ?? name, stdout: printed, stderr, needs };
  }
  const { platform } = process;
  const advice = install[platform === 'darwin' || platform === 'win32' ? platform : 'linux'];
  throw new UserError(`No working ${title} was found on PATH. Install ${advice}.`);
}

/** Where `name` would be if it was installed with `partner`, and last of all the name alone. */
export function besideOrOnPath(partner: string, name: string): string[] {
  const located = locate(partner);
  const places = located ? [realpathSync(located), located] : [];
  return [...places.map((place) => path.join(path.dirname(place), name)), name];
}
