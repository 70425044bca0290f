// Finds the other files of a program: those that it names, and those that declare what it lacks.
import { readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { decode } from '../../../base/text/source';
import type { SourceFile } from './source';

export interface FileRules {
  /** The paths that a text may mean by its imports or includes. */
  named(text: string): string[];
  /** What a text declares for other files, in a language that finds those without naming them. */
  declared?(text: string): string[];
  /** How many levels above the main file's folder the program starts. `folder` is that folder's path. */
  levelsAbove?(text: string, folder: readonly string[]): number;
}

export interface OtherFile {
  readonly file: string;
  /** Its path from the main file's folder or, if it is outside that, from the program's root. */
  readonly name: string;
  /** Another file imports or includes it, so a compiler need not be given it. */
  readonly isNamed: boolean;
}

/** A C compiler is told of this folder, as a makefile would. */
export const HEADERS = 'include';
const MAX_FILES = 200;
const MAX_BYTES = 1 << 20;

const matchesOf = (pattern: RegExp, text: string): string[] =>
  Array.from(text.matchAll(pattern), (match) => match[1]);
export const withoutComments = (text: string): string => text.replace(/\/\/.*|\/\*[^]*?\*\//g, '');

export const PYTHON_FILES: FileRules = {
  named(text) {
    const imports = text.matchAll(
      /(?<=^|[;:])[ \t]*(?:from[ \t]+\.*([\w.]*)[ \t]+)?import[ \t]+(\([^)]*|[^#;\n]+)/gm,
    );
    const modules = [
      ...[...imports].flatMap(([, from = '', list]) =>
        list.split(',').map((item) => `${from}.${/[\w.]+/.exec(item)}`),
      ),
      ...matchesOf(/\b(?:__import__|import_module)\(\s*["']([\w.]+)/g, text),
    ];
    return modules.flatMap((module) =>
      module
        .split('.')
        .filter(Boolean)
        .map((_, at, parts) => parts.slice(0, at + 1).join('/'))
        .flatMap((stem) => [`${stem}.py`, `${stem}/__init__.py`]),
    );
  },
};

export const C_FILES: FileRules = {
  named: (text) =>
    matchesOf(/^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"/gm, text).flatMap((name) => [
      name,
      name.replace(/^\.\.\//, ''),
      `${HEADERS}/${name}`,
    ]),
  levelsAbove: (_, folder) => Number(folder.at(-1) === 'src'),
  // Functions, and variables outside them. A file with `main` clashes with the program on that name.
  declared: (text) => [
    ...matchesOf(/([\w:~]+)\s*\([^;{}()]*\)[\w\s]*[{:]/g, withoutComments(text)).filter(
      (name) => !/^(if|for|while|switch|catch)$/.test(name),
    ),
    ...matchesOf(/^(?!extern|using|typedef|static)\w[\w *]+?(\w+)\s*[=;[]/gm, text),
  ],
};

export const JAVA_FILES: FileRules = {
  named: (text) =>
    matchesOf(/\bimport\s+([\w.]+)\s*;/g, text).map((name) => `${name.replaceAll('.', '/')}.java`),
  levelsAbove(text, folder) {
    const parts = /\bpackage\s+([a-z][\w.]*)\s*;/.exec(text)?.[1].split('.') ?? [];
    return folder.slice(-parts.length).join() === parts.join() ? parts.length : 0;
  },
  declared: (text) =>
    matchesOf(
      /\b(?:class|interface|enum|struct|record|namespace)\s+([\p{L}_][\p{L}\p{N}_]*)/gu,
      withoutComments(text),
    ),
};

export const JS_FILES: FileRules = {
  named: (text) =>
    matchesOf(/["'](\.\.?\/[^"'\n]+)["']/g, text)
      .flatMap((name) => [name, `${name}.js`])
      .filter((name) => /\.[cm]?js(on)?$/.test(name)),
};

export const RUST_FILES: FileRules = {
  named: (text) =>
    matchesOf(/\bmod\s+(\w+)\s*;/g, text).flatMap((name) => [`${name}.rs`, `${name}/mod.rs`]),
};

/**
 * The `given` files, which go beside the source; those `declaring` what it lacks; and all that these
 * name. Nothing outside the program's root is found.
 */
export function filesNamedBy(
  source: Pick<SourceFile, 'file'>,
  { given, declaring }: Record<'given' | 'declaring', readonly string[]>,
  rules: FileRules | undefined,
): OtherFile[] {
  const folder = path.dirname(source.file);
  const files = new Set([source.file, ...given, ...declaring]);
  const named = new Set<string>();
  const root = rootOf(source.file, rules);
  for (const file of files) {
    for (const name of rules && files.size < MAX_FILES ? rules.named(textOf(file)) : []) {
      const found = (given.includes(file) ? [folder] : [path.dirname(file), folder, root])
        .map((each) => path.resolve(each, name))
        .find((each) => isFileIn(root, each));
      if (found) files.add(found);
      named.add(found ?? name);
    }
  }
  return [...files]
    .filter((file) => file !== source.file || given.includes(file))
    .map((file) => {
      const relative = path.relative(isFileIn(folder, file) ? folder : root, file);
      const name = given.includes(file) ? path.basename(file) : relative;
      return { file, name, isNamed: named.has(file) || named.has(name) };
    });
}

/** The files near a source that declare what its compiler has missed. */
export function filesDeclaring(
  compilerOutput: string,
  source: SourceFile,
  others: readonly OtherFile[],
  rules: FileRules,
): string[] {
  const { declared } = rules;
  if (!declared) return [];
  const used = [source.file, ...others.map(({ file }) => file)];
  const known = new Set(used.flatMap((file) => declared(textOf(file))));
  const complaints = compilerOutput
    .split('\n')
    .filter((line) => /undefined|symbol|referenced from|CS0(103|246)|does not exist/i.test(line));
  const missed = new Set(complaints.join().match(/[\p{L}\p{N}_~]+(::[\w~]+)?/gu));
  const folder = rootOf(source.file, rules);
  const deep = 1 + path.relative(folder, source.file).split(path.sep).length;
  const isNamedForIt = (file: string): number => Number(missed.has(path.parse(file).name));
  return globSync(`**/*${path.extname(source.file)}`, { cwd: folder, deep })
    .slice(0, MAX_FILES)
    .map((name) => path.join(folder, name))
    .filter((file) => !used.includes(file) && isFileIn(folder, file))
    .sort((a, b) => isNamedForIt(b) - isNamedForIt(a))
    .filter((file) => {
      const names = declared(textOf(file));
      // Another program, such as an earlier version of this one, would clash with it.
      const isRival = names.includes('main') || names.includes(source.stem);
      const isWanted = !isRival && names.some((name) => missed.has(name) && !known.has(name));
      if (isWanted) for (const name of names) known.add(name);
      return isWanted;
    });
}

/** The folder that holds all of a program. */
function rootOf(file: string, rules: FileRules | undefined): string {
  const folder = path.dirname(file);
  const levels = rules?.levelsAbove?.(textOf(file), folder.split(path.sep)) ?? 0;
  return path.join(folder, '../'.repeat(levels));
}

function textOf(file: string): string {
  return statSync(file).size > MAX_BYTES ? '' : decode(readFileSync(file));
}

function isFileIn(folder: string, file: string): boolean {
  try {
    return (
      statSync(file).isFile() && realpathSync(file).startsWith(realpathSync(folder) + path.sep)
    );
  } catch {
    return false;
  }
}
