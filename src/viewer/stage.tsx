import type { ComponentChildren, HTMLAttributes, JSX, RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { clamp } from './numbers';

/** In the coordinates of what scrolls. */
interface Area {
  readonly left?: number;
  readonly right?: number;
  readonly top: number;
  readonly bottom: number;
}

/** The part of a scrolling element that is in view. */
export interface Viewport {
  readonly ref: RefObject<HTMLDivElement | null>;
  readonly width: number;
  readonly height: number;
  /** With the scrollbars, so these do not change when those come and go. */
  readonly outerWidth: number;
  readonly outerHeight: number;
  readonly left: number;
  readonly top: number;
  scrollTo(place: { left?: number; top?: number }): void;
  /** Scrolls no farther than it takes to show an area; if that is too large, to its middle. */
  reveal(area: Area): void;
  /** Where a pointer is in the view, in the view's own pixels however the page is zoomed. */
  pointOf(event: MouseEvent): { x: number; y: number };
}

const UNMEASURED = { width: 0, height: 0, outerWidth: 0, outerHeight: 0, left: 0, top: 0 };

export function useViewport(): Viewport {
  const ref = useRef<HTMLDivElement>(null);
  const [box, setBox] = useState(UNMEASURED);

  function measure(): void {
    const element = ref.current;
    if (!element) return;
    const next = {
      width: element.clientWidth,
      height: element.clientHeight,
      outerWidth: element.offsetWidth,
      outerHeight: element.offsetHeight,
      left: element.scrollLeft,
      top: element.scrollTop,
    };
    setBox((last) => (JSON.stringify(last) === JSON.stringify(next) ? last : next));
  }

  useLayoutEffect(() => {
    const element = ref.current!;
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener('scroll', measure, { passive: true });
    measure();
    return () => observer.disconnect();
  }, []);

  function scrollTo(place: ScrollToOptions): void {
    ref.current?.scrollTo(place);
    measure();
  }

  function reveal({ left = box.left, right = left, top, bottom }: Area): void {
    if (box.height === 0) return;
    scrollTo({
      left: nearest(box.left, box.width, left, right),
      top: nearest(box.top, box.height, top, bottom),
    });
  }

  function pointOf({ clientX, clientY }: MouseEvent): { x: number; y: number } {
    const { left, top, width } = ref.current!.getBoundingClientRect();
    const zoom = width / box.outerWidth;
    return { x: (clientX - left) / zoom, y: (clientY - top) / zoom };
  }
  return { ref, ...box, scrollTo, reveal, pointOf };
}

function nearest(scrolled: number, size: number, start: number, end: number): number {
  return end - start > size ? (start + end - size) / 2 : clamp(scrolled, end - size, start);
}

interface CanvasProps extends HTMLAttributes<HTMLDivElement> {
  readonly view: Viewport;
  readonly label: string;
  /** The size of the whole drawing, where that may be more than is in view. */
  readonly width?: number;
  readonly height?: number;
  readonly children: ComponentChildren;
}

/** A picture that scrolls over any size but draws only what is in view, in the view's coordinates. */
export function Canvas(props: CanvasProps): JSX.Element {
  const { view, label, width = 0, height = 0, children, ...rest } = props;
  const size = { width: `max(100%, ${width}px)`, height: `max(100%, ${height}px)` };
  return (
    <div class="canvas" ref={view.ref} role="group" aria-label={label} tabIndex={0} {...rest}>
      <div class="extent" style={size}>
        <svg class="picture" role="none" width={view.width} height={view.height}>
          {view.width > 0 && children}
        </svg>
      </div>
    </div>
  );
}
