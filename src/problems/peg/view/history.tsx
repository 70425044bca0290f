import type { JSX } from 'preact';
import { afterJumps, type Board, holeUnder, type Jump, PEG, pegsOn } from '../board';
import type { Viewport } from '../../../viewer/hooks/viewport';
import { range } from '../../../viewer/numbers';
import { dotPath, type Geometry, GUTTER } from './geometry';

export interface History {
  readonly start: Board;
  readonly jumps: readonly Jump[];
  /** How many of the jumps are made. The rest are drawn faintly. */
  readonly made: number;
}

export const CAPTION_HEIGHT = 14;

interface HistoryProps extends History {
  readonly geometry: Geometry;
  readonly view: Viewport;
}

/** Every board of a game, a row each. A row shows the jump that made it: its way, and the peg it took. */
export function HistoryView({ start, jumps, made, geometry, view }: HistoryProps): JSX.Element {
  const { rowHeight, rowsTop, gutters } = geometry;
  const top = rowsTop + CAPTION_HEIGHT;
  const first = Math.min(jumps.length, Math.floor(view.top / rowHeight));
  const end = Math.min(jumps.length + 1, first + Math.ceil((view.height - top) / rowHeight) + 1);
  const holes = range(...geometry.visible);
  const radius = Math.min(rowHeight * 0.27, geometry.radius * 0.8);
  const pegs = pegsOn(start);

  let board = afterJumps(start, jumps.slice(0, Math.max(0, first - 1)));
  const rows = range(first, end).map((row) => {
    const jump = row > 0 ? jumps[row - 1] : undefined;
    if (jump) board = afterJumps(board, [jump]);
    const dots = (size: number, isWanted: (hole: number) => boolean): string =>
      holes
        .filter(isWanted)
        .map((hole) => dotPath(geometry.x(hole), size))
        .join('');

    return (
      <g
        key={row}
        class={row > made ? 'future' : row === made ? 'past current' : 'past'}
        transform={`translate(0 ${top + (row + 0.5) * rowHeight - view.top})`}
      >
        <path
          class="speck"
          d={dots(
            1.5,
            (hole) => board[hole] !== PEG && !(jump && Math.abs(hole - holeUnder(jump)) < 1),
          )}
        />
        <path class="peg" d={dots(radius, (hole) => board[hole] === PEG && hole !== jump?.[1])} />
        {jump && <JumpMark jump={jump} geometry={geometry} radius={radius} />}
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
        <text class="soft" x={gutters[0]} y={4}>
          {row}
        </text>
        <text class="count" x={gutters[1]} y={4}>
          {pegs - row}
        </text>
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
