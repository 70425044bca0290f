// Reads what a handout says of its graph, anywhere in its text: a tree, connected, with no loops, and so on.
import type { Field } from '../draft/model';
import type { Reading } from './reading';
import type { Sentence } from './sections';

const NO = String.raw`\b(?:no|not|n't|without|neither|never)\b[^.]{0,50}?`;
const LOOPS = String.raw`\b(?:self-?)?loops?\b|\bitself\b`;
const REPEATS = String.raw`\b(?:multiple|parallel|repeated|duplicate|multi-?) ?(?:edges|roads)`;
const WORDS: readonly (readonly [word: string, said: RegExp])[] = [
  [
    'connected',
    /\bconnected(?: \w+,?){0,3} graph|\b(?:graph|network) is (?:\w+ and )?connected|\b(?:reach|get|travel)\b[^.]*\b(?:any|every|each)\b[^.]*\b(?:any|every) other|\b(?:travel|move|get|a (?:route|path|way)) between (?:any|every|each|all) (?:two|pair)/i,
  ],
  [
    'simple',
    RegExp(
      String.raw`\bsimple,?(?: \w+,?){0,3} graph|\bgraph is simple|${NO}${REPEATS}|\b(?:at most|no more than) one (?:\w+ )?(?:edge|road)|\bno two (?:edges|roads)|\{\w_i, ?\w_i\} ?≠`,
      'i',
    ),
  ],
  ['acyclic', RegExp(String.raw`\bacyclic\b|\bDAG\b|${NO}\bcycles\b`)],
  ['bipartite', /\bbipartite graph|\bgraph is bipartite/i],
];
const DIRECTED = /(?<!un|bi|non-)\b(?:directed|one-way|unidirectional)\b/i;
/** What is asked, allowed or defined is not promised. */
const NOT_PROMISED =
  /\b(whether|if|determine|check|may|might|can be|necessarily|called|make|becomes?)\b/i;

/** Gives the sentences that it has read. It needs the bounds, as they show which values are vertices. */
export function readGraph(reading: Reading, sentences: readonly Sentence[]): Set<Sentence> {
  const read = new Set<Sentence>();
  const said = sentences.filter(({ section }) => section !== 'output' && section !== 'note');
  const find = (words: RegExp): Sentence | undefined => {
    const found = said.filter(({ text }) => words.test(text) && !NOT_PROMISED.test(text));
    found.forEach((sentence) => read.add(sentence));
    return found.at(-1);
  };
  const graph = edgesIn(reading);
  if (
    !graph ||
    !said.some(({ text }) => /\b(graph|tree|edges?|vertices|nodes|roads?|connect\w*)\b/i.test(text))
  )
    return read;
  const { ends, vertices } = graph;
  const declare = (word: string, sentence?: Sentence): boolean =>
    reading.declare(word, ends, sentence?.text, vertices);
  const directed = said.find(({ text }) => DIRECTED.test(text));
  if (directed) declare('directed', directed);
  const isTreeSized = reading.repeatOf(ends[0])!.control === `${vertices}-1`;
  if (isTreeSized) {
    declare('tree', find(/\btree\b/i) ?? find(WORDS[0][1]));
    WORDS.forEach(([, words]) => find(words));
    return read;
  }
  for (const [word, words] of WORDS) {
    // Without arrows, "no cycles" is a forest, for which there is no word.
    const sentence = word === 'acyclic' && !directed ? undefined : find(words);
    if (sentence) declare(word, sentence);
  }
  const loopless = find(RegExp(`${NO}(?:${LOOPS})`, 'i'));
  const { after } = reading.repeatOf(ends[0])!;
  const isSimple = after.some(({ value }) => value.includes('simple'));
  if (loopless && !isSimple)
    ends[1].checks.push({
      value: `ASSERT(${ends[0].name} != ${ends[1].name})`,
      quote: loopless.text,
    });
  if (after.length === 0 && said.some(({ text }) => /\bgraph\b/i.test(text)))
    declare(
      'graph',
      said.find(({ text }) => /\bgraph\b/i.test(text)),
    );
  // In a simple graph, the edges are distinct already.
  const distinct = after.findIndex(
    ({ value }) => value === `#: distinct(${ends[0].name}, ${ends[1].name})`,
  );
  if (isSimple && distinct >= 0) after.splice(distinct, 1);
  const isSpokenOf = said.some(({ text }) => RegExp(`${LOOPS}|${REPEATS}`, 'i').test(text));
  ends[1].isDoubted = !isSimple && !isSpokenOf && ends[1].checks.length === 0;
  return read;
}

/** The first two values of a row that are both bounded by one variable. */
function edgesIn(reading: Reading): { ends: [Field, Field]; vertices: string } | undefined {
  const { fields } = reading;
  const sizeOf = ({ most, type }: Field): string | undefined =>
    type === 'integer' ? /^([a-z]\w*)(-[12])?$/.exec(most?.value ?? '')?.[1] : undefined;
  for (const [at, from] of fields.slice(0, -1).entries()) {
    const to = fields[at + 1];
    const repeat = reading.repeatOf(from);
    if (
      !repeat ||
      repeat !== reading.repeatOf(to) ||
      (/^(l r|x y)$/.test(`${from.name} ${to.name}`) && repeat.control === 'q')
    )
      continue;
    const treeSize = /^(\w+)-1$/.exec(repeat.control)?.[1];
    if (treeSize && !from.most && !to.most && from.type === 'integer' && to.type === 'integer') {
      const first = [...from.seen, ...to.seen].includes('0') ? 0 : 1;
      for (const end of [from, to])
        Object.assign(end, {
          least: end.least ?? { value: String(first) },
          most: { value: first ? treeSize : repeat.control },
        });
    }
    const vertices = sizeOf(from);
    const isListOfParents = fields
      .slice(0, at)
      .some(
        (field) =>
          reading.repeatOf(field)?.control === `${vertices}-1` &&
          reading.repeatOf(field) !== repeat,
      );
    if (vertices && vertices === sizeOf(to) && !isListOfParents)
      return { ends: [from, to], vertices };
  }
  return undefined;
}
