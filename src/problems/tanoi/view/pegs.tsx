import type { JSX } from 'preact';
import { grouped } from '../../../base/text/words';
import { clamp } from '../../../viewer/numbers';
import { type Motion, useMotion } from '../../../viewer/player/motion';
import type { Goal } from '../learn';
import { GOAL, holds, type Move, START, type TanoiState } from '../position';
import { Disk, diskWidth } from './disk';

/** A move of the top disk or, with a height, of a whole tower. */
interface Carry extends Move {
  readonly height?: number;
}

export interface PegsProps {
  readonly position: TanoiState;
  readonly total: number;
  readonly motion?: Motion<Carry>;
  /** The move to draw an arrow for: the last one made, or a hint. */
  readonly marked?: Move & { readonly fault?: string };
  /** The peg whose top disk is picked up. */
  readonly held?: number;
  /** Brings out the disks of one call of the method, and their target. */
  readonly goal?: Goal;
}

export interface Band {
  readonly left: number;
  readonly width: number;
  readonly top: number;
  readonly height: number;
}

/** Above the pegs for a disk in flight and its arrow; below them for their names. */
export const HEADROOM = 34;
export const FOOTROOM = 30;

export function pegX({ left, width }: Band, peg: number): number {
  return left + (width * (peg + 0.5)) / 3;
}

/** The three pegs with numbered disks. Of a pile of more than `slots`, only the top is drawn. */
export function Pegs(props: PegsProps & { band: Band; slots: number }): JSX.Element {
  const { position, total, motion, marked, held, goal, band, slots } = props;
  const { pegs, unmoved } = position;
  const floor = band.top + band.height - FOOTROOM;
  const thickness = clamp((band.height - HEADROOM - FOOTROOM) / (slots + 1.4), 1, band.width / 20);
  const pegTop = floor - (slots + 0.4) * thickness;
  const widest = band.width / 3 - 14;
  const isNarrow = widest < 170;

  // Hiding in strides keeps a pile from shifting at every move.
  const stride = Math.ceil(slots / 2);
  const hidden = pegs.map(({ length }) =>
    Math.max(0, Math.ceil((length - slots) / stride) * stride),
  );
  const topOf = (peg: number, level: number): number =>
    floor - (level - hidden[peg] + 1) * thickness;

  const [source, landing] = motion?.isBackward
    ? [motion.move.to, motion.move.from]
    : [motion?.move.from, motion?.move.to];
  const carried = motion?.move.height ?? 1;
  const flyer = useMotion<SVGGElement, Carry>(motion, () => {
    const rest = topOf(landing!, Math.max(hidden[landing!], pegs[landing!].length - carried));
    const dx = pegX(band, source!) - pegX(band, landing!);
    const lift =
      Math.max(pegTop - thickness - 3, band.top + (Math.min(carried, slots) - 1) * thickness) -
      rest;
    const stops = [
      [dx, topOf(source!, pegs[source!].length) - rest],
      [dx, lift],
      [0, lift],
      [0, 0],
    ];
    return stops.map(([x, y]) => ({ transform: `translate(${x}px, ${y}px)` }));
  });

  const disk = (peg: number, level: number): JSX.Element => {
    const size = pegs[peg][level];
    const isTop = level === pegs[peg].length - 1;
    return (
      <Disk
        key={level - hidden[peg]}
        size={size}
        total={total}
        x={pegX(band, peg)}
        y={isTop && peg === held ? pegTop - thickness - 3 : topOf(peg, level)}
        width={diskWidth(size, total, widest)}
        height={thickness}
        isUnmoved={peg === START && level < unmoved}
        isPlaced={peg === GOAL && size === total - level}
        look={goal && lookIn(goal, size, peg, level)}
      />
    );
  };
  const pile = (peg: number, from: number, to: number): JSX.Element[] =>
    pegs[peg].slice(from, to).map((_, offset) => disk(peg, from + offset));
  const firstFlying = (peg: number): number =>
    Math.max(hidden[peg], pegs[peg].length - (peg === landing ? carried : 0));

  return (
    <g>
      {pegs.map((disks, peg) => (
        <g key={peg}>
          <rect
            class="post"
            x={pegX(band, peg) - 3}
            y={pegTop}
            width={6}
            height={floor - pegTop + 3}
            rx={3}
          />
          {hidden[peg] > 0 ? (
            <path class="cut-off" d={`M${pegX(band, peg) - widest / 2} ${floor + 3}h${widest}`} />
          ) : (
            <rect
              class="post"
              x={pegX(band, peg) - widest / 2 - 3}
              y={floor}
              width={widest + 6}
              height={6}
              rx={3}
            />
          )}
          <text class={peg === goal?.target ? 'aim' : undefined} x={pegX(band, peg)} y={floor + 22}>
            Peg {peg + 1}
            {peg === goal?.target && ': target'}
            {peg === goal?.spare && ': spare'}
            {hidden[peg] > 0 &&
              (isNarrow && goal ? ` +${grouped(hidden[peg])}` : ` · ${grouped(hidden[peg])} more`)}
          </text>
          {pile(peg, hidden[peg], firstFlying(peg))}
        </g>
      ))}
      {marked && (
        <Route
          from={pegX(band, marked.from)}
          to={pegX(band, marked.to)}
          y={pegTop - 6}
          isIllegal={!!marked.fault}
        />
      )}
      <g ref={flyer}>
        {landing !== undefined && pile(landing, firstFlying(landing), pegs[landing].length)}
      </g>
    </g>
  );
}

function lookIn(goal: Goal, disk: number, peg: number, level: number): string {
  if (disk === goal.disk) return 'chosen';
  if (goal.blockers && holds(goal.blockers, disk, peg, level)) return 'blocker';
  return holds(goal, disk, peg, level) ? 'involved' : 'aside';
}

function Route(props: { from: number; to: number; y: number; isIllegal: boolean }): JSX.Element {
  const { from, to, y, isIllegal } = props;
  const bend = 10 * Math.sign(to - from);
  const arrow = `M${from} ${y}v-8q0 -10 ${bend} -10H${to - bend}q${bend} 0 ${bend} 10v8m-5 -6l5 6l5 -6`;
  const cross = `M${(from + to) / 2 - 8} ${y - 26}l16 16m0 -16l-16 16`;
  return (
    <path class={isIllegal ? 'route illegal' : 'route'} d={isIllegal ? arrow + cross : arrow} />
  );
}
