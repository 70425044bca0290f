import { times } from '../../../base/lists';
import { Random } from '../../../base/random';
import { ASSIGNMENT_HOLES, type Board, EMPTY, PEG } from '../board';

const BOARDS = 2 ** ASSIGNMENT_HOLES;

/** No jump at all, or a jump at the very end of the board, or one that would leave it. */
const EDGES = [
  '------------',
  'oooooooooooo',
  'o-----------',
  'oo----------',
  '-oo---------',
  'o----------o',
  'oo--------o-',
  'oo-o-o-o-o-o',
  'o-o-o-o-o-o-',
  '-ooooooooooo',
  'oo-ooooooooo',
  'ooooo-oooooo',
];

/** The first jump that comes to hand is not the best one, or the best play changes direction. */
export const TRAPS = withMirrors([
  '-oo-o-------',
  '-oooo-------',
  '--oo--oo----',
  'oooo-o------',
  '-oo-oo-o----',
  'oo--oooo-oo-',
  'oo-oo-oooo--',
  'oooooooooo-o',
]);

export function edgeBoards(): Board[] {
  return withMirrors(EDGES);
}

export function randomBoards(random: Random, count: number): Board[] {
  return times(count, () => boardOf(random.between(0, BOARDS - 1)));
}

/** Catches whatever is remembered from one case to the next. */
export function repeatedBoards(random: Random): Board[] {
  const boards = randomBoards(random, 6);
  return [...boards.flatMap((board) => [board, board]), ...random.shuffled(boards)];
}

export function everyBoard(random: Random, part = 0, parts = 1): Board[] {
  return random.shuffled(times(BOARDS / parts, (index) => boardOf(index * parts + part)));
}

function boardOf(bits: number): Board {
  return times(ASSIGNMENT_HOLES, (hole) => ((bits >> hole) & 1 ? PEG : EMPTY)).join('');
}

function withMirrors(boards: readonly Board[]): Board[] {
  return [...new Set(boards.flatMap((board) => [board, [...board].reverse().join('')]))];
}

const PROBES = 500;
const SEED = 12;

/** Sparse boards have one way to go, which pins down each jump; crowded ones offer choices. */
export function probeBoards(): Board[] {
  const random = new Random(SEED);
  const boards = new Set(TRAPS);
  const edges = edgeBoards();
  while (boards.size < PROBES - edges.length) {
    const pegs = random.between(3, 10);
    const cells = times(ASSIGNMENT_HOLES, (hole) => (hole < pegs ? PEG : EMPTY));
    const board = random.shuffled(cells).join('');
    if (!edges.includes(board)) boards.add(board);
  }
  // Last, as a program that crashes on some of these has then answered the rest.
  return [...boards, ...edges];
}
