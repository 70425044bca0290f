// Builds for a debugger. Each opens its input as standard input by itself, which no two debuggers would do alike.
import path from 'node:path';
import { lineAt } from '../../../base/text/lines';
import type { SourceFile } from './source';
import type { BuildFolder, DebugBuild } from './toolchain';

export const DEBUG_INPUT = 'input.txt';

export function pythonDebugBuild(
  build: BuildFolder,
  { file, text }: SourceFile,
  runtime: string,
): DebugBuild {
  build.write('source.txt', file);
  build.write(
    'debug.py',
    [
      'import os, runpy, sys',
      `os.dup2(os.open('${DEBUG_INPUT}', os.O_RDONLY), 0)`,
      "source = open('source.txt', encoding='utf-8').read()",
      'sys.path.insert(0, os.path.dirname(source))',
      "runpy.run_path(source, run_name='__main__')",
    ].join('\n'),
  );
  // Imports and definitions are of no interest to step through.
  const code = text.replace(/("""|''')[^]*?\1/g, (quoted) => quoted.replace(/[^\n]/g, ' '));
  return {
    language: 'Python',
    program: path.join(build.folder, 'debug.py'),
    runtime,
    stopLine: lineAt(code, code.search(/^(?!(import|from|def|class)\b)[^\s#@)\]}]/m)),
  };
}

/** The `#line` makes the debugger show the user's own file, though a copy is compiled. */
export function cDebugSource({ file, text }: SourceFile): string {
  const redirect = `\n#line 1 "stepwise-input"\n#include <stdio.h>\n__attribute__((constructor(101))) static void stepwise_input(void) { freopen("${DEBUG_INPUT}", "r", stdin); }\n`;
  return `#line 1 ${JSON.stringify(file)}\n${text}${redirect}`;
}

/** The main class opens the input before its other static fields are set, and no line moves. */
export function javaDebugSource({ text }: SourceFile, mainClass: string): string {
  const name = mainClass.split(/[.$]/).at(-1);
  const redirect =
    `static { try { System.setIn(new java.io.BufferedInputStream(new java.io.FileInputStream("${DEBUG_INPUT}"))); } ` +
    'catch (java.io.IOException error) { throw new Error(error); } }';
  return text.replace(RegExp(`^[^/*\\n]*\\bclass\\s+${name}\\b[^{]*\\{`, 'mu'), `$& ${redirect}`);
}

/** The first statement of `main`. */
export function mainLineOf({ text }: SourceFile): number {
  const main = /\bmain\s*\([^)]*\)[^{;]*\{(\s|\/\/.*)*/.exec(text);
  return lineAt(text, main ? main.index + main[0].length : 0);
}
