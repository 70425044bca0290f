// Fits a handout's outline to the samples. That settles which steps are real, where each repeat ends,
// and where the spaces and line ends are.
import type { Extent, RepeatStep, Size, Step, ValueStep } from '../handout/steps';
import { DECIMAL, INTEGER } from './arrangement';
import { type Field, type FieldType, type Item, repeatOf } from './model';

/** A field, and the step of the outline that it is. */
export interface Fitted {
  readonly items: Item[];
  readonly steps: ReadonlyMap<Field, ValueStep>;
  /** The samples fit only with something left out that the handout plainly says. */
  readonly isForced: boolean;
  /** How far it departs from the plain reading. */
  readonly cost?: number;
}

interface Leaf {
  readonly step: ValueStep;
  /** It is all the rest of its line. */
  readonly isText?: boolean;
  /** It is a list whose items are the characters of one word. */
  readonly isJoined?: boolean;
}

interface Group {
  readonly extent: Extent;
  readonly step: Step;
  readonly body: readonly Node[];
}

type Node = Leaf | Group;

interface Token {
  readonly text: string;
  /** How many line ends come before it. */
  readonly breaks: number;
}

/** What each departure from the plain reading of an outline costs. */
const COST = { slight: 1, grave: 3 };
const MAX_COST = 4;
const MAX_TRIED = 4000;
const MAX_TOKENS = 20_000;

export function fitOutline(steps: readonly Step[], samples: readonly string[]): Fitted | undefined {
  const all = samples.map(tokensOf).sort((a, b) => a.length - b.length);
  const tokens = all.filter(({ length }, at) => at === 0 || length <= MAX_TOKENS);
  let tried = 0;
  for (let cost = 0; cost <= MAX_COST; cost++) {
    for (const nodes of readings(steps, 0, [{ body: [] }], cost)) {
      if (++tried > MAX_TRIED) return undefined;
      const match = new Match();
      if (nodes && tokens.every((sample) => match.fits(nodes, sample)))
        return { ...new Builder(match, steps).build(nodes), isForced: cost >= COST.grave, cost };
    }
  }
  return undefined;
}

function tokensOf(sample: string): Token[] {
  return Array.from(sample.trimEnd().matchAll(/(\s*)(\S+)/g), ([, gap, text]) => ({
    text,
    breaks: gap.split('\n').length - 1,
  }));
}

type Open = readonly { readonly step?: RepeatStep; readonly body: readonly Node[] }[];

/** Each way to read the steps from `at` on that costs exactly `budget`, or undefined for one that comes to nothing. */
function* readings(
  steps: readonly Step[],
  at: number,
  open: Open,
  budget: number,
): Generator<readonly Node[] | undefined> {
  if (budget < 0) return;
  const { step: repeat, body } = open.at(-1)!;
  const step = steps.at(at);
  const withNode = (levels: Open, node: Node): Open =>
    levels.with(-1, { ...levels.at(-1), body: [...levels.at(-1)!.body, node] });
  const canClose = repeat !== undefined && body.length > 0;
  const isCloseDue = canClose && (!step || (step.startsAnew && !repeat.isOfCases));
  if (canClose) {
    const closed = withNode(open.slice(0, -1), { extent: repeat.extent, step: repeat, body });
    yield* readings(steps, at, closed, isCloseDue ? budget : budget - COST.slight);
  }
  if (!step) return yield repeat || budget > 0 ? undefined : body;

  const left = isCloseDue ? budget - COST.slight : budget;
  const next = (levels: Open, cost: number): ReturnType<typeof readings> =>
    readings(steps, at + 1, levels, left - cost);
  if (step.kind === 'repeat') {
    // "Two lines" most often introduces two lines that are then described one by one.
    yield* next([...open, { step, body: [] }], step.isDoubtful ? COST.slight : 0);
    return yield* next(open, step.isDoubtful ? 0 : COST.slight);
  }
  const { extent, type } = step;
  const asWord = (cost: number): ReturnType<typeof readings> =>
    next(withNode(open, { step, isJoined: true }), cost);
  yield* next(
    withNode(open, extent ? { extent, step, body: [{ step }] } : { step, isText: type === 'text' }),
    0,
  );
  if (extent && type !== 'integer' && type !== 'real') yield* asWord(COST.slight);
  if (type === 'word' && !extent) yield* next(withNode(open, { step, isText: true }), COST.slight);
  yield* next(open, step.isDoubtful ? COST.slight : COST.grave);
}

/** Matches one reading with the samples, and notes what it finds. */
class Match {
  readonly seen = new Map<Leaf, string[]>();
  /** The line ends before each node that is not the first of its group, and between a group's turns. */
  readonly before = new Map<Node, number>();
  readonly between = new Map<Node, number>();
  private readonly values = new Map<string | undefined, string>();
  private tokens: readonly Token[] = [];
  private at = 0;

  fits(nodes: readonly Node[], tokens: readonly Token[]): boolean {
    this.tokens = tokens;
    this.at = 0;
    this.values.clear();
    return this.sequence(nodes) && this.at === tokens.length;
  }

  private sequence(nodes: readonly Node[]): boolean {
    const start = this.at;
    return nodes.every((node) => {
      const first = this.at;
      if (!('body' in node ? this.group(node) : this.leaf(node))) return false;
      return first === start || first === this.at || this.noteGap(this.before, node, first);
    });
  }

  private leaf(leaf: Leaf): boolean {
    const { step, isText, isJoined } = leaf;
    if (this.at >= this.tokens.length) return false;
    let { text } = this.tokens[this.at++];
    while (isText && this.tokens[this.at]?.breaks === 0) text += ` ${this.tokens[this.at++].text}`;
    if (step.type === 'integer' && !/^-?\d+$/.test(text)) return false;
    if (step.type === 'real' && !DECIMAL.test(text)) return false;
    if (isJoined && isSize(step.extent!) && text.length !== this.countOf(step.extent)) return false;
    this.values.set(step.key, text);
    if (!this.seen.has(leaf)) this.seen.set(leaf, []);
    this.seen.get(leaf)!.push(text);
    return true;
  }

  private group(group: Group): boolean {
    const { extent, body } = group;
    const marker =
      typeof extent === 'object' && 'until' in extent ? extent.until.split(' ') : undefined;
    const count = isSize(extent) ? this.countOf(extent) : Infinity;
    if (!(count >= 0)) return false;
    for (let turn = 0; turn < count; turn++) {
      const first = this.at;
      if (marker?.every((word, place) => this.tokens[first + place]?.text === word)) {
        this.at += marker.length;
        // The format reads the end marker as a turn's first values, so a turn must start with that many plain values.
        return (
          body.length >= marker.length &&
          body.slice(0, marker.length).every((node) => !('body' in node))
        );
      }
      const isLineOver = extent === 'line' && turn > 0 && this.tokens[first]?.breaks !== 0;
      if (isLineOver || (extent === 'input' && first === this.tokens.length)) return true;
      if (!this.sequence(body) || this.at === first) return false;
      if (turn > 0 && !this.noteGap(this.between, group, first)) return false;
    }
    return true;
  }

  private countOf({ key, times, plus }: Size): number {
    const word = key ? (this.values.get(key) ?? '') : '0';
    return /^\d{1,9}$/.test(word) ? times * Number(word) + plus : NaN;
  }

  /** False if this place has a space in one sample and a line end in another. */
  private noteGap(gaps: Map<Node, number>, node: Node, at: number): boolean {
    const { breaks } = this.tokens[at];
    const known = gaps.get(node) ?? breaks;
    gaps.set(node, Math.min(known, breaks));
    return known > 0 === breaks > 0;
  }
}

function isSize(extent: Extent): extent is Size {
  return typeof extent === 'object' && 'times' in extent;
}

/** Turns a reading that fits into a draft's items. */
class Builder {
  private readonly steps = new Map<Field, ValueStep>();
  private readonly names = new Map<string | undefined, string>();
  private readonly taken = new Set<string>();
  private readonly keys: readonly (string | undefined)[];

  constructor(
    private readonly match: Match,
    outline: readonly Step[],
  ) {
    this.keys = outline.map((step) => (step.kind === 'value' ? step.key : undefined));
  }

  build(nodes: readonly Node[]): Omit<Fitted, 'isForced'> {
    return { items: this.itemsOf(nodes, true), steps: this.steps };
  }

  /** If `endsLine`, the last of them ends its line. */
  private itemsOf(nodes: readonly Node[], endsLine: boolean): Item[] {
    return nodes.flatMap((node, at): Item[] => {
      const next = nodes.at(at + 1);
      const breaks = next ? this.breaksBefore(next) : Number(endsLine);
      const isOnSameLine = at > 0 && this.breaksBefore(node) === 0;
      const ends = new Array<Item>(breaks).fill('NEWLINE');
      const space = isOnSameLine ? ['SPACE'] : [];
      if (!('body' in node)) return [...space, this.fieldOf(node), ...ends];
      const between =
        this.match.between.get(node) ?? Number(node.step.kind === 'repeat' && !isOnSameLine);
      if (between > 0) return [...space, ...this.rowsOf(node, between > 1), ...ends.slice(1)];
      const head = this.headOf(node.extent);
      const body = [...space, ...this.itemsOf(node.body, false)];
      return [repeatOf({ ...head, body, isSpaced: !isOnSameLine }), ...ends];
    });
  }

  private rowsOf({ extent, body: nodes }: Group, hasBlankLines: boolean): Item[] {
    const head = this.headOf(extent);
    const body = this.itemsOf(nodes, true);
    if (hasBlankLines) body.push('IF(MATCH("\\n")) NEWLINE END');
    if (typeof extent !== 'object' || !('until' in extent)) return [repeatOf({ ...head, body })];
    return [{ ...repeatOf({ ...head, body }), until: extent.until }];
  }

  private headOf(extent: Extent): { command: 'REP' | 'WHILE'; control: string } {
    if (isSize(extent)) return { command: 'REP', control: this.written(extent) };
    return { command: 'WHILE', control: extent === 'line' ? '!MATCH("\\n")' : '!ISEOF' };
  }

  private breaksBefore(node: Node): number {
    return this.match.before.get(node) ?? Number('body' in node || node.step.startsAnew === true);
  }

  private fieldOf(leaf: Leaf): Field {
    const { step, isJoined } = leaf;
    const seen = this.match.seen.get(leaf) ?? [];
    const type = typeOf(leaf, seen);
    const field: Field = {
      kind: 'field',
      name: this.nameFor(step.key, type),
      type,
      seen,
      checks: [],
    };
    if (isJoined && isSize(step.extent!))
      field.least = field.most = {
        value: this.written(step.extent),
        quote: step.phrase || step.sentence.text,
      };
    this.steps.set(field, step);
    return field;
  }

  /** checktestdata has only small letters, so R beside r becomes bigr. */
  private nameFor(key: string | undefined, type: FieldType): string {
    const small = key?.toLowerCase();
    const isFree = (name: string): boolean =>
      !this.taken.has(name) &&
      (name === small || !this.keys.some((other) => other?.toLowerCase() === name));
    const wanted = small !== key && this.keys.includes(small) ? `big${small}` : small;
    const options = wanted ? [wanted] : [...(type === 'word' || type === 'text' ? 'sw' : 'xyzabc')];
    const name = options.find(isFree) ?? `${options[0]}v${this.taken.size}`;
    this.taken.add(name);
    this.names.set(key, name);
    return name;
  }

  private written({ key, times, plus }: Size): string {
    if (!key) return String(plus);
    const offset = plus > 0 ? `+${plus}` : String(plus || '');
    return `${times === 1 ? '' : `${times}*`}${this.names.get(key)}${offset}`;
  }
}

function typeOf({ step, isText, isJoined }: Leaf, seen: readonly string[]): FieldType {
  if (isText) return 'text';
  if (isJoined || step.type === 'word') return 'word';
  if (step.type !== 'real' && seen.every((word) => INTEGER.test(word))) return 'integer';
  return seen.every((word) => DECIMAL.test(word)) ? 'real' : 'word';
}
