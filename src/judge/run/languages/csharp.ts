import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../../../base/user-error';
import type { Warning } from '../../results';
import type { Compilation } from '../execution';
import type { SourceFile } from './source';
import type { Build, BuildFolder, Tool, Toolchain } from './toolchain';

const FILE_NAME = 'submitted.cs';
/** The newest C# that Mono's compiler knows. */
const MONO_VERSION = '7.2';

const INSTALL = {
  linux: 'Mono (on Debian or Ubuntu: sudo apt install mono-mcs), or the .NET SDK',
  darwin: 'Mono (brew install mono), or the .NET SDK',
  win32: 'the .NET SDK, or Mono with its bin folder on PATH',
};

/** Mono comes first, as the automarker uses it. */
const COMPILER: Tool = {
  title: 'C# compiler (mcs or dotnet)',
  probes: () => [
    ['mcs', '--version'],
    ['dotnet', '--list-sdks'],
  ],
  install: INSTALL,
};
const MONO: Tool = {
  title: 'C# runtime (mono)',
  probes: () => [['mono', '--version']],
  install: INSTALL,
};

const DOTNET_ENVIRONMENT = {
  DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
  DOTNET_EnableDiagnostics: '0',
  // .NET's write-xor-execute protection maps a file larger than the sandbox allows.
  DOTNET_EnableWriteXorExecute: '0',
};

export const csharp: Toolchain = async (build, source) => ({
  ...(await buildWith([], build, source)),
  checked: (other) => buildWith(['-checked+'], other, source),
});

type Builder = (extra: string[], build: BuildFolder, source: SourceFile) => Promise<Build>;

const buildWith: Builder = async (extra, build, source) => {
  build.write(FILE_NAME, source.text);
  const { name } = await build.find(COMPILER);
  return (name === 'mcs' ? mono : dotnet)([...extra, ...build.sources(['cs'])], build, source);
};

const mono: Builder = async (extra, build, source) => {
  const compiler = await build.find(COMPILER);
  const runtime = await build.find(MONO);
  const needs = [...compiler.needs, ...runtime.needs];
  const options = ['-optimize+', '-debug', '-r:System.Numerics'];
  const compilation = await build.compile(
    [compiler.path, ...options, '-out:program.exe', FILE_NAME, ...extra],
    { needs },
  );
  const executable = `${source.stem}.exe`;
  return {
    fileName: FILE_NAME,
    compilation,
    warnings: [],
    run: () => [runtime.path, '--debug', 'program.exe'],
    needs,
    byHand: [
      ['mcs', ...options, `-out:${executable}`, source.file],
      ['mono', '--debug', executable],
    ],
  };
};

/** Calls the SDK's compiler itself: `dotnet build` wants a project and the network, and takes far longer. */
const dotnet: Builder = async (extra, build, source) => {
  const tool = await build.find(COMPILER);
  const { home, compiler, references, version } = newestSdk(tool.stdout);
  const access = { needs: [...tool.needs, home], environment: DOTNET_ENVIRONMENT };
  const framework = { name: 'Microsoft.NETCore.App', version: `${version}.0` };
  const runtimeOptions = { framework, rollForward: 'Major' };
  build.write('program.runtimeconfig.json', JSON.stringify({ runtimeOptions }));
  // They are too many for a command line on Windows.
  build.write('references.rsp', references.map((file) => `-r:"${file}"\n`).join(''));
  const options = [
    '-nologo',
    '-optimize+',
    '-debug:embedded',
    '-preferreduilang:en',
    '@references.rsp',
  ];
  const compileAs = (language: string): Promise<Compilation> =>
    build.compile(
      [
        tool.path,
        compiler,
        ...options,
        `-langversion:${language}`,
        '-out:program.dll',
        FILE_NAME,
        ...extra,
      ],
      access,
    );

  const asMono = await compileAs(MONO_VERSION);
  const compilation = asMono.hasFailed ? await compileAs('latest') : asMono;
  const newer: Warning = {
    id: 'language-version',
    message: `${source.name} needs a newer C# than ${MONO_VERSION}, so Mono, which the automarker uses, will not build it.`,
  };
  return {
    ...access,
    fileName: FILE_NAME,
    compilation,
    warnings: asMono.hasFailed && !compilation.hasFailed ? [newer] : [],
    run: () => [tool.path, 'program.dll'],
    byHand: [],
  };
};

/** From the lines of `dotnet --list-sdks`, such as "8.0.404 [/usr/lib/dotnet/sdk]". */
function newestSdk(list: string): {
  home: string;
  compiler: string;
  references: string[];
  version: string;
} {
  const [, sdk = '', version = '', folder = ''] =
    /((\d+\.\d+)\S*) \[(.*)\]\s*$/.exec(list.split('\n').at(-1) ?? '') ?? [];
  const home = path.dirname(folder);
  const packs = path.join(home, 'packs', 'Microsoft.NETCore.App.Ref');
  const pack =
    existsSync(packs) && readdirSync(packs).findLast((name) => name.startsWith(`${version}.`));
  if (!pack)
    throw new UserError(
      `The .NET SDK in ${home} has no reference pack. Install it again, or install Mono.`,
    );
  const libraries = path.join(packs, pack, 'ref', `net${version}`);
  const references = readdirSync(libraries)
    .filter((name) => name.endsWith('.dll'))
    .map((name) => path.join(libraries, name));
  return {
    home,
    compiler: path.join(folder, sdk, 'Roslyn', 'bincore', 'csc.dll'),
    references,
    version,
  };
}
