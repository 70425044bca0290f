// The one surface that every picture is drawn on. It fits a drawing to its room, follows what the
// step is about, and zooms and pans by mouse, keys and fingers.
import { select } from 'd3-selection';
import { type D3ZoomEvent, zoom, zoomIdentity, zoomTransform, type ZoomTransform } from 'd3-zoom';
import type { ComponentChildren, HTMLAttributes, JSX, RefObject } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { useKeys } from './keys';
import { clamp } from './numbers';
import { type Area, type Point, type Size, startShowing, type Viewport } from './viewport';
import { Button } from './widgets';

/** A small drawing is enlarged up to this much. It is never shrunk unasked, as its text must stay legible. */
export const LARGEST_FIT = 1.9;
const [LEAST_ZOOM, MOST_ZOOM] = [0.1, 8];
const ZOOM_STEP = 1.3;
const PAN_STEP = 60;
/** What is followed stays this far from the edges, where the drawing fades. */
const FOLLOW_MARGIN = 22;

interface CanvasProps extends Omit<HTMLAttributes<HTMLDivElement>, 'children'> {
  readonly view: Viewport;
  readonly label: string;
  /** The size of a drawing that has one of its own. Any other is drawn at the size of the view. */
  readonly drawing?: Size;
  /** The parts of `drawing` to keep in view, the most important first. */
  readonly follows?: readonly Area[];
  /** Replaces 1 as the scale below which `drawing` is panned rather than shrunk. */
  readonly leastScale?: number;
  /** For a drawing of any length, which the view scrolls over and which draws only the part in view. */
  readonly scrolls?: Partial<Size>;
  /** The key to the drawing. */
  readonly caption?: ComponentChildren;
  /** A function is told which part of `drawing` is in view, and may leave the rest out. */
  readonly children: ComponentChildren | ((seen: Area) => ComponentChildren);
}

export function Canvas(props: CanvasProps): JSX.Element {
  const { view, label, drawing, follows, leastScale, scrolls, caption, children, ...rest } = props;
  const { unit, width, height } = view;
  const svg = useRef<SVGSVGElement>(null);
  const camera = useCamera(svg, view, drawing ?? view, follows ?? [], leastScale);
  const { seen, hiddenSides, transform } = camera;
  const isPanned = hiddenSides.length > 0;
  const isScrolled = (scrolls?.width ?? 0) > width + 1 || (scrolls?.height ?? 0) > height + 1;
  useWholeWords(svg, isPanned || isScrolled);

  const [zoomIn, zoomOut] = [ZOOM_STEP, 1 / ZOOM_STEP].map((by) => () => camera.zoomBy(by));
  const pan = (across: number, down: number) => () =>
    camera.panBy(across * PAN_STEP, down * PAN_STEP);
  useKeys({
    '+': zoomIn,
    '=': zoomIn,
    '-': zoomOut,
    0: camera.fit,
    'Shift+ArrowLeft': pan(-1, 0),
    'Shift+ArrowRight': pan(1, 0),
    'Shift+ArrowUp': pan(0, -1),
    'Shift+ArrowDown': pan(0, 1),
  });

  function onWheel(event: WheelEvent): void {
    if (event.ctrlKey || event.metaKey || isScrolled) return;
    if (camera.panBy(event.deltaX, event.deltaY)) event.preventDefault();
  }

  function onFocusIn({ target }: FocusEvent): void {
    if (isPanned && target instanceof SVGGraphicsElement && target.matches(':focus-visible'))
      camera.reveal(target.getBBox());
  }

  const atLeast = (length = 0): string => `max(100%, ${Math.floor(length * unit)}px)`;
  const isExportedWhole = drawing && typeof children !== 'function';
  return (
    <>
      <div class="canvas" ref={view.ref} role="group" aria-label={label} tabIndex={0} {...rest}>
        <div
          class="extent"
          style={{ width: atLeast(scrolls?.width), height: atLeast(scrolls?.height) }}
        >
          <svg
            ref={svg}
            class="picture"
            role="none"
            width={width * unit}
            height={height * unit}
            viewBox={`0 0 ${width} ${height}`}
            data-more={isPanned ? hiddenSides.join(' ') : undefined}
            data-whole={isExportedWhole ? `${drawing.width} ${drawing.height}` : undefined}
            onWheel={onWheel}
            onFocusIn={onFocusIn}
          >
            <g class={camera.isGliding ? 'camera gliding' : 'camera'} transform={`${transform}`}>
              {width > 0 && (typeof children === 'function' ? children(seen) : children)}
            </g>
          </svg>
        </div>
      </div>
      <Legend caption={caption}>
        <span class="zoom">
          <Button
            look="icon"
            icon="zoom-out"
            label="Zoom out"
            disabled={!camera.canZoomOut}
            onClick={zoomOut}
          />
          <Button
            look="icon"
            icon="zoom-in"
            label="Zoom in"
            disabled={transform.k >= MOST_ZOOM}
            onClick={zoomIn}
          />
          <Button
            look="icon"
            icon="screen-full"
            label="Fit to the view"
            disabled={!isPanned && !camera.isZoomed}
            onClick={camera.fit}
          />
        </span>
      </Legend>
    </>
  );
}

export function Legend(props: {
  caption: ComponentChildren;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <div class="legend">
      <div class="remark caption">{props.caption}</div>
      {props.children}
    </div>
  );
}

/** Where a pointer is in a canvas's drawing, however that is zoomed. */
export function pointIn(view: Viewport, { clientX, clientY }: MouseEvent): Point {
  const camera = view.ref.current!.querySelector<SVGGElement>('.camera')!;
  return new DOMPoint(clientX, clientY).matrixTransform(camera.getScreenCTM()!.inverse());
}

interface Camera {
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

function useCamera(
  svg: RefObject<SVGSVGElement | null>,
  view: Size,
  drawing: Size,
  follows: readonly Area[],
  leastScale = 1,
): Camera {
  const behaviour = useMemo(() => zoom<SVGSVGElement, unknown>(), []);
  const state = useRef({
    transform: zoomIdentity,
    /** The user's scale: a number, or whatever shows the whole. */
    scale: undefined as number | 'whole' | undefined,
    followed: '',
    isGliding: false,
    isPanned: false,
  }).current;
  const [, setMoves] = useState(0);
  const redraw = (): void => setMoves((moves) => moves + 1);

  const extentOf = ({ width, height }: Size): Extent => [
    [0, 0],
    [width, height],
  ];
  const fitting = Math.min(view.width / drawing.width, view.height / drawing.height) || 1;
  const legible = clamp(fitting, leastScale, LARGEST_FIT);
  const whole = clamp(fitting, LEAST_ZOOM, legible);
  const k = Math.max(whole, state.scale === 'whole' ? whole : (state.scale ?? legible));
  behaviour.extent(extentOf(view)).translateExtent(extentOf(drawing));
  behaviour.scaleExtent([whole, MOST_ZOOM]);

  function showing(areas: readonly Area[]): ZoomTransform {
    let [left, top] = state.transform.invert([0, 0]);
    const margin = FOLLOW_MARGIN / k;
    for (const { x, y, width, height } of areas.toReversed()) {
      left = startShowing(left, view.width / k, x - margin, x + width + margin);
      top = startShowing(top, view.height / k, y - margin, y + height + margin);
    }
    const wanted = zoomIdentity.scale(k).translate(-left, -top);
    return behaviour.constrain()(wanted, extentOf(view), extentOf(drawing));
  }

  // Between one step and the next, the user may look wherever they like.
  const room = `${view.width} ${view.height};`;
  const followed = room + JSON.stringify([drawing.width, drawing.height, follows]);
  if (view.width > 0 && (followed !== state.followed || k !== state.transform.k)) {
    state.isGliding = state.followed.startsWith(room);
    state.transform = showing(follows);
    state.followed = followed;
  }

  const { transform } = state;
  const [x, y] = transform.invert([0, 0]);
  const seen = { x, y, width: view.width / k, height: view.height / k };
  const beyond = {
    left: x,
    top: y,
    right: drawing.width - x - seen.width,
    bottom: drawing.height - y - seen.height,
  };
  const hiddenSides = Object.entries(beyond).flatMap(([side, by]) => (by > 1 ? side : []));
  state.isPanned = hiddenSides.length > 0;

  useLayoutEffect(() => {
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
    select(svg.current!).call(behaviour).on('dblclick.zoom', null);
  }, []);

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
    panBy(across, down) {
      const before = `${state.transform}`;
      behaviour.translateBy(select(svg.current!), -across / k, -down / k);
      state.isGliding = false;
      return `${state.transform}` !== before;
    },
    reveal: (area) => behaviour.transform(select(svg.current!), showing([area])),
    fit() {
      state.scale = k > whole && whole < legible ? 'whole' : undefined;
      redraw();
    },
  };
}

/** One finger or the mouse drags a drawing only if some of it is hidden, and not by a part that is itself dragged. */
function startsGesture(event: MouseEvent | TouchEvent, isPanned: boolean): boolean {
  if (event.type === 'wheel') return event.ctrlKey || event.metaKey;
  if ('touches' in event ? event.touches.length > 1 : event.button !== 0) return 'touches' in event;
  return isPanned && !(event.target as Element).closest('.draggable');
}

/** Hides the texts that the edge of the view would cut in two. */
function useWholeWords(svg: RefObject<SVGSVGElement | null>, hasEdges: boolean): void {
  useLayoutEffect(() => {
    const picture = svg.current!;
    if (!hasEdges) return picture.querySelectorAll('[data-cut]').forEach(uncut);
    const observer = new IntersectionObserver(
      (entries) => {
        for (const { target, intersectionRatio: share } of entries)
          target.toggleAttribute('data-cut', share > 0 && share < 0.99);
      },
      { root: picture.closest('.canvas'), threshold: [0, 0.01, 0.99] },
    );
    for (const text of picture.querySelectorAll('text')) observer.observe(text);
    return () => observer.disconnect();
  });
}

function uncut(text: Element): void {
  text.removeAttribute('data-cut');
}
