// Measures and scrolls the element that shows a list or a drawing.
import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { clamp } from './numbers';

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export type Area = Point & Size;

/** The part of a scrolling element that is in view. Its lengths are in units, not pixels. */
export interface Viewport extends Size {
  readonly ref: RefObject<HTMLDivElement | null>;
  /** In pixels. A drawing's smallest text is 12 units high. */
  readonly unit: number;
  /** The scale at which that text is as small as it may be. */
  readonly leastScale: number;
  readonly left: number;
  readonly top: number;
  scrollTo(place: { left?: number; top?: number }): void;
  /** Scrolls no farther than it takes to show these heights; if they are too far apart, to their middle. */
  reveal(top: number, bottom: number): void;
}

/** A canvas that is larger than this both ways draws everything larger, text included. */
const ORDINARY_CANVAS = { width: 720, height: 400 };

export function isTouchScreen(): boolean {
  return matchMedia('(pointer: coarse)').matches;
}

const TEXT_UNITS = 12;

/** In pixels. A host can ask for more with the style `--least-text`. */
function leastTextIn(element: Element): number {
  return parseFloat(getComputedStyle(element).getPropertyValue('--least-text'));
}

/** For a `Canvas`. */
export function useCanvasViewport(): Viewport {
  return useViewport((element) =>
    Math.max(
      1,
      leastTextIn(element) / TEXT_UNITS,
      Math.min(
        element.offsetWidth / ORDINARY_CANVAS.width,
        element.offsetHeight / ORDINARY_CANVAS.height,
      ),
    ),
  );
}

export function useViewport(unitOf: (element: HTMLElement) => number = () => 1): Viewport {
  const ref = useRef<HTMLDivElement>(null);
  const [box, setBox] = useState({ unit: 1, leastScale: 1, width: 0, height: 0, left: 0, top: 0 });

  function measure(): void {
    const element = ref.current;
    if (!element) return;
    const unit = unitOf(element);
    const next = {
      unit,
      leastScale: leastTextIn(element) / TEXT_UNITS / unit,
      width: element.clientWidth / unit,
      height: element.clientHeight / unit,
      left: element.scrollLeft / unit,
      top: element.scrollTop / unit,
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

  function scrollTo({ left, top }: { left?: number; top?: number }): void {
    ref.current?.scrollTo({ left: left && left * box.unit, top: top && top * box.unit });
    measure();
  }

  function reveal(top: number, bottom: number): void {
    if (box.height > 0) scrollTo({ top: startShowing(box.top, box.height, top, bottom) });
  }

  return { ref, ...box, scrollTo, reveal };
}

/** Where a window of some size, now at `start`, must start in order to show `from` to `to`. */
export function startShowing(start: number, size: number, from: number, to: number): number {
  return to - from > size ? (from + to - size) / 2 : clamp(start, to - size, from);
}

/** Hides the texts that the edge of a view would cut in two. */
export function useUncut(view: Viewport, selector: string, hasEdges: boolean): void {
  useLayoutEffect(() => {
    const root = view.ref.current!;
    if (!hasEdges)
      return root
        .querySelectorAll('[data-cut]')
        .forEach((text) => text.removeAttribute('data-cut'));
    const observer = new IntersectionObserver(
      (entries) => {
        for (const { target, intersectionRatio: share } of entries)
          target.toggleAttribute('data-cut', share > 0 && share < 0.99);
      },
      { root, threshold: [0, 0.01, 0.99] },
    );
    for (const text of root.querySelectorAll(selector)) observer.observe(text);
    return () => observer.disconnect();
  });
}
