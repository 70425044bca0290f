// Reads how a handout says that programs are judged: the limits, and which outputs count as right.
import type { Sentence } from './sections';

export interface Judging {
  readonly seconds?: number;
  readonly memoryMiB?: number;
  readonly tolerance?: {
    readonly amount: number;
    readonly kind: 'absolute' | 'relative' | 'either';
    readonly isGuess?: boolean;
  };
  readonly ignoresCase: boolean;
  /** The sentence which says that several outputs are right. */
  readonly anyAnswer?: string;
}

const TIME = /\btime limit\D{0,30}?(\d+(?:\.\d+)?) ?(ms|millisec|s\b|sec)/i;
const MEMORY =
  /\bmemory (?:usage )?limit\D{0,30}?(\d+(?:\.\d+)?) ?([kmg])(?:(?:i?b)?\b|ilo|ega|iga|ebi)/i;
const SMALL = String.raw`(?:([\d.]+)\*)?10(?:\^| ?)\{?- ?(\d\d?)|(0\.0*\d)`;
const TOLERANCE = RegExp(
  String.raw`\b(?:error|tolerance|precision|accura\w+|differs?|within)\b.{0,80}?(?:${SMALL})|(?:${SMALL}).{0,30}\b(?:error|tolerance)`,
  'i',
);
/** "Rounded to 3 places" asks for those very digits. These words ask only to be so near. */
const ACCURATE_TO =
  /\b(?:(?:accurate|correct|precise) (?:up )?to(?: within| at least)?|at least) (\d\d?) (?:decimal (?:places|digits)|decimals|(?:digits|places) after)/i;
const ANY_CASE =
  /\b(?:in )?any (?:letter[- ])?case\b(?!,)|case[- ]insensitive|\b(?:upper|lower)(?:[- ]?case)? or (?:upper|lower)|arbitrary case|\b(?:case|capitali[sz]ation)(?: of \w+(?: \w+)?)? (?:does(?: not|n't) matter|is (?:ignored|irrelevant|not important))|\bnot case[- ]sensitive/i;
const ANY_ANSWER = RegExp(
  [
    String.raw`\b(?:print|output|find|return|give|choose|pick)(?: out)? (?:any|either one|either (?:pair|answer|of)|one (?:valid|possible|such))\b(?! (?:extra|other|leading|trailing|spaces|letter|prompt|additional|thing))`,
    String.raw`\bany (?:one )?(?:of (?:them|these|those)|(?:valid |correct |such )?(?:one|answer|solution))\b[^.]*\b(?:accepted|will do)`,
    String.raw`\bany \w+ is (?:fine|acceptable|accepted|ok)`,
    String.raw`\b(?:several|multiple|many) (?:\w+ )?(?:answers|solutions)\b[^.]*\b(?:any|whichever|either|arbitrary)\b`,
    String.raw`\b(?:print|output|list)(?:ed)?\b[^.]*\bin (?:any|arbitrary) order`,
    String.raw`^(?:the |their )?order(?: of (?:the )?\w+)? (?:does(?: not|n't) matter|is (?:irrelevant|not important))`,
    String.raw`\bties?\b[^.]*\barbitrar|\bmatter which\b|\b(?:need|may) not be unique`,
  ].join('|'),
  'i',
);

/** Answers with so many decimals are seldom meant to be matched digit by digit, unless the handout counts them. */
const LONG_DECIMAL = /(?:^|\s)-?\d+\.\d{6}/;
const COUNTS_DECIMALS =
  /\bdecimal (?:places?|digits|points?)|\b(?:digits|places) after|\bround|%\.\d/i;
const GUESSED_TOLERANCE = { amount: 1e-4, kind: 'either', isGuess: true } as const;

export function judgingIn(sentences: readonly Sentence[], answers: readonly string[]): Judging {
  const whole = sentences.map(({ text }) => text).join('\n');
  const aboutOutput = sentences.filter(
    ({ section }) => section === 'output' || section === 'story' || section === 'note',
  );
  const [, time, timeUnit] = TIME.exec(whole) ?? [];
  const [, memory, memoryUnit] = MEMORY.exec(whole) ?? [];
  const near = aboutOutput.map(({ text }) => text).find((text) => TOLERANCE.test(text));
  const isOutput = ({ section, text }: Sentence): boolean =>
    section === 'output' || /\b(print|output)\b/i.test(text);
  const isApproximate =
    answers.some((answer) => LONG_DECIMAL.test(answer)) && !COUNTS_DECIMALS.test(whole);
  const [, places] =
    aboutOutput
      .filter(isOutput)
      .map(({ text }) => ACCURATE_TO.exec(text))
      .find(Boolean) ?? [];
  const guessed = isApproximate ? GUESSED_TOLERANCE : undefined;
  const unstated = places
    ? ({ amount: Number(`1e-${places}`), kind: 'absolute' } as const)
    : guessed;
  return {
    seconds: Number(time) / (/^m/i.test(timeUnit) ? 1000 : 1) || undefined,
    memoryMiB:
      Math.ceil(Number(memory) * 1024 ** ('kmg'.indexOf(memoryUnit?.toLowerCase()) - 1)) ||
      undefined,
    tolerance: near === undefined ? unstated : toleranceIn(near),
    ignoresCase: aboutOutput.some((sentence) => isOutput(sentence) && ANY_CASE.test(sentence.text)),
    anyAnswer: aboutOutput.find(
      (sentence) =>
        ANY_ANSWER.test(sentence.text) &&
        // In the story, such words are mostly about what its people may do.
        (isOutput(sentence) || /\b(find|answers?|solutions?|return)\b/i.test(sentence.text)) &&
        !/\b(not|n't) (print|output)/i.test(sentence.text),
    )?.text,
  };
}

function toleranceIn(sentence: string): Judging['tolerance'] {
  const [, factor = '1', exponent, decimal] = RegExp(SMALL).exec(sentence)!;
  const kinds = (['absolute', 'relative'] as const).filter((kind) => sentence.includes(kind));
  const amount = Number(decimal ?? `${factor}e-${exponent}`);
  return amount > 0 ? { amount, kind: kinds.length === 1 ? kinds[0] : 'either' } : undefined;
}
