// Finds the tests among a plain folder's files. An input and its answer have the same path, but for
// the words that say which is which ("in", "expected") and their endings.
import path from 'node:path';
import { groupBy, maxBy } from 'es-toolkit';
import { UserError } from '../../base/user-error';
import { languageOf } from '../run/languages';

export interface Pair {
  readonly input: string;
  readonly answer?: string;
}

/** `output` is weaker than `answer`, as it may be what some program printed. */
type Role = 'input' | 'answer' | 'output' | 'unknown';

const ROLE_WORD =
  /(?<![a-z])(?:(?<input>inputs?|inp?|stdin|i(?=\.\d+$))|(?<output>outputs?|outp?|stdout|o(?=\.\d+$))|ans(?:wers?)?|exp(?:ected)?(?:outputs?|results?)?|sol(?:utions?)?|ok|res(?:ults?)?|correct|(?<=\.)a$)(?![a-z])/gi;
/** These endings say nothing of a file's role. */
const TEXT_ENDING = /\.(txt|dat|data|csv|tsv)$/i;
const NOT_DATA =
  /\.(md|rst|tex|pdf|docx?|html?|png|jpe?g|gif|svg|zip|gz|json|ya?ml|toml|ini|xml|ctd|desc|hint|log|err|diff|bak|tmp|swp|args|rc|run|cmd|bat|sh|h|hpp|o|obj|exe|class|jar|pyc|ipynb|iml|pdb)$|~$/i;

interface DataFile {
  readonly file: string;
  readonly stem: string;
  readonly role: Role;
  /** What it may have in common with the other file of its test. */
  readonly keys: readonly string[];
  /** The same, without its folders. */
  readonly name: string;
  /** Its role's word and its ending, which all the inputs of a course share, as do all its answers. */
  readonly style: string;
}

/**
 * `files` are paths from the folder. `strays` look like answers, but have no input.
 * `isSame` says whether two files hold the same text.
 */
export function pairTests(
  files: readonly string[],
  isSame: (a: string, b: string) => boolean,
): { pairs: Pair[]; strays: string[] } {
  const data = files.filter((file) => !NOT_DATA.test(file) && !languageOf(file)).map(describe);
  const byKey = new Map<string, DataFile[]>();
  for (const each of data)
    for (const key of new Set(each.keys)) byKey.set(key, [...(byKey.get(key) ?? []), each]);

  const answers = new Map<DataFile, DataFile>();
  const used = new Set<DataFile>();
  // In point_in.in and point_out.in, only the ending says what a file is. Each keeps its own answer.
  const inputStems = new Set(data.filter(({ role }) => role === 'input').map(({ stem }) => stem));
  function pair(role: Role, alike: (input: DataFile) => readonly DataFile[]): void {
    for (const input of data.filter((each) => each.role === role)) {
      const others = [...new Set(alike(input))]
        .filter((other) => other.role !== 'input' && other.role !== role && !used.has(other))
        .filter(({ stem }) => stem === input.stem || !inputStems.has(stem));
      if (used.has(input) || others.length === 0) continue;
      answers.set(input, answerAmong(others, isSame));
      for (const each of [input, ...others]) used.add(each);
    }
  }
  for (const role of ['input', 'unknown'] as const)
    pair(role, ({ keys }) => keys.flatMap((key) => byKey.get(key) ?? []));
  // In tests/1.in and expected/1.out, only the names are alike. That will do where the folder says that it
  // holds answers, as mine/1.out does not, and no other input has that name.
  const byName = groupBy(
    data.filter((each) => !used.has(each) && (each.role === 'input' || isAmongAnswers(each))),
    ({ name }) => `=${name}`,
  );
  pair('input', ({ name }) => {
    const alike = byName[`=${name}`] ?? [];
    return name && alike.filter(({ role }) => role === 'input').length === 1 ? alike : [];
  });

  const inputStyles = new Set([...answers.keys()].map(({ style }) => style));
  const answerStyles = new Set([...answers.values()].map(({ style }) => style));
  const isLoneInput = ({ file, role, style }: DataFile): boolean =>
    (role === 'input' && /\.inp?$|(^|\/)in(puts?)?[\d_/-]/i.test(file)) ||
    (inputStyles.has(style) && /\d/.test(path.basename(file)));
  const lacksAnswer = data.some((each) => !used.has(each) && isLoneInput(each));
  const isStray = ({ file, role, style }: DataFile): boolean =>
    role !== 'input' &&
    ((role !== 'unknown' && lacksAnswer && /\d/.test(file)) ||
      (role === 'answer' && !TEXT_ENDING.test(file) && /\./.test(file)) ||
      (answerStyles.has(style) && !/^(out(put)?|a|my\w*)\.\w+$/i.test(file)));
  return {
    pairs: data
      .filter((each) => answers.has(each) || (!used.has(each) && isLoneInput(each)))
      .map((input) => ({ input: input.file, answer: answers.get(input)?.file })),
    strays: data.filter((each) => !used.has(each) && isStray(each)).map(({ file }) => file),
  };
}

function isAmongAnswers({ file, role }: DataFile): boolean {
  return role !== 'unknown' && path.posix.dirname(file).search(ROLE_WORD) >= 0;
}

function describe(file: string): DataFile {
  const words = [...file.matchAll(ROLE_WORD)];
  const last = words.at(-1);
  const ending = /\.[a-z]\w*$/i.exec(file)?.[0] ?? '';
  const stem = file.slice(0, file.length - ending.length);
  const keyOf = (name: string): string =>
    name
      .replace(ROLE_WORD, '')
      .split(/[/._ -]+/)
      .filter(Boolean)
      .join('/')
      .toLowerCase();
  const endingIsRole = last?.index === stem.length + 1;
  // In expected_output/1.txt, the stronger word counts.
  const isAnswer = words.some(({ groups }) => !groups?.input && !groups?.output);
  let role: Role = 'unknown';
  if (last?.groups?.input) role = 'input';
  else if (last) role = isAnswer && !(endingIsRole && last.groups?.output) ? 'answer' : 'output';
  // In 1.in.cor the ending is what sets it apart from the input.
  if (role === 'input' && /\.inp?$/i.test(stem) && !endingIsRole && !TEXT_ENDING.test(file))
    role = 'unknown';
  return {
    file,
    role,
    stem,
    keys: [keyOf(stem), keyOf(file.replace(TEXT_ENDING, ''))],
    name: keyOf(path.posix.basename(stem)),
    style: `${last?.[0] ?? ''}${ending}`.toLowerCase(),
  };
}

function answerAmong(files: DataFile[], isSame: (a: string, b: string) => boolean): DataFile {
  const strength = ({ role, file }: DataFile): number =>
    role === 'answer'
      ? 2 + Number(/\.ans$/i.test(file))
      : Number(role === 'output' || !TEXT_ENDING.test(file));
  const best = maxBy(files, strength)!;
  const rival = files.find(
    (other) =>
      other !== best && strength(other) === strength(best) && !isSame(other.file, best.file),
  );
  if (rival)
    throw new UserError(
      `${best.file} and ${rival.file} differ, and either could be the test's answer. Remove one, or give the right one the ending .ans.`,
    );
  return best;
}
