// A program's moves are wrong for the task. Are they a whole, legal solution of some other task?
import { counted } from '../../../base/text/words';
import type { Experiment, Hypotheses, InputFamily } from '../../../judge/problem';
import {
  type Contrast,
  type Interpretation,
  isRight,
  type RunResult,
} from '../../../judge/results';
import { allProbes, type Belief, bothOf, diagnosisOf } from '../../common/judging/misreading';
import {
  ASSIGNMENT_DISKS,
  faultOf,
  GOAL,
  type Move,
  type Pegs,
  type Stack,
  startOf,
} from '../position';
import { movesOn } from './move-checker';
import { reversed, sorted } from './stacks';

/** Each is a run of its own, as an input holds one stack. */
const PROBES: readonly Stack[] = [
  [2, 3, 1],
  [3, 1, 2],
  [1, 2, 3],
  [3, 2, 1],
  [1, 3, 2],
  [2, 4, 1, 3],
  [4, 1, 3, 2],
  [1, 4, 2, 3],
  [3, 1, 5, 2, 4],
  [5, 2, 1, 4, 3],
];
const MIN_TELLING = 5;

/** The task as a program sees it. */
interface View {
  readonly stackOf: (given: Stack) => Stack;
  /** How it gets that stack from the input's numbers. */
  readonly stacking: string;
  readonly target: number;
  readonly moveOf: (printed: Move) => Move;
}

const TRUTH: View = {
  stackOf: (given) => given,
  stacking: 'with the first on top',
  target: GOAL,
  moveOf: (printed) => printed,
};

interface WrongView extends Belief {
  readonly view: Partial<View>;
}

const ORDERS: readonly WrongView[] = [
  {
    id: 'assumes-sorted',
    title: 'Takes the stack to be sorted',
    asIf: 'the disks always started in order, smallest on top',
    rule: 'The disks start on peg 1 in the order that the input gives, which can be any.',
    view: { stackOf: (given) => sorted(given.length), stacking: 'sorted, whatever their order' },
  },
  {
    id: 'read-bottom-first',
    title: 'Reads the stack upside down',
    asIf: 'the input gave the disks from the bottom up',
    rule: 'The input gives the disks top first.',
    view: { stackOf: (given) => given.toReversed(), stacking: 'with the first at the bottom' },
  },
];

const OUTPUTS: readonly WrongView[] = [
  ...[1, 0].map((target) => ({
    id: 'wrong-target',
    title: 'Ends on the wrong peg',
    asIf: `the disks had to end on peg ${target + 1}`,
    rule: 'All the disks must end on peg 3.',
    view: { target },
  })),
  {
    id: 'pegs-from-zero',
    title: 'Numbers the pegs from 0',
    asIf: 'the pegs were numbered 0, 1 and 2',
    rule: 'The pegs are numbered 1, 2 and 3.',
    view: { moveOf: ({ from, to }) => ({ from: from + 1, to: to + 1 }) },
  },
  {
    id: 'moves-backwards',
    title: 'Writes each move backwards',
    asIf: 'a move were written to,from',
    rule: 'A move is written from,to.',
    view: { moveOf: ({ from, to }) => ({ from: to, to: from }) },
  },
];

export const findMisreading: Experiment<Stack> = async (prober, { failing: found, run }) => {
  if (run.verdict !== 'wrong answer') return undefined;
  const pairs = ORDERS.flatMap((order) =>
    OUTPUTS.map((output) => ({
      ...bothOf(order, output),
      view: { ...order.view, ...output.view },
    })),
  );
  let fits = [...ORDERS, ...OUTPUTS, ...pairs].filter(({ view }) => solves(view, found, run));
  const tally = { asked: PROBES.length, answered: 0, telling: 0 };
  for (const probe of PROBES) {
    if (fits.length === 0) return undefined;
    const reply = await prober.run([probe]);
    if (!isRight(reply) && reply.verdict !== 'wrong answer') continue;
    tally.answered++;
    if (!isRight(reply)) tally.telling++;
    fits = fits.filter(({ view }) => solves(view, probe, reply));
  }
  if (fits.length !== 1 || tally.telling < MIN_TELLING) return undefined;
  const evidence =
    `On ${allProbes(tally)} its moves are a whole, legal solution under this reading, ` +
    `and on ${tally.telling} of them they do not solve the real task.`;
  return diagnosisOf(fits[0], evidence, contrastOf(fits[0].view, found));
};

function solves(view: Partial<View>, given: Stack, { actualOutput }: RunResult): boolean {
  const { stackOf, target, moveOf } = { ...TRUTH, ...view };
  const pegs = startOf(stackOf(given)).map((disks) => [...disks]);
  for (const [from, to] of actualOutput.split(/[\r\n]/).flatMap(movesOn)) {
    const move = moveOf({ from: Number(from) - 1, to: Number(to) - 1 });
    if (!(move.from in pegs && move.to in pegs) || faultOf(pegs, move)) return false;
    pegs[move.to].push(...pegs[move.from].splice(-1));
  }
  return pegs[target].join() === towerOn(target, given.length)[target].join();
}

function contrastOf(view: Partial<View>, given: Stack): Contrast | undefined {
  if (view.moveOf) return undefined;
  const [believed, truth] = [{ ...TRUTH, ...view }, TRUTH].map(({ stackOf, stacking, target }) => {
    const positions: TowersPosition[] = [];
    if (view.stackOf) positions.push({ label: 'Start', pegs: startOf(stackOf(given)) });
    if ('target' in view) positions.push({ label: 'Goal', pegs: towerOn(target, given.length) });
    const start = view.stackOf ? `start ${stacking}` : '';
    const goal = 'target' in view ? `end on peg ${target + 1}` : '';
    return {
      caption: `The input lists ${given.join(' ')}. The disks ${[start, goal].filter(Boolean).join(', and ')}`,
      figure: { positions } satisfies TowersFigure,
    };
  });
  return { believed, truth };
}

const MAX_DISKS_DRAWN = 12;

export function startAndGoalOf(stack: Stack): Interpretation | undefined {
  if (stack.length > MAX_DISKS_DRAWN) return undefined;
  const positions = [
    { label: 'Start', pegs: startOf(stack) },
    { label: 'Goal', pegs: towerOn(TRUTH.target, stack.length) },
  ];
  return {
    caption: `${counted(stack.length, 'disk')}, top first ${stack.join(' ')}`,
    figure: { positions } satisfies TowersFigure,
  };
}

function towerOn(target: number, disks: number): Pegs {
  return [0, 1, 2].map((peg) => (peg === target ? sorted(disks).toReversed() : []));
}

const MAX_SMALL_DISKS = 6;
/** The tallest sorted stack of the suite. */
const MAX_SORTED_DISKS = 16;

function family(shape: string, most: number, at: (disks: number) => Stack): InputFamily<Stack> {
  const phrase = (disks: number): string => `${counted(disks, 'disk')} ${shape}`;
  return { noun: 'disk', phrase, least: 1, most, at, sizeOf: (stack) => stack.length };
}

const upsideDown = family('stacked largest on top', ASSIGNMENT_DISKS, reversed);
const oneStray = family('stacked largest on top but for one', ASSIGNMENT_DISKS, (disks) => [
  1,
  ...reversed(disks).slice(0, -1),
]);
const inOrder = {
  ...family('in order', MAX_SORTED_DISKS, sorted),
  bounds: `The tests have up to ${MAX_SORTED_DISKS} disks in order. Their taller stacks need fewer moves.`,
};

export const tanoiHypotheses: Hypotheses<Stack> = {
  trivial: [1],
  isSmall: (stack) => stack.length <= MAX_SMALL_DISKS,
  experiments: [findMisreading],
  sizeFamilies: [upsideDown, oneStray, inOrder],
  timeFamilies: [inOrder, upsideDown, oneStray],
  bounds: `A stack may have up to ${ASSIGNMENT_DISKS} disks.`,
};

/** Disks on three pegs, in just the positions over which the readings part. */
export interface TowersFigure {
  readonly positions: readonly TowersPosition[];
}

export interface TowersPosition {
  readonly label: string;
  /** Bottom first. */
  readonly pegs: readonly (readonly number[])[];
}
