// Small mechanical changes to a right program, for finding out what the suite and the diagnoses miss.

/** Each pattern is replaced at one place at a time. They suit all four languages. */
const OPERATORS: [pattern: RegExp, replacements: string[]][] = [
  [/(?<= )<(?= )/g, ['<=', '>']],
  [/(?<= )<=(?= )/g, ['<']],
  [/(?<= )>(?= )/g, ['>=', '<']],
  [/(?<= )>=(?= )/g, ['>']],
  [/(?<= )==(?= )/g, ['!=']],
  [/(?<= )!=(?= )/g, ['==']],
  [/(?<= )\+(?= )/g, ['-']],
  [/(?<= )-(?= )/g, ['+']],
  [/\+=/g, ['-=', '=']],
  [/-=/g, ['+=', '=']],
  [/\|=/g, ['=']],
  [/&&/g, ['||']],
  [/\|\|/g, ['&&']],
  [/\band\b/g, ['or']],
  [/\bor\b/g, ['and']],
  [/\bnot (?=in)|!(?=\w)/g, ['']],
  [/min\(/g, ['max(']],
  [/Max\(/g, ['Min(']],
  [/\btrue\b/g, ['false']],
  [/\bfalse\b/g, ['true']],
  [/\bTrue\b/g, ['False']],
  [/\bFalse\b/g, ['True']],
  [/\bcontinue\b/g, ['break']],
  // An amount becomes one unit.
  [/(?<=[-+]= )[a-z]\w*(?=;|$)/gm, ['1']],
];

export interface Mutant {
  readonly source: string;
  /** The changed line, before and after. */
  readonly change: string;
}

export function mutantsOf(program: string, source: string): Mutant[] {
  const lines = source.split('\n');
  const isPython = program.endsWith('.py');
  return lines.flatMap((line, at) => {
    if (/^\s*(\/\/|#|"""|import|from|using|package|$)/.test(line)) return [];
    return [...new Set(variantsOf(line, isPython))].map((variant) => ({
      source: lines.with(at, variant).join('\n'),
      change: `line ${at + 1}: ${line.trim()}  ⇒  ${variant.trim()}`,
    }));
  });
}

function* variantsOf(line: string, isPython: boolean): Generator<string> {
  const spliced = ({ index, 0: old }: RegExpExecArray, text: string): string =>
    line.slice(0, index) + text + line.slice(index + old.length);
  for (const [pattern, replacements] of OPERATORS) {
    for (const match of line.matchAll(pattern))
      yield* replacements.map((text) => spliced(match, text));
  }
  for (const match of line.matchAll(/\b\d+\b/g)) {
    const value = Number(match[0]);
    const others = value > 50 ? [value >> 1, value >> 3] : [value + 1, Math.abs(value - 1)];
    yield* others.map((other) => spliced(match, String(other)));
  }
  // Two neighbouring arguments, or indexes, change places.
  for (const match of line.matchAll(/(?<=[([])(\w+)(, |\]\[)(\w+)(?=[,)\]])/g)) {
    if (match[1] !== match[3]) yield spliced(match, match[3] + match[2] + match[1]);
  }
  const isStatement = isPython
    ? !line.endsWith(':')
    : /^\s+(?!int|return|static|var)[^{}]*;$/.test(line);
  if (isStatement) yield line.replace(/\S.*/, isPython ? 'pass' : ';');
}
