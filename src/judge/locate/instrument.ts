// Writes a copy of a program that says which of its sites run, and holds many small changes at once.
// A site says so on standard error the first time that it runs. A file named `mutants` lists the changes to make.
import { range } from 'es-toolkit';
import { lineAt } from '../../base/text/lines';
import type { Coverage } from '../results';
import type { Program } from '../run/program';
import { type ParsedProgram, parseProgram, type Site } from './sites';

/** A site's whole text, with one change in it. Its number is its place in the list, from 1. */
export interface Alternative {
  readonly site: Site;
  readonly text: string;
}

const HIT = /@@(\d+);/g;
const PRELUDES = {
  c: 'extern char stepwise_on[], stepwise_seen[]; int stepwise_hit(int);\n',
  java: '',
  python: `stepwise_seen = bytearray(1 << 16)
def stepwise_hit(site, write=__import__('os').write): stepwise_seen[site] = 1; write(2, b'@@%d;' % site)
`,
};
const JAVA_PROBES = `
class Stepwise_ {
  static final boolean[] seen = new boolean[%SITES%];
  static final boolean[] on = new boolean[%MUTANTS%];
  static {
    if (new java.io.File("mutants").exists()) try (java.io.BufferedReader file = new java.io.BufferedReader(new java.io.FileReader("mutants"))) {
      for (java.lang.String number : file.readLine().split(" ")) on[java.lang.Integer.parseInt(number)] = true;
    } catch (java.io.IOException error) {}
  }
  static void use(java.lang.Object value) {}
  static boolean hit(int site) {
    if (!seen[site]) java.lang.System.err.print("@@" + site + ";");
    return seen[site] = true;
  }
}
`;

/** A program with probes, and the sites that they stand for. */
export interface ProbedProgram extends ParsedProgram {
  readonly program: Program;
}

/** Undefined where that cannot be done: in another language, or if the copy does not compile. */
export async function withProbes(
  original: Program,
  signal: AbortSignal,
): Promise<ProbedProgram | undefined> {
  const parsed = original.grammar && (await parseProgram(original.source.text, original.grammar));
  if (!parsed || parsed.sites.length === 0) return undefined;
  const program = await original.rebuilt(instrumented(parsed, []).text, signal, {
    isInstrumented: true,
  });
  if (!program.compileError) return { ...parsed, program };
  await program.remove();
  return undefined;
}

/** The numbers of the sites that ran, in the order in which they first did. */
export function sitesRunIn(stderr: string): number[] {
  return Array.from(stderr.matchAll(HIT), (match) => Number(match[1]));
}

export function hasProbe({ kind, declaredAt }: Site, { grammar }: ParsedProgram): boolean {
  if (kind === 'effect') return grammar === 'c';
  return kind !== 'value' || grammar === 'python' || declaredAt !== undefined;
}

/** A line has run if any site on it has. */
export function linesRun(parsed: ParsedProgram, sitesRun: Iterable<Site | undefined>): Coverage {
  const run = new Set(Array.from(sitesRun, (site) => site?.line));
  const lines = [
    ...new Set(parsed.sites.filter((site) => hasProbe(site, parsed)).map(({ line }) => line)),
  ];
  return {
    run: lines.filter((line) => run.has(line)),
    notRun: lines.filter((line) => !run.has(line)),
  };
}

/**
 * Each alternative has lines of its own, so `owners` tells which one a compiler's error is about. The
 * line after a site's last alternative, where their types meet, is all of theirs.
 */
export function instrumented(
  parsed: ParsedProgram,
  alternatives: readonly Alternative[],
): { text: string; owners: Map<number, Alternative[]> } {
  const { text, grammar, sites } = parsed;
  const numbered = new Map<Site, string[]>();
  const isChosen = grammar === 'c' ? 'stepwise_on' : 'Stepwise_.on';
  for (const [at, { site, text: changed }] of alternatives.entries()) {
    const test = `${isChosen}[${at + 1}]`;
    const branch =
      site.kind === 'statement'
        ? `if (${test}) {${changed}\n} else`
        : `${test} ? ${cast(site, parsed)}(${changed}\n) :`;
    numbered.set(site, [...(numbered.get(site) ?? []), `\n/*@${at}*/${branch}/*@*/\n`]);
  }

  let copy = PRELUDES[grammar];
  let end = 0;
  for (const [at, site] of sites.entries()) {
    const probe = probeFor(at, parsed);
    const { declaredAt = end } = site;
    // The second value of one declaration has its probe after that of the first.
    if (site.declaredAt !== undefined) {
      const place = declaredAt >= end ? undefined : copy.lastIndexOf('/*@declared*/');
      if (place === undefined) {
        copy += `${text.slice(end, declaredAt)}${probe}; /*@declared*/`;
        end = declaredAt;
      } else {
        copy = `${copy.slice(0, place)}${probe}; ${copy.slice(place)}`;
      }
    }
    copy +=
      text.slice(end, site.from) + wrapped(site, probe, numbered.get(site)?.join('') ?? '', parsed);
    end = site.to;
  }
  copy +=
    text.slice(end) +
    (grammar === 'java'
      ? JAVA_PROBES.replace('%SITES%', String(sites.length)).replace(
          '%MUTANTS%',
          String(alternatives.length + 1),
        )
      : '');

  return { text: copy, owners: ownersIn(copy, alternatives) };
}

function ownersIn(copy: string, alternatives: readonly Alternative[]): Map<number, Alternative[]> {
  const owners = new Map<number, Alternative[]>();
  let line = 1;
  let end = 0;
  for (const { 0: branch, 1: number, index } of copy.matchAll(/\/\*@(\d+)\*\/[^]*?\/\*@\*\//g)) {
    const owner = alternatives[Number(number)];
    const first = line + lineAt(copy.slice(end, index), Infinity) - 1;
    line = first + lineAt(branch, Infinity) - 1;
    end = index + branch.length;
    for (const own of range(first, line + 1)) owners.set(own, [owner]);
    if (!copy.startsWith('\n\n/*@', end))
      owners.set(
        line + 1,
        alternatives.filter(({ site }) => site === owner.site),
      );
  }
  return owners;
}

function probeFor(site: number, { grammar }: ParsedProgram): string {
  if (grammar === 'java') return `Stepwise_.hit(${site})`;
  const probe = `stepwise_seen[${site}] ${grammar === 'c' ? '||' : 'or'} stepwise_hit(${site})`;
  return grammar === 'c' ? `(void) (${probe})` : `(${probe})`;
}

function wrapped(site: Site, probe: string, branches: string, parsed: ParsedProgram): string {
  const { kind, from, to } = site;
  const own = parsed.text.slice(from, to);
  if (parsed.grammar === 'python')
    return kind === 'statement' ? `${probe}; ${own}` : ` (${probe}, ${own})[1]`;
  if (kind === 'statement') return `{${probe}; ${branches} ${own}}`;
  const chosen = branches ? `(${branches} ${cast(site, parsed)}(${own}\n))` : own;
  // Java wants a statement here, which a call is and a conditional is not.
  if (kind === 'effect' && parsed.grammar === 'java' && branches) return `Stepwise_.use${chosen}`;
  if (!hasProbe(site, parsed) || kind === 'value') return chosen;
  if (parsed.grammar === 'c') return `${probe}, ${chosen}`;
  // With "true" on its left, javac still knows which variables the condition has set.
  return `(${probe} || true) && (${chosen})`;
}

/** The branches of a conditional must have one type. */
function cast({ kind }: Site, { grammar }: ParsedProgram): string {
  if (grammar !== 'c' || kind === 'value') return '';
  return kind === 'effect' ? '(void) ' : '!!';
}
