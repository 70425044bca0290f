// Which part of a drawing is in view, and at which scale. It follows the step, and the user's zooming and panning.
import { select } from 'd3-selection';
import {
  type D3ZoomEvent,
  zoom,
  type ZoomBehavior,
  zoomIdentity,
  zoomTransform,
  type ZoomTransform,
} from 'd3-zoom';
import type { RefObject } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { clamp } from './numbers';
import { type Area, type Point, type Size, startShowing } from './viewport';

/** A small drawing is enlarged up to this much. */
export const LARGEST_FIT = 1.9;
const LEAST_ZOOM = 0.1;
export const MOST_ZOOM = 8;
/** What is followed stays this far from the edges, where the drawing fades. */
const FOLLOW_MARGIN = 22;

export interface Camera {
  readonly transform: ZoomTransform;
  /** In the drawing's coordinates. */
  readonly seen: Area;
  /** The sides of the view past which the drawing goes on. */
  readonly hiddenSides: readonly string[];
  /** It has moved by itself, and so is animated. */
  readonly isGliding: boolean;
  /** The scale is the user's. */
  readonly isZoomed: boolean;
  readonly canZoomOut: boolean;
  zoomBy(factor: number): void;
  /** Returns whether there was room to move. */
  panBy(x: number, y: number): boolean;
  reveal(area: Area): void;
  /** Shows the whole drawing. If that is shown already, goes back to a legible scale. */
  readonly fit: () => void;
}

type Extent = [[number, number], [number, number]];

type Behaviour = ZoomBehavior<SVGSVGElement, unknown>;

interface CameraState {
  transform: ZoomTransform;
  /** The user's scale: a number, or whatever shows the whole. */
  scale?: number | 'whole';
  /** The room and the areas that it last followed. */
  followed: string;
  isGliding: boolean;
  isPanned: boolean;
}

/** Below `leastScale`, the drawing is panned rather than shrunk. */
export function useCamera(
  svg: RefObject<SVGSVGElement | null>,
  view: Size,
  drawing: Size,
  follows: readonly Area[],
  leastScale: number,
): Camera {
  const behaviour = useMemo(() => zoom<SVGSVGElement, unknown>(), []);
  const state = useRef<CameraState>({
    transform: zoomIdentity,
    followed: '',
    isGliding: false,
    isPanned: false,
  }).current;
  const [, setMoves] = useState(0);
  const redraw = (): void => setMoves((moves) => moves + 1);

  const { legible, whole } = scalesOf(view, drawing, leastScale);
  const k = Math.max(whole, state.scale === 'whole' ? whole : (state.scale ?? legible));
  behaviour
    .extent(extentOf(view))
    .translateExtent(extentOf(drawing))
    .scaleExtent([whole, MOST_ZOOM]);
  const showing = (areas: readonly Area[]): ZoomTransform =>
    behaviour.constrain()(
      transformShowing(areas, state.transform, view, k),
      extentOf(view),
      extentOf(drawing),
    );

  follow(state, view, [drawing.width, drawing.height, follows], k, () => showing(follows));
  const { transform } = state;
  const [x, y] = transform.invert([0, 0]);
  const seen = { x, y, width: view.width / k, height: view.height / k };
  const hiddenSides = sidesBeyond(seen, drawing);
  state.isPanned = hiddenSides.length > 0;

  useLayoutEffect(() => listen(svg.current!, behaviour, state, redraw), []);
  useLayoutEffect(() => {
    if (zoomTransform(svg.current!) !== transform)
      behaviour.transform(select(svg.current!), transform);
  }, [transform]);

  return {
    transform,
    seen,
    hiddenSides,
    isGliding: state.isGliding,
    isZoomed: k !== legible,
    canZoomOut: k > whole,
    zoomBy: (factor) => behaviour.scaleBy(select(svg.current!), factor),
    panBy: (across, down) => pan(svg.current!, behaviour, state, { x: -across / k, y: -down / k }),
    reveal: (area) => behaviour.transform(select(svg.current!), showing([area])),
    fit() {
      state.scale = k > whole && whole < legible ? 'whole' : undefined;
      redraw();
    },
  };
}

/** The scale at which a drawing opens, and the one at which all of it is in view. */
function scalesOf(
  view: Size,
  drawing: Size,
  leastScale: number,
): { legible: number; whole: number } {
  const fitting = Math.min(view.width / drawing.width, view.height / drawing.height) || 1;
  const legible = clamp(fitting, leastScale, LARGEST_FIT);
  return { legible, whole: clamp(fitting, LEAST_ZOOM, legible) };
}

/** Moves only for another subject, room or scale: between one step and the next, the user may look wherever they like. */
function follow(
  state: CameraState,
  view: Size,
  subject: unknown,
  k: number,
  transformOf: () => ZoomTransform,
): void {
  const room = `${view.width} ${view.height};`;
  const followed = room + JSON.stringify(subject);
  if (view.width > 0 && (followed !== state.followed || k !== state.transform.k)) {
    state.isGliding = state.followed.startsWith(room);
    state.transform = transformOf();
    state.followed = followed;
  }
}

function extentOf({ width, height }: Size): Extent {
  return [
    [0, 0],
    [width, height],
  ];
}

/** Moves no farther than it must. Where the areas are too far apart, the earlier ones win. */
function transformShowing(
  areas: readonly Area[],
  from: ZoomTransform,
  view: Size,
  k: number,
): ZoomTransform {
  let [left, top] = from.invert([0, 0]);
  const margin = FOLLOW_MARGIN / k;
  for (const { x, y, width, height } of areas.toReversed()) {
    left = startShowing(left, view.width / k, x - margin, x + width + margin);
    top = startShowing(top, view.height / k, y - margin, y + height + margin);
  }
  return zoomIdentity.scale(k).translate(-left, -top);
}

function sidesBeyond({ x, y, width, height }: Area, drawing: Size): string[] {
  const beyond = {
    left: x,
    top: y,
    right: drawing.width - x - width,
    bottom: drawing.height - y - height,
  };
  return Object.entries(beyond).flatMap(([side, by]) => (by > 1 ? side : []));
}

/** Returns whether there was room to move. */
function pan(svg: SVGSVGElement, behaviour: Behaviour, state: CameraState, by: Point): boolean {
  const before = `${state.transform}`;
  behaviour.translateBy(select(svg), by.x, by.y);
  state.isGliding = false;
  return `${state.transform}` !== before;
}

function listen(
  svg: SVGSVGElement,
  behaviour: Behaviour,
  state: CameraState,
  redraw: () => void,
): void {
  behaviour
    .filter((event) => startsGesture(event, state.isPanned))
    .clickDistance(5)
    .wheelDelta(({ deltaY }: WheelEvent) => -clamp(deltaY, -30, 30) / 100)
    .on('zoom', ({ transform, sourceEvent }: D3ZoomEvent<SVGSVGElement, unknown>) => {
      if (transform === state.transform) return;
      if (transform.k !== state.transform.k) state.scale = transform.k;
      Object.assign(state, { transform, isGliding: !sourceEvent });
      redraw();
    });
  // Two quick picks are no double click.
  select(svg).call(behaviour).on('dblclick.zoom', null);
}

/** One finger or the mouse drags a drawing only if some of it is hidden, and not by a part that is itself dragged. */
function startsGesture(event: MouseEvent | TouchEvent, isPanned: boolean): boolean {
  if (event.type === 'wheel') return event.ctrlKey || event.metaKey;
  if ('touches' in event ? event.touches.length > 1 : event.button !== 0) return 'touches' in event;
  return isPanned && !(event.target as Element).closest('.draggable');
}
