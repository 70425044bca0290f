import type { JSX } from 'preact';
import { times } from '../../../base/lists';
import type { JumpsFigure, JumpsRow } from '../judging/wrong-rules';

const PITCH = 17;
const RADIUS = 7;
const ROW = 30;
const RISE = 14;
const NUMBERS = 17;
/** Room at each side for a jump that leaves the board. */
const MARGIN = 3;

const xOf = (hole: number): number => MARGIN + (hole + 0.5) * PITCH;
const yOf = (row: number): number => row * ROW + RISE + RADIUS;

/** A game, a row for each position, with each jump as an arc over the row that it is made in. */
export function Figure({ figure }: { figure: JumpsFigure }): JSX.Element {
  const { rows } = figure;
  const [left, right] = figure.beyond;
  const holes = rows[0].pegs.length;
  const width = holes * PITCH + 2 * MARGIN;
  const height = rows.length * ROW + NUMBERS;
  const told = rows.flatMap(({ jump }) =>
    jump ? `${jump.from - left + 1} to ${jump.to - left + 1}` : [],
  );
  return (
    <svg
      class="jumps"
      style={{ '--width': width }}
      viewBox={`0 0 ${width} ${height}`}
      role="img"
      aria-label={`Jumps: ${told.join(', ') || 'none'}`}
    >
      {rows.map(({ jump }, row) => (
        <g key={row}>
          <rect
            x={xOf(left - 0.5)}
            y={yOf(row) - PITCH / 2}
            width={(holes - left - right) * PITCH}
            height={PITCH}
            rx={4}
          />
          <Holes figure={figure} row={row} />
          {jump && <Arc jump={jump} y={yOf(row) - RADIUS - 2} width={width} />}
        </g>
      ))}
      {times(holes - left - right, (hole) => (
        <text key={hole} x={xOf(left + hole)} y={height - 3}>
          {hole + 1}
        </text>
      ))}
    </svg>
  );
}

function Holes({ figure, row }: { figure: JumpsFigure; row: number }): JSX.Element {
  const { rows, beyond, counts } = figure;
  const { pegs, jump } = rows[row];
  const numberOf = (hole: number): number | undefined => {
    if (counts === 'removed') return hole === jump?.over ? row + 1 : undefined;
    const isCounted = counts === 'left' && !jump && pegs[hole];
    return isCounted ? pegs.slice(0, hole + 1).filter(Boolean).length : undefined;
  };
  return (
    <>
      {pegs.map((hasPeg, hole) => {
        const number = numberOf(hole);
        const looks = [
          hasPeg ? 'full' : 'empty',
          (hole < beyond[0] || hole >= pegs.length - beyond[1]) && 'unreal',
          (number !== undefined || (jump?.isMarked && jump.from === hole)) && 'marked',
        ];
        return (
          <g key={hole} transform={`translate(${xOf(hole)} ${yOf(row)})`}>
            <circle class={looks.filter(Boolean).join(' ')} r={RADIUS} />
            {number !== undefined && (
              <text class="counted" y={4}>
                {number}
              </text>
            )}
          </g>
        );
      })}
    </>
  );
}

interface ArcProps {
  readonly jump: NonNullable<JumpsRow['jump']>;
  readonly y: number;
  readonly width: number;
}

/** A jump between joined ends goes out at one side, and comes in at the other. */
function Arc({ jump, y, width }: ArcProps): JSX.Element {
  const from = xOf(jump.from);
  const to = xOf(jump.to);
  const top = y - RISE * 0.85;
  const [exit, entry] = from < to ? [0, width] : [width, 0];
  const way =
    Math.abs(jump.to - jump.from) > 2
      ? `Q${from} ${top + 3} ${exit} ${top + 3}M${entry} ${top + 3}Q${to} ${top + 3} ${to} ${y}`
      : `C${from} ${top} ${to} ${top} ${to} ${y}`;
  const head = `M${to - 3.5} ${y - 4.5}L${to} ${y}L${to + 3.5} ${y - 4.5}`;
  return <path class={jump.isMarked ? 'leap marked' : 'leap'} d={`M${from} ${y}${way}${head}`} />;
}
