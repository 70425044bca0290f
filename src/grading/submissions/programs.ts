// Gathers a student's files into programs: a main file, and the files beside or below it that it uses.
import path from 'node:path';
import { memoize } from 'es-toolkit';
import { decode } from '../../base/text/source';
import { type Language, languageOf } from '../../judge/run/languages';
import { extensionOf, originalOf, runnableName, stemOf } from './names';
import type { OwnFile } from './owners';

/** The definition of `main` in a compiled language. */
const MAIN_FUNCTION = /\b(?:int|void|auto|signed|fn|Task)\s+main\s*\(/i;
/** An unindented call, loop or condition, as a script has. */
const STATEMENT = /^(?:(?:for|while|if|try|with)\b|[\w.]+\()/m;

export interface SourceFile {
  /** Its path from the main file's folder. */
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** The program that is marked for a task. */
export interface Answer {
  /** Of its main file, as the student knows it. */
  readonly path: string;
  readonly source: SourceFile;
  readonly helpers: readonly SourceFile[];
  /** When the last of its files was saved. */
  readonly modified: number;
}

/** The programs among the files of one hand-in. */
export class Programs {
  constructor(private readonly files: readonly OwnFile[]) {}

  answerOf(file: OwnFile): Answer {
    const name = runnableName(nameOf(file));
    const extension = extensionOf(name);
    // Java needs the name that the student gave it, before Canvas or a browser added a number.
    const stem = extension === 'java' ? originalOf(stemOf(name)).stem : stemOf(name);
    const isPortable = /^[\p{L}\p{N}_][\p{L}\p{N}_ ().-]{0,59}$/u.test(stem);
    const helpers = [...this.helpersByName(file)];
    return {
      path: pathOf(file),
      source: { name: `${isPortable ? stem : 'program'}.${extension}`, bytes: bytesOf(file) },
      helpers: helpers.map(([name, helper]) => ({ name, bytes: bytesOf(helper) })),
      modified: Math.max(file.modified, ...helpers.map(([, { modified }]) => modified)),
    };
  }

  /** The files that a main file uses, directly or through others. */
  helpersOf(main: OwnFile): OwnFile[] {
    return [...this.helpersByName(main).values()];
  }

  isBlank(file: OwnFile): boolean {
    return this.textOf(file).trim() === '';
  }

  /** Whether running it would do anything, as running a module or a class without `main` would not. */
  canStart(file: OwnFile): boolean {
    const isScript = !rulesOf(file)?.declared;
    return MAIN_FUNCTION.test(this.textOf(file)) || (isScript && STATEMENT.test(this.textOf(file)));
  }

  private readonly textOf = memoize((file: OwnFile) => decode(bytesOf(file)));

  private readonly declaredBy = memoize(
    (file: OwnFile) => rulesOf(file)?.declared?.(this.textOf(file)) ?? [],
  );

  private readonly helpersByName = memoize((main: OwnFile): Map<string, OwnFile> => {
    const rules = rulesOf(main);
    const near = this.filesNear(main);
    const own = new Set(this.declaredBy(main));
    const linkable = [...near]
      .filter(([name]) => name === originalName(name) && languageOf(name)?.files === rules)
      .map(([name, file]) => ({ name, declared: this.declaredBy(file) }))
      // A second `main`, as in an earlier version of the program, would clash with the first.
      .filter(({ declared }) => !declared.includes('main'));
    const used = new Map([[nameOf(main), main]]);
    for (const [name, file] of used) {
      const text = this.textOf(file);
      const words = new Set(wordsIn(text));
      const isNeeded = (symbol: string): boolean =>
        !own.has(symbol) && wordsIn(symbol).every((word) => words.has(word));
      const named = (rules?.named(text) ?? []).flatMap((each) =>
        [path.posix.dirname(name), '.'].map((folder) => path.posix.join(folder, each)),
      );
      const needed = linkable.flatMap((each) => (each.declared.some(isNeeded) ? each.name : []));
      for (const each of [...named, ...needed]) if (near.has(each)) used.set(each, near.get(each)!);
    }
    used.delete(nameOf(main));
    return used;
  });

  /** By their paths from the main file's folder, or else from the program's root. The latest copy of a file also has the original's name. */
  private filesNear(main: OwnFile): Map<string, OwnFile> {
    const folder = main.path.slice(0, -1);
    const levels = rulesOf(main)?.levelsAbove?.(this.textOf(main), folder) ?? 0;
    const root = folder.slice(0, folder.length - levels);
    const copyOf = (file: OwnFile): number => originalOf(stemOf(nameOf(file))).copy;
    const near = new Map<string, OwnFile>();
    for (const file of this.files.toSorted((a, b) => copyOf(a) - copyOf(b))) {
      const start = [folder, root].find((parts) =>
        parts.every((part, at) => file.path[at] === part),
      );
      if (!file.bytes || !start) continue;
      const name = runnableName(file.path.slice(start.length).join('/'));
      if (originalName(name) !== originalName(runnableName(nameOf(main))))
        near.set(name, file).set(originalName(name), file);
    }
    return near;
  }
}

function rulesOf(file: OwnFile): Language['files'] | undefined {
  return languageOf(runnableName(nameOf(file)))?.files;
}

function originalName(name: string): string {
  return `${originalOf(stemOf(name)).stem}.${extensionOf(name)}`;
}

function wordsIn(text: string): string[] {
  return text.match(/[\p{L}\p{N}_]+/gu) ?? [];
}

export function pathOf({ path }: OwnFile): string {
  return path.join('/');
}

export function nameOf({ path }: OwnFile): string {
  return path.at(-1) ?? '';
}

export function bytesOf({ bytes }: OwnFile): Uint8Array {
  return bytes ?? new Uint8Array();
}
