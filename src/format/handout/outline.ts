// The values that a handout says an input has, in order: from its layout block, or else from its prose.
// An outline has no spaces or line ends, and may have a step too many. Fitting it to the samples settles both.
import { outlineOfBlock } from './layout-block';
import { ProseOutline } from './layout-prose';
import { inDigits, NUMBER_WORD } from './notation';
import type { Sentence } from './sections';
import type { Step } from './steps';

const TO_THE_END =
  /\b(until|till|by|at|to) (the )?(end[- ]of[- ](the )?(input|file)|EOF)\b|\bseveral lines\b/i;
const SENTINEL = RegExp(
  String.raw`\b(?:ends?|ended|terminate[sd]|until|till|end of (?:the )?input is \w+|last (?:test ?case|data ?set) is followed)\b[^.]{0,60}?(?:["'\x60](?<quoted>[^"'\x60]{1,20})["'\x60]|(?<![\w^])(?<plain>-?\d(?: -?\d)*)(?=[.,]?$|[.,] | which| that| on)|\b(?<zeros>an?|single|${NUMBER_WORD}) zero)`,
  'i',
);
const MAX_STEPS = 40;

/** The outlines that a handout offers, the surest first. */
export function outlinesOf(sentences: readonly Sentence[]): Step[][] {
  const input = sentences.filter(({ section }) => section === 'input');
  const bounded = sentences.filter(
    ({ text, section }) => section === 'constraints' || /[≤<]|\bnext \w lines/.test(text),
  );
  const described =
    input.length > 0 ? input : sentences.filter(({ section }) => section === 'story');
  return [outlineOfBlock(input), new ProseOutline(bounded).read(described)]
    .filter((steps) => steps.length <= MAX_STEPS && steps.some(({ kind }) => kind === 'value'))
    .map((steps) => withEnding(steps, described));
}

/** Where the input ends with a marker or just ends, what is repeated may start at any step. The samples show which. */
function withEnding(steps: readonly Step[], sentences: readonly Sentence[]): Step[] {
  for (const sentence of sentences) {
    const groups = SENTINEL.exec(sentence.text)?.groups as
      Partial<Record<string, string>> | undefined;
    const zeros = groups?.zeros && '0 '.repeat(Number(inDigits(groups.zeros)) || 1).trim();
    const until = groups?.quoted ?? groups?.plain ?? zeros;
    if (!until && !TO_THE_END.test(sentence.text)) continue;
    const own = steps.filter((step) => step.sentence !== sentence);
    const kept = until && own.some(({ kind }) => kind === 'value') ? own : steps;
    const extent = until ? { until } : 'input';
    return kept.flatMap((step, at): Step[] =>
      at === 0 || step.sentence !== kept[at - 1].sentence
        ? [{ kind: 'repeat', sentence, extent, isOfCases: true, isDoubtful: true }, step]
        : [step],
    );
  }
  return [...steps];
}
