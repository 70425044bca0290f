// The one surface that every picture is drawn on. It fits a drawing to its room, follows what the
// step is about, and zooms and pans by mouse, keys and fingers.
import type { ComponentChildren, HTMLAttributes, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Camera, MOST_ZOOM, useCamera } from './camera';
import { useKeys } from './keys';
import { type Area, type Point, type Size, useUncut, type Viewport } from './viewport';
import { Button } from './widgets';

const ZOOM_STEP = 1.3;
const PAN_STEP = 60;
interface CanvasProps extends Omit<HTMLAttributes<HTMLDivElement>, 'children'> {
  readonly view: Viewport;
  readonly label: string;
  /** The size of a drawing that has one of its own. Any other is drawn at the size of the view. */
  readonly drawing?: Size;
  /** The parts of `drawing` to keep in view, the most important first. */
  readonly follows?: readonly Area[];
  /** The scale below which `drawing` is panned rather than shrunk, if that is more than its text needs. */
  readonly leastScale?: number;
  /** The case is small enough to be seen whole, but has too little room. Lists and pseudocode then give way. */
  readonly wantsRoom?: boolean;
  /** For a drawing of any length, which the view scrolls over and which draws only the part in view. */
  readonly scrolls?: Partial<Size>;
  /** The key to the drawing. */
  readonly caption?: ComponentChildren;
  /** A function is told which part of `drawing` is in view, and may leave the rest out. */
  readonly children: ComponentChildren | ((seen: Area) => ComponentChildren);
}

export function Canvas(props: CanvasProps): JSX.Element {
  const { view, label, drawing, follows, leastScale, wantsRoom, ...others } = props;
  const { scrolls, caption, children, ...rest } = others;
  const { unit, width, height } = view;
  const svg = useRef<SVGSVGElement>(null);
  const least = leastScale ?? view.leastScale;
  const camera = useCamera(svg, view, drawing ?? view, follows ?? [], least);
  const isCramped = useCramped(width > 0 && wantsRoom === true);
  const { seen, hiddenSides, transform } = camera;
  const isPanned = hiddenSides.length > 0;
  const isScrolled = (scrolls?.width ?? 0) > width + 1 || (scrolls?.height ?? 0) > height + 1;
  useUncut(view, 'text', isPanned || isScrolled);

  const atLeast = (length = 0): string => `max(100%, ${Math.floor(length * unit)}px)`;
  const isExportedWhole = drawing && typeof children !== 'function';
  return (
    <>
      <div
        class="canvas"
        ref={view.ref}
        role="group"
        aria-label={label}
        tabIndex={0}
        data-cramped={isCramped || undefined}
        data-scrolls={isScrolled || undefined}
        {...rest}
      >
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
            {...panningOf(camera, isScrolled)}
          >
            <g class={camera.isGliding ? 'camera gliding' : 'camera'} transform={`${transform}`}>
              {width > 0 && (typeof children === 'function' ? children(seen) : children)}
            </g>
          </svg>
        </div>
      </div>
      <Legend caption={caption}>
        <ZoomButtons camera={camera} />
      </Legend>
    </>
  );
}

/** The wheel pans a drawing that does not scroll, and the keyboard's focus brings a part into view. */
function panningOf(
  camera: Camera,
  isScrolled: boolean,
): { onWheel(event: WheelEvent): void; onFocusIn(event: FocusEvent): void } {
  const isPanned = camera.hiddenSides.length > 0;
  function onWheel(event: WheelEvent): void {
    if (event.ctrlKey || event.metaKey || isScrolled) return;
    if (camera.panBy(event.deltaX, event.deltaY)) event.preventDefault();
  }

  function onFocusIn({ target }: FocusEvent): void {
    if (isPanned && target instanceof SVGGraphicsElement && target.matches(':focus-visible'))
      camera.reveal(target.getBBox());
  }

  return { onWheel, onFocusIn };
}

function ZoomButtons({ camera }: { camera: Camera }): JSX.Element {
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

  return (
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
        disabled={camera.transform.k >= MOST_ZOOM}
        onClick={zoomIn}
      />
      <Button
        look="icon"
        icon="screen-full"
        label="Fit to the view"
        disabled={camera.hiddenSides.length === 0 && !camera.isZoomed}
        onClick={camera.fit}
      />
    </span>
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

/** The room that is won would end the want of it, so it is kept until the window has another size. */
function useCramped(wantsRoom: boolean): boolean {
  const [isCramped, setCramped] = useState(false);
  useLayoutEffect(() => void (wantsRoom && setCramped(true)), [wantsRoom, isCramped]);
  useLayoutEffect(() => {
    const reset = (): void => setCramped(false);
    window.addEventListener('resize', reset);
    return () => window.removeEventListener('resize', reset);
  }, []);
  return isCramped;
}
