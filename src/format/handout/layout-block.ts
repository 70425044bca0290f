// Outlines an input from a layout block, which shows the input with a variable in place of each value.
import { keyOf, VARIABLE } from './notation';
import type { Sentence } from './sections';
import { listIn, type RepeatStep, sizeOf, type Step } from './steps';

interface Row {
  readonly sentence: Sentence;
  readonly names: readonly string[];
}

export function outlineOfBlock(input: readonly Sentence[]): Step[] {
  return fromBlocks(blocksIn(input));
}

/** The runs of lines that hold only variables and ellipses. */
function blocksIn(input: readonly Sentence[]): Row[][] {
  const variables = RegExp(VARIABLE, 'g');
  const isRow = ({ text, isLine }: Sentence): boolean =>
    isLine &&
    /^[ :.…]*$/.test(text.replace(variables, '')) &&
    !/(?<![\w{])[A-Za-z]{4,} [a-z]{4}|\w[.:]$/.test(text);
  const blocks: Sentence[][] = [[]];
  for (const sentence of input) {
    if (isRow(sentence)) blocks.at(-1)!.push(sentence);
    else blocks.push([]);
  }
  return blocks
    .filter(({ length }) => length > 0)
    .map((block) => {
      // Copying loses the subscripts of T1, T2 and TN.
      const hasLostIndices =
        block.some(({ text }) => /^[ :.…]+$/.test(text)) &&
        !block.some(({ text }) => text.includes('_'));
      const indexed = (text: string): string =>
        hasLostIndices ? text.replace(/\b([A-Za-z])([\dA-Znmqk])(-1)?\b/g, '$1_{$2$3}') : text;
      return block
        .map((sentence) => ({
          sentence,
          names: [...(indexed(sentence.text).match(variables) ?? [])],
        }))
        .filter(({ names }) => names.length > 0);
    });
}

/** A row such as case_1 stands for the next block. */
function fromBlocks([rows = [], ...later]: readonly Row[][]): Step[] {
  const stem = (name: string): string => name.replace(/_.*/, '');
  const steps: Step[] = [];
  for (let at = 0; at < rows.length; at++) {
    const { sentence, names } = rows[at];
    let last = at;
    while (rows[last + 1]?.names.map(stem).join() === names.map(stem).join()) last++;
    const run = runOf(rows.slice(at, last + 1), rows[0].names[0]);
    const isStandIn =
      names.length === 1 && /^(test|case|query)/i.test(names[0]) && later.length === 1;
    if (run) {
      steps.push({ kind: 'repeat', sentence, ...run, startsAnew: true, isOfCases: isStandIn });
      at = last;
    }
    if (isStandIn) return [...steps, ...fromBlocks(later)];
    for (const [place, name] of names.entries()) {
      const { extent, firstIndex } = listIn(name);
      // In a run of rows, the length of a list may be one of the row's own values: k_1 a_{1,1} … a_{1,k_1}.
      const own = /\.\.([A-Za-z]+)_/.exec(name)?.[1];
      const key = run ? stem(name) : keyOf(name);
      const list = {
        extent: own ? sizeOf(own) : extent,
        firstIndex: firstIndex ?? run?.firstIndex,
      };
      steps.push({
        kind: 'value',
        sentence,
        key,
        phrase: '',
        startsAnew: !run && place === 0,
        ...list,
      });
    }
  }
  return steps;
}

/** How many rows some like rows stand for. Rows with no index are counted by the block's first value. */
function runOf(
  rows: readonly Row[],
  firstName: string,
): Pick<RepeatStep, 'extent' | 'firstIndex'> | undefined {
  const [first, last] = [rows[0], rows.at(-1)!].map(({ names }) => listIn(names[0]).row);
  const size = sizeOf(last ?? firstName);
  if (!size || (first === undefined && rows.length < 2)) return undefined;
  const firstIndex = Number(first ?? 1);
  const extent = { ...size, plus: size.plus + 1 - firstIndex };
  return firstIndex >= 0 && (size.key || extent.plus > rows.length)
    ? { extent, firstIndex }
    : undefined;
}
