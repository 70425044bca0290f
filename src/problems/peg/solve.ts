import { type Board, EMPTY, type Jump, PEG } from './board';
import { countPieces, cutIntoPieces, type Piece } from './pieces';

export function fewestPegs(board: Board): number {
  return countPieces(board);
}

/** Jumps that leave the fewest pegs. */
export function bestJumps(board: Board): Jump[] {
  const jumps: Jump[] = [];
  // A pair that jumps right may land where its neighbour stood, so it waits for that neighbour.
  const waiting: Jump[] = [];
  for (const piece of cutIntoPieces(board)) {
    const { kind, start } = piece;
    if (kind === 'right pair') {
      waiting.push([start, start + 2]);
      continue;
    }
    if (kind === 'left pair') jumps.push([start + 1, start - 1]);
    else if (kind !== 'lone') jumps.push(...groupJumps(board, piece));
    jumps.push(...waiting.splice(0).reverse());
  }
  return jumps.concat(waiting.reverse());
}

function groupJumps(board: Board, { kind, start, end }: Piece): Jump[] {
  const holeOf = (cell: number): number => (kind === 'group' ? start + cell : end - 1 - cell);
  const cells = Array.from({ length: end - start }, (_, cell) => board[holeOf(cell)]);
  return reduceGroup(cells).map(([from, to]) => [holeOf(from), holeOf(to)]);
}

/** Plays a group down to one peg. It needs no search: see docs/algorithms.md. */
function reduceGroup(cells: string[]): Jump[] {
  const jumps: Jump[] = [];
  const jump = (from: number, way: number): void => {
    cells[from] = cells[from + way] = EMPTY;
    cells[from + 2 * way] = PEG;
    jumps.push([from, from + 2 * way]);
  };
  /** A pair eats its way along an alternation. Takes and returns the place of its rear peg. */
  const sweep = (rear: number, way: number): number => {
    for (; cells[rear + 2 * way] === EMPTY && cells[rear + 3 * way] === PEG; rear += 2 * way) {
      jump(rear, way);
    }
    return rear;
  };

  const last = cells.length - 1;
  const left = sweep(0, 1);
  if (left + 1 === last) {
    jump(last, -1);
    return jumps;
  }
  const right = cells[last - 1] === PEG ? sweep(last, -1) : last;
  const hole = cells.indexOf(EMPTY, left);
  if (cells[hole + 1] === PEG) jump(hole - 2, 1);

  // What remains is one pair, a gap of two holes, and a run of pairs.
  const way = cells[left + 2] === EMPTY ? 1 : -1;
  const pair = way === 1 ? left : right;
  for (let far = pair + 5 * way; far >= left && far <= right; far += 2 * way) jump(far, -way);
  jump(sweep(pair, way), way);
  return jumps;
}
