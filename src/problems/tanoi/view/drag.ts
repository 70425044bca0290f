import { useLayoutEffect, useState } from 'preact/hooks';
import type { Viewport } from '../../../viewer/hooks/viewport';
import { clamp } from '../../../viewer/numbers';

/** Past an edge, the list scrolls by this share of the pointer's distance from it each frame. */
const SCROLL_RATE = 0.25;

interface Drag {
  readonly from: number;
  /** The pointer's height in the view, and how far the list was scrolled, at the press. */
  readonly startY: number;
  readonly startTop: number;
  readonly y: number;
}

export interface Dragging {
  /** Places in the list; undefined while nothing is held. */
  readonly span: { readonly from: number; readonly to: number } | undefined;
  readonly grab: (event: PointerEvent, place: number) => void;
  readonly move: (event: PointerEvent) => void;
  readonly release: () => void;
}

/**
 * An item moves by as many rows as the pointer has travelled over the list, wherever in its row it
 * was taken. The list scrolls only while the pointer is outside it, so it never slides under a click.
 */
export function useDragging(view: Viewport, rowHeight: number, rows: number): Dragging {
  const [drag, setDrag] = useState<Drag | undefined>(undefined);
  const y = clamp(drag?.y ?? 0, 0, view.height);
  const beyond = drag ? drag.y - y : 0;
  const isScrolling = drag !== undefined && Math.abs(beyond) > rowHeight / 2;

  useLayoutEffect(() => {
    if (!isScrolling) return;
    const frame = requestAnimationFrame(() =>
      view.scrollTo({ top: view.top + beyond * SCROLL_RATE }),
    );
    return () => cancelAnimationFrame(frame);
  }, [isScrolling, beyond, view.top]);

  const travel = drag ? y - drag.startY + view.top - drag.startTop : 0;
  return {
    span: drag && {
      from: drag.from,
      to: clamp(drag.from + Math.round(travel / rowHeight), 0, rows - 1),
    },
    grab(event, from) {
      if (event.button !== 0) return;
      const { y } = view.pointOf(event);
      view.ref.current?.setPointerCapture(event.pointerId);
      setDrag({ from, startY: y, startTop: view.top, y });
    },
    move: (event) => setDrag((held) => held && { ...held, y: view.pointOf(event).y }),
    release: () => setDrag(undefined),
  };
}
