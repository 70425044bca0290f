import type { JSX } from 'preact';
import { type Board, holeUnder, type Jump, PEG } from '../board';
import type { RatedJump } from '../trace';
import { range } from '../../../viewer/numbers';
import { type Motion, useMotion } from '../../../viewer/player/motion';
import { arcPath, type Geometry } from './geometry';

export interface BoardProps {
  readonly board: Board;
  readonly motion?: Motion<Jump>;
  /** The jump to draw an arc for: the last one made, or a hint. */
  readonly marked?: Jump;
  /** The peg that is picked up. */
  readonly held?: number;
  /** Drawn instead of `marked`. */
  readonly choices?: { readonly best: number; readonly choices: readonly RatedJump[] };
}

export type BoardGeometry = Pick<Geometry, 'pitch' | 'radius' | 'boardY' | 'visible' | 'x'>;

const ARC_FRAMES = 16;

/** The current board, with its numbered holes. */
export function BoardView(props: BoardProps & { geometry: BoardGeometry }): JSX.Element {
  const { board, motion, marked, held, choices, geometry } = props;
  const { pitch, radius, boardY } = geometry;
  const holes = range(...geometry.visible);
  const flying = motion?.move[motion.isBackward ? 0 : 1];
  const jumped = motion && holeUnder(motion.move);

  const flyer = useMotion<SVGCircleElement, Jump>(motion, ({ move: [from, to], isBackward }) => {
    const distance = (isBackward ? to - from : from - to) * pitch;
    return range(0, ARC_FRAMES + 1).map((frame) => {
      const done = frame / ARC_FRAMES;
      const height = 4 * done * (1 - done) * pitch * 1.05;
      return { transform: `translate(${distance * (1 - done)}px, ${-height}px)` };
    });
  });
  const fader = useMotion<SVGCircleElement, Jump>(motion, ({ isBackward }) =>
    (isBackward ? [0, 1, 1] : [1, 1, 0]).map((opacity) => ({ opacity })),
  );

  const peg = (hole: number): JSX.Element => {
    const isActive = hole === held || (!choices && marked?.includes(hole));
    return (
      <circle
        key={hole}
        ref={hole === flying ? flyer : hole === jumped ? fader : undefined}
        class={`peg ${isActive ? 'active' : ''} ${board[hole] === PEG ? '' : 'gone'}`}
        cx={geometry.x(hole)}
        cy={hole === held ? boardY - pitch * 0.4 : boardY}
        r={radius}
      />
    );
  };
  const arc = ([from, to]: Jump): string =>
    arcPath(geometry.x(from), geometry.x(to), boardY - pitch * 0.56, pitch * 0.52, 7);

  const left = geometry.x(holes[0]) - pitch * 0.6;
  return (
    <g class="board">
      <rect
        class="plank"
        x={left}
        y={boardY - pitch / 2}
        width={(holes.length + 0.2) * pitch}
        height={pitch}
        rx={pitch / 2}
      />
      {holes.map((hole) => (
        <g key={hole}>
          <circle class="hole" cx={geometry.x(hole)} cy={boardY} r={radius * 0.5} />
          <text class="soft" x={geometry.x(hole)} y={boardY + pitch / 2 + 15}>
            {hole + 1}
          </text>
        </g>
      ))}
      {marked && !choices && <path class="arc active" d={arc(marked)} />}
      {choices?.choices.map(({ jump, best }) => {
        const [x, y] = [geometry.x(holeUnder(jump)), boardY - pitch * 1.08];
        const isBest = best === choices.best;
        const width = String(best).length * 7 + (isBest ? 24 : 13);
        return (
          <g key={holeUnder(jump)} class={isBest ? 'choice best' : 'choice'}>
            <path class="arc" d={arc(jump)} />
            <rect x={x - width / 2} y={y - 10} width={width} height={20} rx={10} />
            <text x={x} y={y + 4}>
              {isBest ? `✓${best}` : best}
            </text>
          </g>
        );
      })}
      <g>{holes.filter((hole) => board[hole] === PEG || hole === jumped).map(peg)}</g>
    </g>
  );
}
