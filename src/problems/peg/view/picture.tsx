import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { holeUnder, PEG } from '../board';
import { onKeys } from '../../../viewer/hooks/keys';
import type { Viewport } from '../../../viewer/hooks/viewport';
import { clamp, range } from '../../../viewer/numbers';
import { Canvas } from '../../../viewer/parts/canvas';
import { type BoardProps, BoardView } from './board';
import { Geometry } from './geometry';
import { CAPTION_HEIGHT, type History, HistoryView } from './history';

interface PictureProps extends BoardProps {
  readonly view: Viewport;
  readonly history: History;
  /** The length of the best solution, for which room is kept. */
  readonly steps: bigint;
  /** Makes the holes buttons. */
  readonly onHole?: (hole: number) => void;
}

/** The board, pinned above the boards so far. It scrolls to wherever the action is. */
export function PegPicture({ view, history, steps, onHole, ...props }: PictureProps): JSX.Element {
  const { board, marked, motion } = props;
  const geometry = new Geometry(board.length, view, Number(steps) + 1);
  const rows = history.jumps.length + 1;
  const heightOf = (count: number): number =>
    geometry.rowsTop + CAPTION_HEIGHT + count * geometry.rowHeight + 4;
  const height = heightOf(rows);
  const jump = motion?.move ?? marked;
  const action = jump && holeUnder(jump);

  useLayoutEffect(() => {
    const left = action === undefined ? undefined : geometry.scrollFor(action);
    view.scrollTo({ left, top: onHole && !jump ? 0 : heightOf(history.made + 1) - view.height });
  }, [action, history.made, view.width, view.height]);

  return (
    <Canvas
      view={view}
      label="The board, and the boards so far"
      width={geometry.width}
      height={height}
    >
      <HistoryView {...history} geometry={geometry} view={view} />
      <BoardView {...props} geometry={geometry} />
      {onHole && <HoleButtons {...props} geometry={geometry} view={view} onHole={onHole} />}
    </Canvas>
  );
}

interface HoleButtonsProps extends BoardProps {
  readonly geometry: Geometry;
  readonly view: Viewport;
  readonly onHole: (hole: number) => void;
}

/** One stop for the Tab key; the arrows go from hole to hole. */
function HoleButtons({ board, held, geometry, view, onHole }: HoleButtonsProps): JSX.Element {
  const [wanted, setWanted] = useState(0);
  const cursor = clamp(wanted, 0, board.length - 1);
  const group = useRef<SVGGElement>(null);
  useLayoutEffect(() => {
    if (!group.current?.contains(document.activeElement)) return;
    group.current.querySelector<SVGElement>('[tabindex="0"]')?.focus({ preventScroll: true });
  }, [cursor]);

  const moveTo = (hole: number) => () => {
    setWanted(clamp(hole, 0, board.length - 1));
    view.scrollTo({ left: geometry.scrollFor(hole) });
  };
  const keys = onKeys({
    ArrowLeft: moveTo(cursor - 1),
    ArrowRight: moveTo(cursor + 1),
    Home: moveTo(0),
    End: moveTo(board.length - 1),
    Enter: () => onHole(cursor),
    ' ': () => onHole(cursor),
  });

  // The focused hole stays in the page even when it is scrolled away, or the focus would be lost.
  const focused = Number((document.activeElement as SVGElement | null)?.dataset.hole ?? cursor);
  const holes = [...new Set([...range(...geometry.visible), cursor, focused])].sort(
    (a, b) => a - b,
  );
  const { pitch, boardY } = geometry;
  return (
    <g ref={group} onKeyDown={keys}>
      {holes.map((hole) => (
        <rect
          key={hole}
          data-hole={hole}
          class="target"
          role="button"
          tabindex={hole === cursor ? 0 : -1}
          aria-label={`Hole ${hole + 1}, ${board[hole] === PEG ? 'peg' : 'empty'}${hole === held ? ', picked up' : ''}`}
          x={geometry.x(hole) - pitch / 2}
          y={boardY - pitch * 0.8}
          width={pitch}
          height={pitch * 1.3 + 22}
          rx={6}
          onFocus={() => setWanted(hole)}
          onClick={() => onHole(hole)}
        />
      ))}
    </g>
  );
}
