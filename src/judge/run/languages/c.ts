// C and C++, with GCC or Clang.
import path from 'node:path';
import { MIB } from '../../limits';
import type { Warning } from '../../results';
import { type Command, type Compilation, IS_WINDOWS } from '../execution';
import { encodingWarnings, type SourceFile } from './source';
import {
  type CommandNeeds,
  foreignFile,
  pythonRecorder,
  forkServer,
  type Build,
  type BuildFolder,
  EXECUTABLE,
  type FoundTool,
  type Tool,
  type Toolchain,
} from './toolchain';
import { HEADERS } from './files';
import { cDebugSource, mainLineOf } from './debug-builds';

/** The endings of the files that are compiled and linked together. */
const UNITS = ['c', 'cpp', 'cc', 'cxx'];
/** Being one folder down, it is also where "../a.h" finds a file from above the source's folder. */
const STAND_IN = 'fallback';
/** GCC reads a header's precompiled form, if one lies beside it. */
const HEADER = 'precompiled.h';

interface Dialect {
  readonly standard: string;
  readonly options: readonly string[];
}

/** What Debian's g++ takes a file for. */
const CPP17: Dialect = { standard: 'C++17', options: ['-std=gnu++17', '-idirafter', STAND_IN] };
/** Under the name that older compilers know too. */
const CPP20: Dialect = { standard: 'C++20', options: ['-std=gnu++2a', '-idirafter', STAND_IN] };
const WITH_STAND_IN: Dialect = { standard: 'C++17', options: ['-std=gnu++17', '-I', STAND_IN] };
/** MinGW 8's own `<bits/stdc++.h>` includes this header, which it cannot compile. */
const BROKEN_HEADER = /bits[/\\]fs_path\.h:\d+:\d+: error/;

const C17: Dialect = { standard: 'C17', options: ['-std=gnu17', '-idirafter', STAND_IN] };

/** Those that point at a bug, without those that every contest program has. */
const WARNINGS = [
  '-Wall',
  '-Wno-sign-compare',
  '-Wno-unused',
  '-Wno-unused-result',
  '-Wno-char-subscripts',
];
const DEBUG = ['-g', '-O0'];
/** Fills each variable with a pattern until it is set. GCC knows it from version 12. */
const MARK_UNSET = '-ftrivial-auto-var-init=pattern';
const SANITIZERS = [
  ...['-g1', '-fsanitize=address,undefined', '-fno-sanitize-recover=undefined'],
  ...['-D_GLIBCXX_ASSERTIONS', '-Wlarger-than=500000'],
];
const SANITIZER_OPTIONS = {
  ASAN_OPTIONS:
    'detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0:malloc_context_size=0:' +
    'alloc_dealloc_mismatch=0:stack_trace_format="#%n %s:%l"',
  UBSAN_OPTIONS: 'print_stacktrace=1',
};

/** Windows and macOS fix a program's stack when it is linked, and this is the most that both take. */
const LINKED_STACK_BYTES = 512 * MIB;

interface Language {
  readonly compiler: Tool;
  readonly fileName: string;
  /** The first is the automarker's. The second is tried if that fails. */
  readonly dialects: readonly Dialect[];
  readonly libraries: readonly string[];
}

function compilerOf(language: string, gcc: string, clang: string): Tool {
  return {
    title: `${language} compiler (${gcc} or ${clang})`,
    probes: () => [gcc, clang].map((name) => [name, '--version']),
    install: {
      linux: `${gcc} (on Debian or Ubuntu: sudo apt install ${gcc})`,
      darwin: "Apple's command line tools (xcode-select --install)",
      win32: `${gcc} from MSYS2, and add its bin folder to PATH`,
    },
  };
}

/** Each must be able to run Python. */
const DEBUGGER: Tool = {
  title: 'debugger (gdb or lldb)',
  probes() {
    const both = [
      ['gdb', '-nx', '-batch', '-ex', 'python print(1)'],
      ['lldb', '-x', '-b', '-o', 'script print(1)'],
    ];
    return process.platform === 'darwin' ? both.toReversed() : both;
  },
  install: {
    linux: 'gdb (on Debian or Ubuntu: sudo apt install gdb)',
    darwin: "Apple's command line tools (xcode-select --install)",
    win32: 'gdb from MSYS2 (pacman -S mingw-w64-ucrt-x86_64-gdb), and add its bin folder to PATH',
  },
};

export const c = toolchainOf({
  compiler: compilerOf('C', 'gcc', 'clang'),
  fileName: 'submitted.c',
  dialects: [C17],
  libraries: ['-lm'],
});

export const cpp = toolchainOf({
  compiler: compilerOf('C++', 'g++', 'clang++'),
  fileName: 'submitted.cpp',
  dialects: [CPP17, CPP20],
  libraries: [],
});

function toolchainOf(language: Language): Toolchain {
  return async (build, source) => {
    const compiler = await build.find(language.compiler);
    const options = source.isInstrumented ? quickOptions(compiler) : ['-O2', ...WARNINGS];
    const best = await inBestDialect(language, source, (dialect) =>
      compile(build, source, language, compiler, [...options, ...dialect.options]),
    );
    const { dialect } = best;
    const compileIn = (
      folder: BuildFolder,
      text: string,
      own: readonly string[],
    ): Promise<Compilation> =>
      compile(folder, { ...source, text }, language, compiler, [...own, ...dialect.options]);
    const sanitized: Toolchain = async (other) => ({
      ...buildOf(other, language, compiler, await compileIn(other, source.text, SANITIZERS)),
      environment: SANITIZER_OPTIONS,
    });
    return {
      ...buildOf(build, language, compiler, best),
      standard: dialect.standard,
      warnings: [
        ...encodingWarnings(source, compiler.name, ['wide']),
        ...(dialect === CPP20 && !best.hasFailed ? [newerStandard(source)] : []),
      ],
      byHand: commandsByHand(build, source, [compiler.name, '-O2', dialect.options[0]], language),
      async forDebugger(other) {
        if ((await compileIn(other, cDebugSource(source), DEBUG)).hasFailed) return undefined;
        return {
          language: 'C or C++',
          program: path.join(other.folder, EXECUTABLE),
          stopLine: mainLineOf(source),
        };
      },
      async recorder(other, laidOut) {
        // Streams with buffers of their own would hide what each line reads and prints.
        const text = laidOut.replace(/(sync_with_stdio\s*\()\s*(false|0)/g, '$1true');
        const whole = `${text}\n#line 1 "recorded.c"\n${foreignFile('recorded.c')}`;
        const compiling = compileIn(other, whole, [...DEBUG, MARK_UNSET]).then((marked) =>
          marked.hasFailed ? compileIn(other, whole, DEBUG) : marked,
        );
        const [found] = await Promise.all([other.find(DEBUGGER), compiling]);
        return recorderIn(other, found, language.fileName);
      },
      server: () => forkServer(build, compiler),
      grammar: 'c',
      sanitized,
      checked: sanitized,
    };
  };
}

function commandsByHand(
  build: BuildFolder,
  { file, stem }: SourceFile,
  compiler: readonly string[],
  { libraries }: Language,
): string[][] {
  const executable = IS_WINDOWS ? `.\\${stem}.exe` : `./${stem}`;
  const files = [file, ...build.sources(UNITS).map((name) => path.join(file, '..', name))];
  return [[...compiler, '-DONLINE_JUDGE', '-o', executable, ...files, ...libraries], [executable]];
}

/** As the automarker would compile it or, if that fails, under a newer standard. */
async function inBestDialect(
  { dialects }: Language,
  source: SourceFile,
  compileAs: (dialect: Dialect) => Promise<Compilation>,
): Promise<Compilation & { dialect: Dialect }> {
  const attempt = async (dialect: Dialect): Promise<Compilation & { dialect: Dialect }> => ({
    ...(await compileAs(dialect)),
    dialect,
  });
  const [usual, fallback] = dialects;
  const first = await attempt(
    dialects.find(({ standard }) => standard === source.standard) ?? usual,
  );
  if (BROKEN_HEADER.test(first.output)) return attempt(WITH_STAND_IN);
  if (!fallback || errorsIn(first) === 0 || source.standard) return first;
  const newer = await attempt(fallback);
  // A C++20 program with one mistake should be told of that mistake alone.
  return !newer.hasFailed || (errorsIn(newer) > 0 && errorsIn(newer) < errorsIn(first))
    ? newer
    : first;
}

function recorderIn(
  build: BuildFolder,
  { name, path: tool, needs }: FoundTool,
  fileName: string,
): CommandNeeds & { command: Command } {
  const { script, environment } = pythonRecorder(build, name, fileName);
  const options =
    name === 'gdb'
      ? ['-nx', '-batch', '-iex', 'set auto-load safe-path /', '-x', script]
      : ['-x', '-b', '-o', `script exec(open("${script}").read())`];
  const shared = ['gdb', 'gcc'].map((each) => path.join(tool, '../../share', each));
  return {
    command: [tool, ...options, `./${EXECUTABLE}`],
    environment,
    needs: [...needs, ...shared, '/usr/share/gcc', '/usr/share/gdb'],
  };
}

async function compile(
  build: BuildFolder,
  source: SourceFile,
  { fileName, libraries }: Language,
  { name, path: compiler, needs }: FoundTool,
  ownOptions: readonly string[],
): Promise<Compilation> {
  // Judges define this, and programs test it to open a file only at home.
  const options = [...ownOptions, '-DONLINE_JUDGE', '-iquote', HEADERS];
  build.write(fileName, source.text);
  build.write(`${STAND_IN}/bits/stdc++.h`, EVERYTHING_HEADER);
  const others = build.sources(UNITS);
  if (source.isInstrumented) {
    build.write('stepwise-probes.c', foreignFile('probes.c'));
    others.push('stepwise-probes.c');
  }
  // The compiler's messages are read, so they must be in English.
  const environment = { LANGUAGE: 'en' };
  const files = [fileName, ...others, ...libraries];
  const command = [compiler, ...options, ...linkOptions(name), '-o', EXECUTABLE, ...files];
  const includes = name === 'g++' && others.length === 0 && leadingIncludes(source.text);
  const cache =
    includes &&
    (await build.cache(`${options} ${includes}`, (shared) => {
      shared.write(HEADER, includes);
      return shared.compile([compiler, ...options, '-x', 'c++-header', HEADER], { needs });
    }));
  if (cache) {
    const access = { needs: [...needs, cache], environment };
    const quick = await build.compile([...command, '-include', path.join(cache, HEADER)], access);
    // An error is reported as the plain command words it.
    if (!quick.hasFailed) return quick;
  }
  return build.compile(command, { needs, environment });
}

/** The standard headers that a source includes before all else, which is most of a build's time. */
function leadingIncludes(text: string): string {
  const start = /^(?:\s|\/\/[^\n\\]*\n|\/\*[^]*?\*\/)*((?:#include ?<\w[\w/+]*(?:\.h)?>\s*)*)/.exec(
    text,
  );
  return (start?.[1].match(/<.*?>/g) ?? []).map((header) => `#include ${header}\n`).join('');
}

function buildOf(
  { folder }: BuildFolder,
  { fileName }: Language,
  { needs }: FoundTool,
  compilation: Compilation,
): Build {
  const run = (): string[] => [path.join(folder, EXECUTABLE)];
  return {
    fileName,
    compilation,
    run,
    runsInPlace: true,
    needs,
    warnings: [],
    byHand: [],
  };
}

/** On Windows the build is static, as another program's DLLs may be first on PATH. */
function linkOptions(name: string): string[] {
  if (process.platform === 'darwin')
    return [`-Wl,-stack_size,0x${LINKED_STACK_BYTES.toString(16)}`];
  return IS_WINDOWS && name.startsWith('g') ? ['-static', `-Wl,--stack,${LINKED_STACK_BYTES}`] : [];
}

/** Every error is wanted, each on a short line. */
function quickOptions({ stdout }: FoundTool): string[] {
  const brief = stdout.includes('clang')
    ? ['-ferror-limit=0', '-fno-caret-diagnostics']
    : ['-fno-diagnostics-show-caret'];
  return ['-O0', '-w', ...brief];
}

function errorsIn({ output }: Compilation): number {
  return output.match(/:\d+: (?:fatal )?error:/g)?.length ?? 0;
}

function newerStandard({ name }: SourceFile): Warning {
  const message =
    `${name} builds as C++20, but not as C++17, which Debian's g++ uses unless it is told otherwise. ` +
    'Ask whether the automarker takes C++20.';
  return { id: 'language-version', message };
}

const STANDARD_HEADERS = `algorithm any array atomic barrier bit bitset cassert cctype cerrno cfenv cfloat
  charconv chrono cinttypes climits clocale cmath compare complex concepts condition_variable csetjmp
  csignal cstdarg cstddef cstdint cstdio cstdlib cstring ctime cwchar cwctype deque exception format
  forward_list fstream functional future initializer_list iomanip ios iosfwd iostream istream iterator
  latch limits list locale map memory mutex new numbers numeric optional ostream queue random ranges
  ratio regex scoped_allocator semaphore set shared_mutex source_location span sstream stack stdexcept
  streambuf string string_view system_error thread tuple type_traits typeindex typeinfo unordered_map
  unordered_set utility valarray variant vector version`;

/**
 * Stands in for `<bits/stdc++.h>`, which the automarker's g++ has and Apple's compiler has not. It
 * leaves out `<filesystem>`, which MinGW 8 cannot compile.
 */
const EVERYTHING_HEADER = STANDARD_HEADERS.split(/\s+/)
  .map((name) => `#if __has_include(<${name}>)\n#include <${name}>\n#endif\n`)
  .join('');
