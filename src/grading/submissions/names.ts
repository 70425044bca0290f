// What a file's name says: its kind, which copy it is, and its task, as in UNLaptops_hard (1).java.
import path from 'node:path';
import { SOURCE_EXTENSIONS } from '../../judge/run/languages';

/** A name that a student may give a program. */
export interface TaskName {
  readonly name: string;
  /** The id of its problem. Several tasks may share one. */
  readonly problemId: string;
  /** The groups of its problem's tests that it leaves out. */
  readonly skippedGroups?: readonly string[];
}

export interface Mention {
  readonly task: TaskName;
  readonly start: number;
  readonly end: number;
}

/** `foreign` is source code in a language that Stepwise does not run, and `archive` is no zip. */
export type FileKind = 'program' | 'header' | 'zip' | 'archive' | 'foreign' | 'text' | 'other';

const KINDS: [FileKind, RegExp][] = [
  ['program', new RegExp(`^(${SOURCE_EXTENSIONS.join('|')})$`)],
  ['header', /^(h|hh|hpp|hxx|tpp|inl)$/],
  ['zip', /^zip$/],
  ['archive', /^(rar|7z|tar|gz|tgz|bz2|tbz2|xz|txz|zst|zipx|jar)$/],
  ['foreign', /^(c\+\+|ts|go|kt|rb|hs|ml|scala|swift|php|pl|lua|r|jl|m|pas|fs|vb|dart)$/],
  ['text', /^(txt)?$/],
];

const WORD = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|[^\P{L}A-Za-z]+/gu;
const MAX_WORDS_IN_NAME = 8;
/** A student may write laptops_easy for laptopsE. */
const DATA_SET = /(e)asy$|(h)ard$/;
/** Canvas makes peg-1.py of a second peg.py, and a browser makes peg (1).py. */
const COPY_NUMBER = /(?:-(\d+)| ?\((\d+)\))+$/;

export function extensionOf(name: string): string {
  return path.posix.extname(name).slice(1).toLowerCase();
}

/** The name under which a file runs. Notepad makes peg.py.txt of peg.py, and a notebook is Python. */
export function runnableName(name: string): string {
  return name
    .replace(/\.(ipynb|pyw)$/i, '.py')
    .replace(/(\.[a-z+]{1,4})((?:-\d+| ?\(\d+\))?)\.txt$/i, '$2$1');
}

export function kindOf(name: string): FileKind {
  const extension = extensionOf(runnableName(name));
  return KINDS.find(([, pattern]) => pattern.test(extension))?.[0] ?? 'other';
}

export function isSource(name: string): boolean {
  return ['program', 'header'].includes(kindOf(name));
}

export function stemOf(name: string): string {
  return runnableName(name).replace(/(\.tar)?\.[^.]*$/, '');
}

/** A stem as the student wrote it, and which copy it is. */
export function originalOf(stem: string): { stem: string; copy: number } {
  const [suffix = '', canvas, browser] = COPY_NUMBER.exec(stem) ?? [];
  return { stem: stem.slice(0, stem.length - suffix.length), copy: Number(canvas ?? browser ?? 0) };
}

/** The letters and digits of a name, in lower case, by which two spellings of it are compared. */
export function keyOf(name: string): string {
  return name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

export function wordsIn(text: string): string[] {
  return (text.match(WORD) ?? []).map(keyOf);
}

/** From left to right. Where several words make a task's name, the longest such name counts. */
export function mentionsIn(text: string, tasks: readonly TaskName[]): Mention[] {
  const byKey = new Map(tasks.map((task) => [keyOf(task.name), task]));
  const words = [...text.matchAll(WORD)];
  const mentions: Mention[] = [];
  for (const [at, { index: start }] of words.entries()) {
    if (start < (mentions.at(-1)?.end ?? 0)) continue;
    for (const last of words.slice(at, at + MAX_WORDS_IN_NAME).reverse()) {
      const end = last.index + last[0].length;
      const key = keyOf(text.slice(start, end));
      const task = byKey.get(key) ?? byKey.get(key.replace(DATA_SET, '$1$2'));
      if (!task) continue;
      mentions.push({ task, start, end });
      break;
    }
  }
  return mentions;
}
