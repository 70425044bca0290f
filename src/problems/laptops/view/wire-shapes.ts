// The shape of a wire: straight between two points, and smooth through more.
import { between } from '../../../viewer/graph-layout';
import type { Point } from '../../../viewer/viewport';

const SAMPLES_A_BEND = 6;

export function curve(points: readonly Point[]): string {
  const written = (some: readonly Point[]): string => some.map(({ x, y }) => `${x} ${y}`).join(' ');
  if (points.length === 2) return `M${written(points)}`;
  return `M${written([points[0]])}${beziersOf(points)
    .map(([, ...rest]) => `C${written(rest)}`)
    .join('')}`;
}

/** Points along a smooth wire. */
export function samplesOf(points: readonly Point[]): Point[] {
  const along = (controls: readonly Point[], share: number): Point =>
    controls.length === 1
      ? controls[0]
      : along(
          controls.slice(1).map((next, at) => between(controls[at], next, share)),
          share,
        );
  const samples = beziersOf(points).flatMap((controls) =>
    Array.from({ length: SAMPLES_A_BEND }, (_, at) => along(controls, (at + 1) / SAMPLES_A_BEND)),
  );
  return [points[0], ...samples];
}

function beziersOf(points: readonly Point[]): Point[][] {
  return points.slice(1).map((end, at) => {
    const start = points[at];
    const reach = (end.x - start.x) / 2.4;
    const leaving = { x: start.x + reach, y: start.y + slopeAt(points, at) * reach };
    const arriving = { x: end.x - reach, y: end.y - slopeAt(points, at + 1) * reach };
    return [start, leaving, arriving, end];
  });
}

/** Level at the ends and at every turn; between two slopes of one way, a blend that cannot overshoot. */
function slopeAt(points: readonly Point[], at: number): number {
  const before = points[at - 1];
  const here = points[at];
  const after = points[at + 1];
  if (!before || !after) return 0;
  const into = (here.y - before.y) / (here.x - before.x);
  const out = (after.y - here.y) / (after.x - here.x);
  return into * out > 0 ? (2 * into * out) / (into + out) : 0;
}

/** A smooth line arrives level, and a straight one at its own angle. */
export function arrowhead(points: readonly Point[], size: number): string {
  const [before, tip] = points.slice(-2);
  const { x, y } = normalOf(points.length > 2 ? { x: before.x, y: tip.y } : before, tip);
  return `M${tip.x} ${tip.y}l${size * (x / 2 - y)} ${size * (y / 2 + x)}l${-size * x} ${-size * y}z`;
}

/** Of length 1, at a right angle to the way from one point to another. */
export function normalOf(a: Point, b: Point): Point {
  const length = Math.hypot(b.x - a.x, b.y - a.y);
  return { x: (a.y - b.y) / length, y: (b.x - a.x) / length };
}
