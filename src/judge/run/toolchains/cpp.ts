import path from 'node:path';
import type { Warning } from '../../warning';
import { IS_WINDOWS } from '../execution';
import { EVERYTHING_HEADER } from './cpp-headers';
import { cppSecondFiles } from './second-file';
import { encodingWarnings, type Source } from './source';
import {
  type Build,
  type Compilation,
  EXECUTABLE,
  type Toolchain,
  type Workshop,
} from './toolchain';
import type { FoundTool, Tool } from './tools';

const FILE_NAME = 'submitted.cpp';
const STAND_IN = 'fallback';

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

/** Those that point at a bug, without those that every contest program has. */
const WARNINGS = [
  '-Wall',
  '-Wno-sign-compare',
  '-Wno-unused',
  '-Wno-unused-result',
  '-Wno-char-subscripts',
];
const SANITIZERS = [
  ...['-g', '-fsanitize=address,undefined', '-fno-sanitize-recover=undefined'],
  ...['-D_GLIBCXX_ASSERTIONS', '-Wlarger-than=500000'],
];
const SANITIZER_OPTIONS = {
  ASAN_OPTIONS:
    'detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0:malloc_context_size=0:' +
    'alloc_dealloc_mismatch=0:stack_trace_format="#%n %s:%l"',
  UBSAN_OPTIONS: 'print_stacktrace=1',
};

const COMPILER: Tool = {
  title: 'C++ compiler (g++ or clang++)',
  probes: () => ['g++', 'clang++'].map((name) => [name, '--version']),
  install: {
    linux: 'g++ (on Debian or Ubuntu: sudo apt install g++)',
    darwin: "Apple's command line tools (xcode-select --install)",
    win32: 'g++ from MSYS2, and add its bin folder to PATH',
  },
};

export const cpp: Toolchain = async (workshop, source) => {
  const compiler = await workshop.find(COMPILER);
  const options = ['-O2', ...WARNINGS, ...linkOptions(compiler)];
  const attempt = async (dialect: Dialect): Promise<Compilation & { dialect: Dialect }> => ({
    ...(await compile(workshop, source, compiler, [...options, ...dialect.options])),
    dialect,
  });

  let best = await attempt(CPP17);
  if (BROKEN_HEADER.test(best.output)) {
    best = await attempt(WITH_STAND_IN);
  } else if (best.hasFailed && errorsIn(best) > 0) {
    const newer = await attempt(CPP20);
    // A C++20 program with a slip should be told of the slip alone.
    if (!newer.hasFailed || (errorsIn(newer) > 0 && errorsIn(newer) < errorsIn(best))) best = newer;
  }

  const { dialect } = best;
  const executable = IS_WINDOWS ? `.\\${source.stem}.exe` : `./${source.stem}`;
  return {
    ...buildOf(workshop, compiler, best),
    standard: dialect.standard,
    warnings: [
      ...encodingWarnings(source, 'g++', ['wide']),
      ...cppSecondFiles(source, best),
      ...(dialect === CPP20 && !best.hasFailed ? [newerStandard(source)] : []),
    ],
    byHand: [
      [compiler.name, '-O2', dialect.options[0], '-o', executable, source.file],
      [executable],
    ],
    sanitized: async (other) => ({
      ...buildOf(
        other,
        compiler,
        await compile(other, source, compiler, [...SANITIZERS, ...dialect.options]),
      ),
      environment: SANITIZER_OPTIONS,
    }),
  };
};

function compile(
  workshop: Workshop,
  source: Source,
  { path: compiler, needs }: FoundTool,
  options: readonly string[],
): Promise<Compilation> {
  workshop.write(FILE_NAME, source.text);
  workshop.write(`${STAND_IN}/bits/stdc++.h`, EVERYTHING_HEADER);
  // Its messages are read, so they must be in English.
  const environment = { LANGUAGE: 'en' };
  return workshop.compile([compiler, ...options, '-o', EXECUTABLE, FILE_NAME], {
    needs,
    environment,
  });
}

function buildOf({ folder }: Workshop, { needs }: FoundTool, compilation: Compilation): Build {
  const run = (): string[] => [path.join(folder, EXECUTABLE)];
  return {
    fileName: FILE_NAME,
    compilation,
    run,
    runsInPlace: true,
    needs,
    warnings: [],
    byHand: [],
  };
}

/** On Windows another program's DLLs may be first on PATH, and the stack is a quarter of Linux's. */
function linkOptions({ name }: FoundTool): string[] {
  return IS_WINDOWS && name === 'g++' ? ['-static', '-Wl,--stack,8388608'] : [];
}

function errorsIn({ output }: Compilation): number {
  return output.match(/:\d+: (?:fatal )?error:/g)?.length ?? 0;
}

function newerStandard({ name }: Source): Warning {
  const message =
    `${name} builds as C++20, but not as C++17, which Debian's g++ uses unless it is told otherwise. ` +
    'Ask whether the automarker takes C++20.';
  return { id: 'language-version', message };
}
