// Starts the user's own debugger on a program, with an input on its standard input.
import path from 'node:path';
import * as vscode from 'vscode';
import type { DebugTarget } from '../../../judge/run/languages/toolchain';
import { nameOf } from '../languages';
import { offer } from '../notifications';

interface Debugger {
  readonly type: string;
  /** A member of its launch schema, which tells it from another extension that uses the same type. */
  readonly takes?: string;
  configure(target: DebugTarget, source: vscode.Uri): object | Promise<object>;
}

interface ContributedDebugger {
  readonly type: string;
  readonly configurationAttributes?: { readonly launch?: { readonly properties?: object } };
}

const IS_MAC = process.platform === 'darwin';

/** By language: what to install, and the debuggers in order of preference. Each build reads its input by itself. */
const DEBUGGERS: Record<
  DebugTarget['language'],
  { readonly install: [name: string, id: string]; readonly known: readonly Debugger[] }
> = {
  Python: {
    install: ['Python Debugger', 'ms-python.debugpy'],
    known: [
      {
        type: 'debugpy',
        configure: ({ program, runtime }) => ({
          program,
          python: runtime,
          console: 'internalConsole',
          justMyCode: true,
        }),
      },
    ],
  },
  'C or C++': {
    install: IS_MAC ? ['CodeLLDB', 'vadimcn.vscode-lldb'] : ['C/C++', 'ms-vscode.cpptools'],
    known: [
      { type: 'lldb', configure: ({ program }) => ({ program, terminal: 'console' }) },
      {
        type: 'cppdbg',
        configure: ({ program }) => ({
          program,
          MIMode: IS_MAC ? 'lldb' : 'gdb',
          externalConsole: false,
          // Without this, gdb shows the insides of a vector or a string, and not its contents.
          setupCommands: [{ text: '-enable-pretty-printing', ignoreFailures: true }],
        }),
      },
      { type: 'gdb', takes: 'program', configure: ({ program }) => ({ program }) },
    ],
  },
  Java: {
    install: ['Debugger for Java', 'vscjava.vscode-java-debug'],
    known: [
      {
        type: 'java',
        configure: async ({ program, runtime, folder }, source) => ({
          mainClass: program,
          projectName: await javaProjectOf(source),
          javaExec: runtime,
          classPaths: [folder],
          sourcePaths: [path.dirname(source.fsPath)],
          console: 'internalConsole',
          stopOnEntry: false,
        }),
      },
    ],
  },
};

/** The debugger evaluates expressions only within a project, and only Java's language server knows its name. */
async function javaProjectOf(source: vscode.Uri): Promise<string | undefined> {
  const mains = await vscode.commands
    .executeCommand<{ projectName?: string }[] | undefined>(
      'java.execute.workspaceCommand',
      'vscode.java.resolveMainMethod',
      `${source}`,
    )
    // In its lightweight mode, the server has no projects. The program can still be stepped through.
    .then(undefined, () => undefined);
  return mains?.at(0)?.projectName;
}

/** Where the user has set no breakpoint, the program would run to its end unseen. */
function openingStops(target: DebugTarget, source: vscode.Uri): vscode.SourceBreakpoint[] {
  const hasOwn = vscode.debug.breakpoints.some(
    (each) =>
      each.enabled &&
      each instanceof vscode.SourceBreakpoint &&
      `${each.location.uri}` === `${source}`,
  );
  if (hasOwn || target.stopLine === undefined) return [];
  return [
    new vscode.SourceBreakpoint(
      new vscode.Location(source, new vscode.Position(target.stopLine - 1, 0)),
    ),
  ];
}

function isInstalled({ type, takes }: Debugger): boolean {
  return vscode.extensions.all
    .flatMap(({ packageJSON }): ContributedDebugger[] => packageJSON.contributes?.debuggers ?? [])
    .some(
      (each) =>
        each.type === type &&
        (!takes || takes in (each.configurationAttributes?.launch?.properties ?? {})),
    );
}

/** Resolves once the session has started. `onEnd` is called when it ends, or if there is none. */
export async function startDebugger(
  target: DebugTarget,
  source: vscode.Uri,
  onEnd: () => void,
): Promise<void> {
  const { debug } = vscode;
  const { install, known } = DEBUGGERS[target.language];
  const chosen = known.find(isInstalled);
  if (!chosen) {
    onEnd();
    return offer(
      'bad',
      `To debug ${target.language}, install the extension "${install[0]}" (${install[1]}).`,
      {
        'Show it': () =>
          vscode.commands.executeCommand('workbench.extensions.search', `@id:${install[1]}`),
      },
    );
  }

  const stops = openingStops(target, source);
  const end = (): void => {
    listener.dispose();
    debug.removeBreakpoints(stops);
    onEnd();
  };
  const listener = debug.onDidTerminateDebugSession(
    ({ configuration }) => configuration.cwd === target.folder && end(),
  );
  debug.addBreakpoints(stops);
  const name = `Stepwise: ${nameOf(source)}`;
  const configuration = {
    type: chosen.type,
    request: 'launch',
    name,
    cwd: target.folder,
    ...(await chosen.configure(target, source)),
  };
  // The program is saved already, and an untitled input should not ask for a name.
  const options = { suppressSaveBeforeStart: true };
  const starting = debug.startDebugging(
    vscode.workspace.getWorkspaceFolder(source),
    configuration,
    options,
  );
  // A debugger that fails to start says why by itself.
  if (!(await starting.then(Boolean, () => false))) end();
}
