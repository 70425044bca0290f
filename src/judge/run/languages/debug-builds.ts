// Builds for a debugger. Each opens its input as standard input by itself, which no two debuggers would do alike.
import path from 'node:path';
import { lineAt, type SourceFile } from './source';
import type { BuildFolder, DebugBuild } from './toolchain';

export const DEBUG_INPUT = 'input.txt';
const JAVA_LAUNCHER = 'StepwiseDebug';

export function pythonDebugBuild(
  build: BuildFolder,
  { file, text }: SourceFile,
  runtime: string,
): DebugBuild {
  build.write('source.txt', file);
  build.write(
    'debug.py',
    `import os, runpy\nos.dup2(os.open('${DEBUG_INPUT}', os.O_RDONLY), 0)\nrunpy.run_path(open('source.txt', encoding='utf-8').read(), run_name='__main__')\n`,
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

export function javaDebugLauncher(
  build: BuildFolder,
  mainClass: string,
): { file: string; mainClass: string } {
  const file = `${JAVA_LAUNCHER}.java`;
  build.write(
    file,
    `public class ${JAVA_LAUNCHER} { public static void main(String[] args) throws Throwable {
  System.setIn(new java.io.BufferedInputStream(new java.io.FileInputStream("${DEBUG_INPUT}")));
  java.lang.reflect.Method main = Class.forName("${mainClass}").getMethod("main", String[].class);
  main.setAccessible(true);
  try { main.invoke(null, (Object) args); } catch (java.lang.reflect.InvocationTargetException error) { throw error.getCause(); }
} }\n`,
  );
  return { file, mainClass: JAVA_LAUNCHER };
}

/** The first statement of `main`. */
export function mainLineOf({ text }: SourceFile): number {
  const main = /\bmain\s*\([^)]*\)[^{;]*\{(\s|\/\/.*)*/.exec(text);
  return lineAt(text, main ? main.index + main[0].length : 0);
}
