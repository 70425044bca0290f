import type { JSX } from 'preact';
import type { JumpsFigure, JumpsRow } from '../judging/wrong-rules';

const PITCH = 21;
const RADIUS = 7;
const ROW = 31;
const RISE = 15;
const NUMBERS = 18;

const xOf = (hole: number): number => (hole + 0.5) * PITCH;
const yOf = (row: number): number => row * ROW + RISE + RADIUS;

/** A game, a row for each position, with each jump as an arc over the row that it is made in. */
export function Figure({ figure: { rows, beyond } }: { figure: JumpsFigure }): JSX.Element {
  const holes = rows[0].pegs.length;
  const [left, right] = beyond;
  const isReal = (hole: number): boolean => hole >= left && hole < holes - right;
  const width = holes * PITCH;
  const height = rows.length * ROW + NUMBERS;
  const told = rows.flatMap(({ jump }) =>
    jump ? `${jump.from - left + 1} to ${jump.to - left + 1}` : [],
  );
  return (
    <svg
      class="jumps"
      width={width}
      viewBox={`0 0 ${width} ${height}`}
      role="img"
      aria-label={`Jumps: ${told.join(', ') || 'none'}`}
    >
      {rows.map(({ pegs, jump }, row) => (
        <g key={row}>
          {pegs.map((hasPeg, hole) => {
            const isMarked = jump?.isMarked && jump.from === hole;
            const looks = [
              hasPeg ? 'full' : 'empty',
              !isReal(hole) && 'unreal',
              isMarked && 'marked',
            ];
            return (
              <circle
                key={hole}
                class={looks.filter(Boolean).join(' ')}
                cx={xOf(hole)}
                cy={yOf(row)}
                r={RADIUS}
              />
            );
          })}
          {jump && <Arc jump={jump} y={yOf(row) - RADIUS - 2} />}
        </g>
      ))}
      {rows[0].pegs.map(
        (_, hole) =>
          isReal(hole) && (
            <text key={hole} x={xOf(hole)} y={height - 3}>
              {hole - left + 1}
            </text>
          ),
      )}
    </svg>
  );
}

function Arc({ jump, y }: { jump: NonNullable<JumpsRow['jump']>; y: number }): JSX.Element {
  const from = xOf(jump.from);
  const to = xOf(jump.to);
  const top = y - RISE * 0.85;
  const head = `M${to - 3.5} ${y - 4.5}L${to} ${y}L${to + 3.5} ${y - 4.5}`;
  return (
    <path
      class={jump.isMarked ? 'leap marked' : 'leap'}
      d={`M${from} ${y}C${from} ${top} ${to} ${top} ${to} ${y}${head}`}
    />
  );
}
