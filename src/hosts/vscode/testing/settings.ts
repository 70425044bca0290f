import path from 'node:path';
import * as vscode from 'vscode';
import { UserError } from '../../../base/user-error';
import {
  type CustomCommands,
  DEFAULT_LIMITS,
  HIGHEST_LIMITS,
  type Limits,
} from '../../../judge/options';

/** A hidden command can still be called, so menus and `when` clauses are not enough. */
export function requireTrust(): void {
  if (vscode.workspace.isTrusted) return;
  throw new UserError(
    'Stepwise runs programs only in a trusted workspace. This one is in Restricted Mode.',
  );
}

export function settingsFor(program: vscode.Uri): { limits: Limits; commands: CustomCommands } {
  const settings = vscode.workspace.getConfiguration('stepwise.judge', program);
  // VS Code only underlines a value that breaks the schema; it still hands it over.
  const limit = (name: string, key: keyof Limits): number => {
    const value = Number(settings.get(name));
    return value > 0 ? Math.min(value, HIGHEST_LIMITS[key]) : DEFAULT_LIMITS[key];
  };
  const byExtension = settings.get<Record<string, CustomCommands | undefined> | null>('commands');
  const { compile, run } = byExtension?.[path.extname(program.path).toLowerCase()] ?? {};
  return {
    limits: {
      seconds: limit('timeLimit', 'seconds'),
      outputMiB: limit('outputLimit', 'outputMiB'),
      memoryMiB: limit('memoryLimit', 'memoryMiB'),
    },
    commands: { compile: compile?.toString(), run: run?.toString() },
  };
}
