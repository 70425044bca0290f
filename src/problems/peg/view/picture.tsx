import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Canvas } from '../../../viewer/canvas';
import { onKeys } from '../../../viewer/keys';
import { clamp, range } from '../../../viewer/numbers';
import type { Viewport } from '../../../viewer/viewport';
import {
  afterJumps,
  ASSIGNMENT_HOLES,
  type Board,
  holeUnder,
  type Jump,
  PEG,
  pegsOn,
} from '../board';
import { type BoardProps, BoardView, CAPTION_HEIGHT, dotPath, Geometry, GUTTER } from './board';

interface PictureProps extends BoardProps {
  readonly view: Viewport;
  readonly history: History;
  /** The length of the best solution, for which room is kept. */
  readonly steps: bigint;
  readonly leastPitch: number;
  /** Makes the holes buttons. */
  readonly onHole?: (hole: number) => void;
}

/** The board, pinned above the boards so far. It scrolls to wherever the action is. */
export function PegPicture(all: PictureProps): JSX.Element {
  const { view, history, steps, leastPitch, onHole, ...props } = all;
  const { board, marked, motion } = props;
  const geometry = new Geometry(board.length, view, Number(steps) + 1, leastPitch);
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
      wantsRoom={board.length <= ASSIGNMENT_HOLES && heightOf(Number(steps) + 1) > view.height + 1}
      scrolls={{ width: geometry.width, height }}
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

interface History {
  readonly start: Board;
  readonly jumps: readonly Jump[];
  /** How many of the jumps are made. The rest are drawn faintly. */
  readonly made: number;
}

interface HistoryProps extends History {
  readonly geometry: Geometry;
  readonly view: Viewport;
}

/** Every board of a game, a row each. A row shows the jump that made it: its way, and the peg it took. */
function HistoryView({ start, jumps, made, geometry, view }: HistoryProps): JSX.Element {
  const { rowHeight, rowsTop, gutters } = geometry;
  const top = rowsTop + CAPTION_HEIGHT;
  const first = Math.min(jumps.length, Math.floor(view.top / rowHeight));
  const end = Math.min(jumps.length + 1, first + Math.ceil((view.height - top) / rowHeight) + 1);

  const pegs = pegsOn(start);

  let board = afterJumps(start, jumps.slice(0, Math.max(0, first - 1)));
  const rows = range(first, end).map((row) => {
    const y = top + (row + 0.5) * rowHeight - view.top;
    const jump = row > 0 ? jumps[row - 1] : undefined;
    if (jump) board = afterJumps(board, [jump]);
    return (
      <g key={row} class={lookOf(row, made)} transform={`translate(0 ${y})`}>
        <RowOfPegs board={board} jump={jump} geometry={geometry} />
        {gutters.map((x) => (
          <rect
            key={x}
            class="cover"
            x={x - GUTTER / 2}
            y={-rowHeight / 2}
            width={GUTTER}
            height={rowHeight}
          />
        ))}
        {y > top + 5 && (
          <>
            <text class="soft" x={gutters[0]} y={4}>
              {row}
            </text>
            <text class="count" x={gutters[1]} y={4}>
              {pegs - row}
            </text>
          </>
        )}
      </g>
    );
  });

  return (
    <g aria-hidden="true">
      {rows}
      <rect class="cover" width={view.width} height={top} />
      <text class="soft" x={gutters[0]} y={top - 3}>
        step
      </text>
      <text class="soft" x={gutters[1]} y={top - 3}>
        pegs
      </text>
    </g>
  );
}

function RowOfPegs({
  board,
  jump,
  geometry,
}: {
  board: Board;
  jump?: Jump;
  geometry: Geometry;
}): JSX.Element {
  const radius = Math.min(geometry.rowHeight * 0.3, geometry.radius * 0.8);
  const dots = (size: number, isWanted: (hole: number) => boolean): string =>
    range(...geometry.visible)
      .filter(isWanted)
      .map((hole) => dotPath(geometry.x(hole), size))
      .join('');
  return (
    <>
      <path
        class="speck"
        d={dots(1.5, (hole) => board[hole] !== PEG && !(jump && hole === holeUnder(jump)))}
      />
      <path class="peg" d={dots(radius, (hole) => board[hole] === PEG && hole !== jump?.[1])} />
      {jump && <JumpMark jump={jump} geometry={geometry} radius={radius} />}
    </>
  );
}

function lookOf(row: number, made: number): string {
  if (row > made) return 'future';
  return row === made ? 'past current' : 'past';
}

function JumpMark(props: { jump: Jump; geometry: Geometry; radius: number }): JSX.Element {
  const { jump, geometry, radius } = props;
  const [from, over, to] = [jump[0], holeUnder(jump), jump[1]].map((hole) => geometry.x(hole));
  const way = Math.sign(to - from);
  const tip = to - way * (radius + 3);
  const arm = radius * 0.6;
  const arrow = `M${from} 0H${over - way * (arm + 3)}M${over + way * (arm + 3)} 0H${tip}m${-4 * way} -3.5l${4 * way} 3.5l${-4 * way} 3.5`;
  const cross = `M${over - arm} ${-arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`;
  return (
    <>
      <path class="way" d={arrow + cross} />
      <circle class="peg active" cx={to} r={radius} />
    </>
  );
}
