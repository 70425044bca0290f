import type { JSX } from 'preact';
import { clamp, range } from '../../../viewer/numbers';
import { type Motion, useMotion } from '../../../viewer/player/motion';
import { isTouchScreen } from '../../../viewer/viewport';
import { type Board, holeUnder, type Jump, PEG } from '../board';
import type { RatedJump } from '../trace';

export const GUTTER = 34;
export const CAPTION_HEIGHT = 14;
const SCROLLING_PITCH = 44;
/** Holes nearer than this have no room for a number each, so only the odd ones get theirs. */
const NUMBERED_PITCH = 18;

/** Where the holes and the rows of earlier boards go, in a view of some size. */
export class Geometry {
  /** From one hole to the next. */
  readonly pitch: number;
  readonly radius: number;
  readonly width: number;
  readonly boardY: number;
  /** Where the rows of earlier boards begin. */
  readonly rowsTop: number;
  readonly rowHeight: number;
  private readonly margin: number;

  constructor(
    private readonly holes: number,
    private readonly view: { width: number; height: number; left: number },
    /** How many rows to expect, so that a short solution sits near the middle and holds still. */
    rows: number,
    /** A board whose holes would be nearer than this scrolls. */
    leastPitch: number,
  ) {
    const fitting = Math.min((view.width - 2 * GUTTER) / holes, clamp(view.height / 6.5, 28, 88));
    this.pitch = fitting >= leastPitch ? fitting : SCROLLING_PITCH;
    this.radius = this.pitch * 0.34;
    this.width = Math.floor(holes * this.pitch + 2 * GUTTER);
    this.margin = GUTTER + Math.max(0, view.width - this.width) / 2;
    const above = this.pitch * 1.1 + 14;
    const below = this.pitch / 2 + 32;
    const sharing = (view.height - above - below - CAPTION_HEIGHT - 5) / rows;
    this.rowHeight = clamp(Math.min(this.pitch * 1.2, sharing), 14, 80);
    const spare = view.height - above - below - CAPTION_HEIGHT - 5 - rows * this.rowHeight;
    this.boardY = above + Math.max(0, spare * 0.4);
    this.rowsTop = this.boardY + below;
  }

  /** The centre of a hole, in the view. */
  x(hole: number): number {
    return this.margin + (hole + 0.5) * this.pitch - this.view.left;
  }

  /** The first hole that is in view, and the one after the last. */
  get visible(): [first: number, end: number] {
    const first = Math.floor((this.view.left - this.margin) / this.pitch) - 1;
    const end = first + Math.ceil(this.view.width / this.pitch) + 3;
    return [Math.max(0, first), Math.min(this.holes, end)];
  }

  /** The centres of the columns beside the rows. They stay in view while the board scrolls. */
  get gutters(): [left: number, right: number] {
    return [this.margin - GUTTER / 2, this.view.width - this.margin + GUTTER / 2];
  }

  /** How far to scroll to bring a hole to the middle; undefined if it is well in view already. */
  scrollFor(hole: number): number | undefined {
    const x = this.x(hole);
    const edge = GUTTER + 1.5 * this.pitch;
    const isInView = x > edge && x < this.view.width - edge;
    return isInView ? undefined : this.view.left + x - this.view.width / 2;
  }
}

/** How near the holes may be: a jump's label needs room, and so does a pointer or a finger. */
export function leastPitchFor(use: 'watching' | 'choices' | 'picking'): number {
  return { watching: 12, choices: 25, picking: isTouchScreen() ? 24 : 21 }[use];
}

/** An arc with an arrowhead, from one point over to another at the same height. */
function arcPath(from: number, to: number, y: number, rise: number, head: number): string {
  const dx = (to - from) / 2;
  const dy = 2 * rise;
  const angle = Math.atan2(dy, dx);
  const barb = (turn: number): string =>
    `${to - head * Math.cos(angle + turn)} ${y - head * Math.sin(angle + turn)}`;
  return `M${from} ${y}Q${from + dx} ${y - dy} ${to} ${y}M${barb(0.5)}L${to} ${y}L${barb(-0.5)}`;
}

/** A disc on the line y = 0. */
export function dotPath(x: number, radius: number): string {
  const half = `a${radius} ${radius} 0 1 0`;
  return `M${x - radius} 0${half} ${2 * radius} 0${half} ${-2 * radius} 0`;
}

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
  const { marked, choices, geometry } = props;
  const { pitch, radius, boardY } = geometry;
  const holes = range(...geometry.visible);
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
          {(pitch >= NUMBERED_PITCH || hole % 2 === 0) && (
            <text class="soft" x={geometry.x(hole)} y={boardY + pitch / 2 + 16}>
              {hole + 1}
            </text>
          )}
        </g>
      ))}
      {marked && !choices && <path class="arc active" d={arcOf(marked, geometry)} />}
      {choices && <Choices choices={choices} geometry={geometry} />}
      <Pegs {...props} holes={holes} />
    </g>
  );
}

function Pegs(
  props: BoardProps & { geometry: BoardGeometry; holes: readonly number[] },
): JSX.Element {
  const { board, motion, marked, held, choices, geometry, holes } = props;
  const { pitch, radius, boardY } = geometry;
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

  const animated = new Map([
    [flying, flyer],
    [jumped, fader],
  ]);
  const peg = (hole: number): JSX.Element => {
    const isActive = hole === held || (!choices && marked?.includes(hole));
    return (
      <circle
        key={hole}
        ref={animated.get(hole)}
        class={`peg ${isActive ? 'active' : ''} ${board[hole] === PEG ? '' : 'gone'}`}
        cx={geometry.x(hole)}
        cy={hole === held ? boardY - pitch * 0.4 : boardY}
        r={radius}
      />
    );
  };
  return <g>{holes.filter((hole) => board[hole] === PEG || hole === jumped).map(peg)}</g>;
}

function arcOf([from, to]: Jump, geometry: BoardGeometry): string {
  const { pitch, boardY } = geometry;
  return arcPath(
    geometry.x(from),
    geometry.x(to),
    boardY - pitch * 0.56,
    pitch * 0.52,
    Math.min(7, pitch / 3),
  );
}

/** Each jump that can be made, with the fewest pegs that it can lead to. */
function Choices({
  choices,
  geometry,
}: Required<Pick<BoardProps, 'choices'>> & { geometry: BoardGeometry }): JSX.Element {
  const { pitch, boardY } = geometry;
  return (
    <>
      {choices.choices.map(({ jump, best }) => {
        const x = geometry.x(holeUnder(jump));
        const y = boardY - pitch * 1.08;
        const isBest = best === choices.best;
        const width = String(best).length * 7 + (isBest ? 17 : 11);
        return (
          <g key={holeUnder(jump)} class={isBest ? 'choice best' : 'choice'}>
            <path class="arc" d={arcOf(jump, geometry)} />
            <rect x={x - width / 2} y={y - 10} width={width} height={20} rx={10} />
            <text x={x} y={y + 4}>
              {isBest ? `✓${best}` : best}
            </text>
          </g>
        );
      })}
    </>
  );
}
