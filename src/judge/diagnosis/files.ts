import { spelledOut } from '../output';
import { type Diagnosis, isRight, type RunFile, type RunResult } from '../results';
import type { Probe, ProbeRunner } from './probe-runner';

const RULE =
  'A program reads standard input and writes standard output. The automarker gives it no files.';
const READS = { id: 'reads-a-file', title: 'Reads a file', rule: RULE };
const MAX_NAMES = 4;

const OPENED =
  /(?:open|File|Reader|Stream|stream\s+\w+|ReadAll\w+|Lines|Path|Paths\.get|Path\.of)\s*\(\s*[@r]?["']([^"'\n]{1,200})["']/g;
const NAMED = /(?<!include\s{0,3})["']((?:\.\/)?[\w-]{1,50}\.[a-z]{2,7})["']/g;
const NOT_FOUND = [
  /FileNotFoundError: .*: '(.+)'/,
  /FileNotFoundException: Could not find file ["'](.+)["']/,
  /DirectoryNotFoundException: Could not find a part of the path ["'](.+)["']/,
  /FileNotFoundException: (.+) \(/,
  /NoSuchFileException: (.+)/,
];
const OPENS_AN_ARGUMENT = /open\((sys\.)?argv\[1\](, *["']r\w?["'])?\)[^]*IndexError/;
const COMMENT_LINES = /^[ \t]*(\/\/|#).*|\/\*[^]*?\*\//gm;
const PATH = /["']([^"'\n]{0,200}[/\\][\w -]{1,50}\.[a-z]{2,7})["']/;
const READS_INPUT =
  /\b(cin|scanf|getchar|stdin|fileinput|System\.in)\b|\binput\s*\(|\bopen\(0|Console\.(Read|In|Open)/;
const REDIRECTS_INPUT = /freopen\s*\(.*stdin|stdin\s*=\s*open|\.[sS]etIn\b|cin\.rdbuf/;
const FOR_WRITING = /ofstream|PrintStream|OutputStream|Writer|WriteAll|["'][wa][bt+]?["']/;
const ANSWER_LINES = /^\d+(,\d)?(\s+\d+(,\d)?)*$/;

/** Whether the program looks for its input in a file, or leaves its output in one. */
export async function findFileUse(
  prober: ProbeRunner,
  { cases, input, run }: Probe,
): Promise<Diagnosis | undefined> {
  const written = answerFileOf(run);
  if (written)
    return writesAFile(
      written,
      `It printed no answers, and left its answers in ${spelledOut(written.name)}.`,
    );

  const missing = NOT_FOUND.map((pattern) => pattern.exec(run.stderr)?.[1]).find(Boolean);
  for (const name of namesWorthTrying(prober.program.source ?? '', missing)) {
    const { run: supplied } = await prober.try(cases, {}, { files: [{ name, text: input }] });
    const given = `With the input in a file named ${spelledOut(name)}`;
    const file = answerFileOf(supplied);
    if (file) {
      return writesAFile(
        file,
        `${given}, it printed no answers and left its answers in ${spelledOut(file.name)}.`,
        name,
      );
    }
    if (isRight(supplied))
      return readsAFile(name, `${given}, it is right. Without that file, it is not.`);
    if (printsNoAnswers(run, name) && ANSWER_LINES.test(supplied.actualOutput.trim())) {
      return readsAFile(name, `${given}, it prints answers. Without that file, it prints none.`);
    }
  }
  if (OPENS_AN_ARGUMENT.test(run.stderr)) {
    const message = 'Your program opens a file that it expects to be named on its command line.';
    return {
      ...READS,
      message,
      evidence: 'It is given no arguments, and stops on the line that opens that file.',
    };
  }
  // The file may lie in some other folder, or the program may have another fault as well.
  if (missing !== undefined && printsNoAnswers(run, missing) && !FOR_WRITING.test(run.stderr))
    return readsAFile(missing, 'It stops before any answer, as it cannot find that file.');
  return findIgnoredInput(prober, input, run);
}

/**
 * Finds a program that reads a file and ignores its input. If that file exists, the program prints
 * answers as if all were well.
 */
async function findIgnoredInput(
  prober: ProbeRunner,
  input: string,
  run: RunResult,
): Promise<Diagnosis | undefined> {
  const code = (prober.program.source ?? '').replace(COMMENT_LINES, '');
  const paths = code
    .split('\n')
    .flatMap((line) => (FOR_WRITING.test(line) ? [] : (PATH.exec(line)?.[1] ?? [])));
  if (paths.length !== 1 || (READS_INPUT.test(code) && !REDIRECTS_INPUT.test(code)))
    return undefined;
  const { trivial } = prober.hypotheses;
  if (trivial === undefined) return undefined;
  const other = await prober.try([trivial]);
  const isSame = other.run.actualOutput === run.actualOutput && other.run.stderr === run.stderr;
  if (other.input === input || !isSame) return undefined;
  return readsAFile(
    paths[0].replaceAll('\\\\', '\\'),
    'It does just the same on two different inputs, and its source names that file.',
  );
}

function namesWorthTrying(source: string, missing: string | undefined): string[] {
  const inSource = [OPENED, NAMED].flatMap((pattern) =>
    Array.from(source.matchAll(pattern), ([, name]) => name),
  );
  const names = [...(missing === undefined ? [] : [missing]), ...inSource].map(baseName);
  return [...new Set(names.filter((name) => /^\w[\w .-]*$/.test(name)))].slice(0, MAX_NAMES);
}

function baseName(path: string): string {
  return path.replace(/^.*[/\\]/, '');
}

function answerFileOf(run: RunResult): RunFile | undefined {
  return run.filesMade?.find(
    ({ name, text }) =>
      (ANSWER_LINES.test(text.trim()) ||
        (text.trim() !== '' && text.trim() === run.expectedOutput)) &&
      printsNoAnswers(run, name),
  );
}

/** A line with no digit, such as "Done", or one that names the file, is no answer. */
function printsNoAnswers({ actualOutput }: RunResult, file: string): boolean {
  return actualOutput.split('\n').every((line) => !/\d/.test(line) || line.includes(file));
}

function readsAFile(name: string, evidence: string): Diagnosis {
  const message = `Your program reads the file ${spelledOut(name)} instead of standard input.`;
  return { ...READS, message, evidence };
}

function writesAFile({ name }: RunFile, evidence: string, read?: string): Diagnosis {
  const also =
    read === undefined ? '' : `, and reads ${spelledOut(read)} instead of standard input`;
  const message = `Your program writes the file ${spelledOut(name)} instead of standard output${also}.`;
  return { id: 'writes-a-file', title: 'Writes a file', message, evidence, rule: RULE };
}
