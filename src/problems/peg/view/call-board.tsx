import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { clamp } from '../../../viewer/numbers';
import type { Frame } from '../../../viewer/player/player';
import { EMPTY, type Jump, jumpAt, PEG } from '../board';
import { bitsOf, type PegMethodData, type SearchStep } from '../learn';
import { type BoardGeometry, BoardView } from './board';

/** A board across the top of a view, and the height that it takes there. */
export function stripIn(
  { width, height }: { width: number; height: number },
  holes: number,
): BoardGeometry & { readonly height: number } {
  const pitch = Math.min(width / (holes + 1), clamp(height / 11, 18, 44));
  const boardY = pitch * 1.1 + 2;
  return {
    pitch,
    boardY,
    radius: pitch * 0.34,
    visible: [0, holes],
    x: (hole) => width / 2 + (hole - (holes - 1) / 2) * pitch,
    height: boardY + pitch / 2 + 20,
  };
}

interface CallBoardProps {
  readonly frame: Frame<PegMethodData>;
  /** The call whose board it is. */
  readonly node: number;
  readonly geometry: BoardGeometry;
}

/** The board that a step is about, with the numbers by which the sentences call its holes. */
export function CallBoard({ frame, node, geometry }: CallBoardProps): JSX.Element {
  const { trace, move, motion } = frame;
  const { nodes, holes } = trace.overview;
  const jumpOf = (step: SearchStep | undefined): Jump | undefined =>
    step?.line === 'jump' && step.child !== undefined
      ? jumpAt(bitsOf(nodes[step.node].mask, holes), nodes[step.child].first)
      : undefined;
  const flight = useMemo(() => {
    const jump = jumpOf(motion?.move);
    return motion && jump && { ...motion, move: jump };
  }, [motion]);
  const board = bitsOf(nodes[node].mask, holes).replaceAll('1', PEG).replaceAll('0', EMPTY);
  return <BoardView board={board} marked={jumpOf(move)} motion={flight} geometry={geometry} />;
}
