import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import type { BrowserContextOptions } from 'playwright-core';
import { projectRoot } from '../paths';
import { launchChromium } from './chromium';
import type { Editor, EditorWindow, WindowOptions } from './editor';
import type { Profile } from './profile';
import { startServerProcess, type ServerProcess } from './server-process';

const entryScript = 'share/code-server/out/node/entry.js';

const serverFlags = [
  '--bind-addr=127.0.0.1:0',
  '--disable-telemetry',
  '--disable-update-check',
  '--disable-getting-started-override',
  '--disable-proxy',
  '--ignore-last-opened',
];

interface ServeOptions {
  readonly trusted: boolean;
  readonly password?: string;
  readonly env?: NodeJS.ProcessEnv;
}

/** VS Code's workbench and extension host, served to a browser by conda-forge's code-server. */
export class CodeServer implements Editor {
  readonly description: string;

  static isAt(prefix: string): boolean {
    return fs.existsSync(path.join(prefix, entryScript));
  }

  constructor(private readonly prefix: string) {
    const manifest = path.join(prefix, 'share/code-server/lib/vscode/package.json');
    const { version } = JSON.parse(fs.readFileSync(manifest, 'utf8'));
    this.description = `VS Code ${version}, as code-server in ${prefix}`;
  }

  async installExtension(profile: Profile, vsix: string): Promise<void> {
    const { node, args, env } = this.command(profile);
    await promisify(execFile)(node, [...args, '--install-extension', vsix], { env });
  }

  serve(profile: Profile, options: ServeOptions): Promise<ServerProcess> {
    const { node, args, env } = this.command(profile);
    args.push(...serverFlags, options.password ? '--auth=password' : '--auth=none');
    if (options.trusted) args.push('--disable-workspace-trust');
    return startServerProcess(node, args, { ...env, ...options.env, PASSWORD: options.password });
  }

  async openWindow(profile: Profile, options: WindowOptions): Promise<EditorWindow> {
    const { trusted, ...display } = options;
    const server = await this.serve(profile, { trusted });
    const window = await blankWindow(server, display);
    try {
      await window.page.goto(workbenchUrl(server, { folder: profile.workspace }));
      return window;
    } catch (error) {
      await window.close();
      throw error;
    }
  }

  async runHostTests(profile: Profile, entry: string, env: NodeJS.ProcessEnv): Promise<void> {
    const server = await this.serve(profile, { trusted: true, env });
    const { page, close } = await blankWindow(server);
    const remote = (file: string) => `vscode-remote://${server.url.host}${encodeURI(file)}`;
    const payload = JSON.stringify([
      ['extensionDevelopmentPath', remote(projectRoot)],
      ['extensionTestsPath', remote(entry)],
      ['skipWelcome', 'true'],
    ]);
    try {
      // The workbench reports to whoever automates it through these two globals.
      const exitCode = await new Promise<number>((resolve, reject) => {
        page.on('crash', () => reject(new Error('The browser crashed.')));
        Promise.all([
          page.exposeFunction('codeAutomationExit', resolve),
          page.exposeFunction('codeAutomationLog', printUnlessChatter),
        ])
          .then(() => page.goto(workbenchUrl(server, { folder: profile.workspace, payload })))
          .catch(reject);
      });
      if (exitCode !== 0) throw new Error(`The extension host ended with exit code ${exitCode}.`);
    } finally {
      await close();
    }
  }

  /** Bypasses bin/code-server, which breaks on spaces in paths and takes the wrong Node. */
  private command(profile: Profile) {
    const config = path.join(profile.folder, 'config.yaml');
    return {
      node: path.join(this.prefix, 'bin/node'),
      args: [path.join(this.prefix, entryScript), `--config=${config}`, ...profile.flags],
      env: {
        ...process.env,
        EXTENSIONS_GALLERY: '{}',
        XDG_CONFIG_HOME: profile.folder,
        XDG_DATA_HOME: profile.folder,
        // In VS Code's terminal, this would send the command to that VS Code instead.
        VSCODE_IPC_HOOK_CLI: undefined,
      },
    };
  }
}

export function workbenchUrl(server: ServerProcess, query: Record<string, string>): string {
  const parameters = Object.entries(query).map(
    ([key, text]) => `${key}=${encodeURIComponent(text)}`,
  );
  return `${server.url}?${parameters.join('&')}`;
}

/** Opens an empty browser window that takes `server` with it when it closes. */
async function blankWindow(
  server: ServerProcess,
  display: BrowserContextOptions = {},
): Promise<EditorWindow> {
  try {
    const browser = await launchChromium();
    const permissions = ['clipboard-read', 'clipboard-write'];
    const page = await browser.newPage({ ...display, permissions });
    return { page, close: () => browser.close().finally(server.stop) };
  } catch (error) {
    await server.stop();
    throw error;
  }
}

/** The workbench's log carries mocha's report, between lines about its own start-up. */
function printUnlessChatter(_level: string, args: unknown[]): void {
  const chatter = /^(Resolv\w+ connection token|Creating a socket|Ignoring fetching|Updating)/;
  if (!chatter.test(String(args[0]))) console.log(...args);
}
