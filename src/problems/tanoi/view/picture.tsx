import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { counted, grouped } from '../../../base/text/words';
import { Canvas } from '../../../viewer/canvas';
import { onKeys } from '../../../viewer/keys';
import { clamp, range } from '../../../viewer/numbers';
import { type Motion, useMotion } from '../../../viewer/player/motion';
import { useCanvasViewport } from '../../../viewer/viewport';
import type { Goal } from '../learn';
import { GOAL, holds, type Move, START, type TanoiState } from '../position';
import { Disk, diskWidth } from './disk';

/** Enough for its number. */
const THINNEST_DISK = 14;
/** Up to so many disks, other things give way so that all of them can be drawn. */
export const FEW_DISKS = 12;
const FEWEST_SLOTS = 4;
/** A disk is at most this share of the picture's width thick. */
const THICKEST_SHARE = 1 / 15;
const CLOSE_UP_DISK = 19;
const CLOSE_UP_SHARE = 0.6;
/** A lower picture has room for the close-up alone. */
const LEAST_HEIGHT_WITH_OUTLINE = 280;

/** Every disk where they fit; otherwise the tops of the piles close up, over an outline of the whole. */
export function TanoiPicture(
  props: PegsProps & { caption?: string; onPeg?: (peg: number) => void },
): JSX.Element {
  const { position, total, held, caption, onPeg } = props;
  const view = useCanvasViewport();
  const width = Math.min(view.width - 8, 1300);
  const room = Math.max(view.height, HEADROOM + FOOTROOM + (FEWEST_SLOTS + 1.4) * THINNEST_DISK);
  const whole = { left: (view.width - width) / 2, width, top: 0, height: room };
  return (
    <Canvas
      view={view}
      label="The three pegs"
      drawing={{ width: view.width, height: room }}
      caption={caption}
      wantsRoom={total <= FEW_DISKS && total > slotsIn(room, THINNEST_DISK)}
    >
      <Towers {...props} band={whole} />
      {onPeg &&
        position.pegs.map((disks, peg) => (
          <rect
            key={peg}
            class="target"
            role="button"
            tabindex={0}
            aria-label={`Peg ${peg + 1}, ${disks.length > 0 ? `disk ${disks.at(-1)} on top` : 'empty'}`}
            aria-pressed={peg === held}
            x={pegX(whole, peg) - width / 6 + 2}
            y={2}
            width={width / 3 - 4}
            height={room - 4}
            rx={8}
            onClick={() => onPeg(peg)}
            onKeyDown={onKeys({ Enter: () => onPeg(peg), ' ': () => onPeg(peg) })}
          />
        ))}
    </Canvas>
  );
}

/** How many disks of some thickness a pile has room for. */
function slotsIn(height: number, thickness: number): number {
  return Math.floor((height - HEADROOM - FOOTROOM) / thickness - 1.4);
}

function Towers({ band, ...props }: PegsProps & { band: Band }): JSX.Element {
  const { position, total } = props;
  const room = band.height;
  if (total <= slotsIn(room, THINNEST_DISK)) {
    const slots = Math.max(total, 3);
    const height = Math.min(
      room,
      HEADROOM + FOOTROOM + (slots + 1.4) * band.width * THICKEST_SHARE,
    );
    return <Pegs {...props} band={{ ...band, top: (room - height) / 2, height }} slots={slots} />;
  }
  const hasOutline = room >= LEAST_HEIGHT_WITH_OUTLINE;
  const height = room * (hasOutline ? CLOSE_UP_SHARE : 1);
  const slots = clamp(
    slotsIn(height, hasOutline ? CLOSE_UP_DISK : THINNEST_DISK),
    FEWEST_SLOTS,
    14,
  );
  return (
    <>
      {hasOutline && (
        <Outline
          position={position}
          total={total}
          band={{ ...band, top: height, height: room - height }}
        />
      )}
      <Pegs {...props} band={{ ...band, height }} slots={slots} />
    </>
  );
}

/** A move of the top disk or, with a height, of a whole tower. */
interface Carry extends Move {
  readonly height?: number;
}

interface PegsProps {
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

interface Band {
  readonly left: number;
  readonly width: number;
  readonly top: number;
  readonly height: number;
}

/** Above the pegs for a disk in flight and its arrow; below them for their names. */
export const HEADROOM = 30;
const FOOTROOM = 28;

function pegX({ left, width }: Band, peg: number): number {
  return left + (width * (peg + 0.5)) / 3;
}

/** Where the disks of three piles go. Of a pile of more than `slots`, only the top is drawn. */
interface Piles {
  readonly band: Band;
  readonly slots: number;
  readonly floor: number;
  readonly thickness: number;
  readonly pegTop: number;
  readonly widest: number;
  /** By peg: how many disks at the bottom are left out. */
  readonly hidden: readonly number[];
  readonly topOf: (peg: number, level: number) => number;
}

function pilesOf({ pegs }: TanoiState, band: Band, slots: number): Piles {
  const floor = band.top + band.height - FOOTROOM;
  const thickness = clamp(
    (band.height - HEADROOM - FOOTROOM) / (slots + 1.4),
    THINNEST_DISK,
    band.width * THICKEST_SHARE,
  );
  // Hiding in strides keeps a pile from shifting at every move.
  const stride = Math.ceil(slots / 2);
  const hidden = pegs.map(({ length }) =>
    Math.max(0, Math.ceil((length - slots) / stride) * stride),
  );
  return {
    band,
    slots,
    floor,
    thickness,
    hidden,
    pegTop: floor - (slots + 0.4) * thickness,
    widest: band.width / 3 - 14,
    topOf: (peg, level) => floor - (level - hidden[peg] + 1) * thickness,
  };
}

/** The three pegs with numbered disks. */
function Pegs(props: PegsProps & { band: Band; slots: number }): JSX.Element {
  const { position, total, motion, marked, held, goal, band, slots } = props;
  const { pegs, unmoved } = position;
  const piles = pilesOf(position, band, slots);
  const { thickness, pegTop, hidden, topOf } = piles;
  const flyer = useMotion<SVGGElement, Carry>(motion, (motion) =>
    flightOf(motion, position, piles),
  );
  const landing = motion && endsOf(motion).landing;

  const disk = (peg: number, level: number): JSX.Element => {
    const size = pegs[peg][level];
    const isHeld = peg === held && level === pegs[peg].length - 1;
    return (
      <Disk
        key={level - hidden[peg]}
        size={size}
        total={total}
        x={pegX(band, peg)}
        y={isHeld ? pegTop - thickness - 3 : topOf(peg, level)}
        width={diskWidth(size, total, piles.widest)}
        height={thickness}
        isUnmoved={peg === START && level < unmoved}
        isPlaced={peg === GOAL && size === total - level}
        look={goal && lookIn(goal, size, peg, level)}
      />
    );
  };
  const pile = (peg: number, from: number, to: number): JSX.Element[] =>
    range(from, to).map((level) => disk(peg, level));
  const firstFlying = (peg: number): number =>
    Math.max(hidden[peg], pegs[peg].length - (peg === landing ? (motion?.move.height ?? 1) : 0));

  return (
    <g>
      {pegs.map((_, peg) => (
        <g key={peg}>
          <Post peg={peg} piles={piles} goal={goal} />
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

function Post({ peg, piles, goal }: { peg: number; piles: Piles; goal?: Goal }): JSX.Element {
  const { band, floor, pegTop, widest } = piles;
  const x = pegX(band, peg);
  const hidden = piles.hidden[peg];
  return (
    <>
      <rect class="post" x={x - 3} y={pegTop} width={6} height={floor - pegTop + 3} rx={3} />
      {hidden > 0 ? (
        <path class="cut-off" d={`M${x - widest / 2} ${floor + 3}h${widest}`} />
      ) : (
        <rect class="post" x={x - widest / 2 - 3} y={floor} width={widest + 6} height={6} rx={3} />
      )}
      <text class={peg === goal?.target ? 'aim' : undefined} x={x} y={floor + 22}>
        Peg {peg + 1}
        {peg === goal?.target && ': target'}
        {peg === goal?.spare && ': spare'}
        {hidden > 0 &&
          (widest < 170 && goal ? ` +${grouped(hidden)}` : ` · ${grouped(hidden)} more`)}
      </text>
    </>
  );
}

function endsOf({ move: { from, to }, isBackward }: Motion<Carry>): {
  source: number;
  landing: number;
} {
  return isBackward ? { source: to, landing: from } : { source: from, landing: to };
}

/** Up, across and down, measured from where the disks come to rest. */
function flightOf(motion: Motion<Carry>, { pegs }: TanoiState, piles: Piles): Keyframe[] {
  const { band, slots, pegTop, thickness, hidden, topOf } = piles;
  const { source, landing } = endsOf(motion);
  const carried = motion.move.height ?? 1;
  const rest = topOf(landing, Math.max(hidden[landing], pegs[landing].length - carried));
  const dx = pegX(band, source) - pegX(band, landing);
  const lift =
    Math.max(pegTop - thickness - 3, band.top + (Math.min(carried, slots) - 1) * thickness) - rest;
  const stops = [
    [dx, topOf(source, pegs[source].length) - rest],
    [dx, lift],
    [0, lift],
    [0, 0],
  ];
  return stops.map(([x, y]) => ({ transform: `translate(${x}px, ${y}px)` }));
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

const CAPTION_HEIGHT = 22;

interface OutlineProps {
  readonly position: TanoiState;
  readonly total: number;
  readonly band: Band;
}

/** All the disks at once, to scale, where there are too many to draw one by one. */
function Outline({ position: { pegs, unmoved }, total, band }: OutlineProps): JSX.Element {
  const floor = band.top + band.height - CAPTION_HEIGHT;
  const thickness = (band.height - CAPTION_HEIGHT - 6) / total;
  const widest = band.width / 3 - 14;
  // Layers thinner than a pixel cannot be told apart, and are slow to draw.
  const stride = Math.ceil(1 / thickness);
  const heightAt = (level: number): number => rounded(floor - level * thickness);

  function shape(peg: number, from: number, to: number): string {
    const middle = pegX(band, peg);
    const lefts: string[] = [];
    const rights: string[] = [];
    for (let level = from; level < to; level += stride) {
      const half = 3 + ((widest / 2 - 3) * pegs[peg][level]) / total;
      lefts.push(`H${rounded(middle - half)}V${heightAt(Math.min(to, level + stride))}`);
      rights.push(`H${rounded(middle + half)}V${heightAt(level)}`);
    }
    return `M${middle} ${heightAt(from)}${lefts.join('')}${rights.reverse().join('')}z`;
  }

  const [stack, ...heaps] = useMemo(
    () => [
      shape(START, 0, unmoved),
      ...pegs.map((disks, peg) => shape(peg, peg === START ? unmoved : 0, disks.length)),
    ],
    [pegs, unmoved, band.left, band.width, band.top, band.height],
  );

  return (
    <g>
      <path class="heap unmoved" d={stack} />
      {pegs.map((disks, peg) => (
        <g key={peg}>
          <path class="heap" d={heaps[peg]} />
          <rect
            class="post"
            x={pegX(band, peg) - widest / 2 - 3}
            y={floor}
            width={widest + 6}
            height={4}
            rx={2}
          />
          <text class="soft" x={pegX(band, peg)} y={floor + 17}>
            {counted(disks.length, 'disk')}
            {peg === START && unmoved > 0 && widest > 170 && `, ${unmoved} unsorted`}
          </text>
        </g>
      ))}
    </g>
  );
}

function rounded(pixels: number): number {
  return Math.round(pixels * 10) / 10;
}
