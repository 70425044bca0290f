import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

/** The part of a scrolling element that is in view. */
export interface Viewport {
  readonly ref: RefObject<HTMLDivElement | null>;
  readonly width: number;
  readonly height: number;
  readonly left: number;
  readonly top: number;
  scrollTo(place: { left?: number; top?: number }): void;
}

export function useViewport(): Viewport {
  const ref = useRef<HTMLDivElement>(null);
  const [box, setBox] = useState({ width: 0, height: 0, left: 0, top: 0 });

  function measure(): void {
    if (!ref.current) return;
    const {
      clientWidth: width,
      clientHeight: height,
      scrollLeft: left,
      scrollTop: top,
    } = ref.current;
    const next = { width, height, left, top };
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
  return { ref, ...box, scrollTo };
}
