// A student's source file, and what in it an automarker would refuse.
import { isUtf8 } from 'node:buffer';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { readInput } from '../../../base/node/files';
import { decode } from '../../../base/text/source';
import type { Warning } from '../../results';
import type { Compilation } from '../execution';

const ENCODINGS = {
  marked: 'starts with a byte-order mark',
  wide: 'is saved as UTF-16',
  legacy: 'has bytes that are not UTF-8',
};

/** How a file differs from plain UTF-8. */
type Oddity = keyof typeof ENCODINGS;

export interface SourceFile {
  readonly file: string;
  /** The file's name on the automarker, and the same without its extension. */
  readonly name: string;
  readonly stem: string;
  readonly bytes: Uint8Array;
  readonly text: string;
  readonly oddity?: Oddity;
}

export async function readSource(file: string, name = path.basename(file)): Promise<SourceFile> {
  const bytes = await readInput(file);
  const mark = getBOMEncoding(bytes);
  const marked = mark === 'utf-8' ? 'marked' : 'wide';
  const isPlain = mark === 'utf-16le' || mark === 'utf-16be' || isUtf8(bytes);
  const oddity = isPlain ? (mark ? marked : undefined) : 'legacy';
  return { file, name, stem: path.parse(name).name, bytes, text: decode(bytes), oddity };
}

/** The copy that is compiled is always plain UTF-8, whatever `tool` would have made of the file. */
export function encodingWarnings(
  source: SourceFile,
  tool: string,
  refused: readonly Oddity[],
): Warning[] {
  const { name, oddity, text } = source;
  if (!oddity || !refused.includes(oddity)) return [];
  const message =
    `${name} will not build as it is: it ${ENCODINGS[oddity]}, which ${tool} refuses. ` +
    'Save it as UTF-8 without a byte-order mark.';
  return [
    {
      id: 'encoding',
      message,
      line: oddity === 'legacy' ? lineAt(text, text.indexOf('\ufffd')) : 1,
    },
  ];
}

/** From 1. */
export function lineAt(text: string, offset: number): number {
  return text.slice(0, Math.max(0, offset)).split('\n').length;
}

// The automarker takes one source file. These find the student's other files that a source uses.

const PYTHON_IMPORTS = [
  /(?<=^|[;:])[ \t]*from[ \t]+\.*([\w.]+)[ \t]+import\b/gm,
  /(?<=^|[;:])[ \t]*(?:from[ \t]+\.+[ \t]*)?import[ \t]+([^#;\n]+)/gm,
  /\b(?:__import__|import_module)\(\s*["']([\w.]+)/g,
  /\bopen\(\s*["'](\w+)\.py["']/g,
];
const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"/gm;
const UNDEFINED_REFERENCE = /undefined reference to [`‘'](?:\w+::)*(\w+)/g;
const TYPE = /\b(?:class|interface|enum|struct|record|namespace)\s+([\p{L}_][\p{L}\p{N}_]*)/gu;
const MAX_NEIGHBOURS = 200;
const MAX_NEIGHBOUR_BYTES = 1 << 20;

export function pythonSecondFiles(source: SourceFile): Warning[] {
  const imports = PYTHON_IMPORTS.flatMap((pattern) => [...source.text.matchAll(pattern)]);
  return imports.flatMap(({ 1: list, index }) =>
    list.split(',').flatMap((item) => {
      const [top, ...inner] = item.trim().split(/\s/)[0].split('.');
      const files = [`${top}.py`, `${top}/__init__.py`, `${[top, ...inner].join('/')}.py`];
      const file = files.find((each) => isBeside(source, each));
      return file ? [secondFile(source, file, index)] : [];
    }),
  );
}

export function cppSecondFiles(source: SourceFile, { output }: Compilation): Warning[] {
  const included = [...source.text.matchAll(INCLUDE)]
    .filter(({ 1: name }) => name !== 'bits/stdc++.h' && isBeside(source, name))
    .map(({ 1: name, index }) => secondFile(source, name, index));
  const unlinked = [...output.matchAll(UNDEFINED_REFERENCE)]
    .map(({ 1: name }) => name)
    .filter((name) => name !== 'main');
  if (unlinked.length === 0) return included;
  // A file with a `main` is another program, such as an earlier version of this one.
  const defines = (text: string): string | undefined =>
    /\bmain\s*\(/.test(text) ? undefined : unlinked.find((name) => text.includes(name));
  return [...included, ...neighboursThat(defines, source)];
}

/** Java and C# name no files, so look for the types that the compiler missed. */
export function missingTypeFiles(
  source: SourceFile,
  { hasFailed, output }: Compilation,
): Warning[] {
  if (!hasFailed) return [];
  const own = typesIn(source.text);
  const mentioned = new Set(output.split(/[^\p{L}\p{N}_]+/u));
  const isMissed = (type: string): boolean =>
    mentioned.has(type) && !own.includes(type) && source.text.includes(type);
  return neighboursThat((text) => typesIn(text).find(isMissed), source);
}

/** `provide` gives the name that the source takes from a file of its language, if there is one. */
function neighboursThat(
  provide: (text: string) => string | undefined,
  source: SourceFile,
): Warning[] {
  const folder = path.dirname(source.file);
  return readdirSync(folder)
    .filter((name) => path.extname(name) === path.extname(source.file) && isBeside(source, name))
    .slice(0, MAX_NEIGHBOURS)
    .flatMap((name) => {
      const file = path.join(folder, name);
      const used =
        statSync(file).size <= MAX_NEIGHBOUR_BYTES && provide(decode(readFileSync(file)));
      return used ? [secondFile(source, name, source.text.indexOf(used))] : [];
    });
}

function typesIn(text: string): string[] {
  return [...text.replace(/\/\/.*|\/\*[^]*?\*\//g, '').matchAll(TYPE)].map(({ 1: name }) => name);
}

function isBeside({ file }: SourceFile, name: string): boolean {
  const other = path.resolve(path.dirname(file), name);
  return other !== file && existsSync(other) && statSync(other).isFile();
}

function secondFile({ name, text }: SourceFile, other: string, offset: number): Warning {
  const message =
    `${name} uses ${other}, but only one source file is handed in. ` +
    `Move what it needs from ${other} into ${name}.`;
  return { id: 'second-file', message, line: lineAt(text, offset) };
}
