import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useId, useLayoutEffect, useState } from 'preact/hooks';
import { onKeys } from './keys';
import { clamp, range } from './numbers';
import { isTouchScreen, useViewport, type Viewport } from './viewport';

/** A browser cannot scroll over 10^300 rows, so the scrollbar spans a window that slides along. */
const WINDOW_ROWS = 200_000n;
const SLIDE_MARGIN = 200n;
/** A far row is followed once the scrubber rests, as each place on its way would need a page. */
const REST_MS = 100;

interface Rows {
  readonly view: Viewport;
  /** In pixels; the same as the style `--row`. */
  readonly rowHeight: number;
  readonly count: bigint;
  readonly current: bigint | undefined;
  /** The row at the top of the scrollbar's window. */
  readonly base: bigint;
  readonly visible: readonly bigint[];
}

/** Works out which rows of a list of any length are in view, and keeps the current one among them. */
export function useRows(count: bigint, current?: bigint): Rows {
  const view = useViewport();
  const rowHeight = isTouchScreen() ? 44 : 22;
  const [slide, setSlide] = useState(0n);
  const baseNear = (row: bigint): bigint => clamp(row, 0n, count - WINDOW_ROWS);
  const base = baseNear(slide);
  const top = base + BigInt(Math.floor(Math.max(0, view.top) / rowHeight));
  const fitting = Math.floor(view.height / rowHeight);

  function putAtTop(row: bigint): void {
    const newBase = baseNear(row - WINDOW_ROWS / 2n);
    setSlide(newBase);
    view.scrollTo({ top: Number(row - newBase) * rowHeight });
  }

  useLayoutEffect(() => {
    const isNearEdge = top < base + SLIDE_MARGIN || top > base + WINDOW_ROWS - SLIDE_MARGIN;
    if (isNearEdge && baseNear(top - WINDOW_ROWS / 2n) !== base) putAtTop(top);
  }, [view.top]);

  // After the paint: scrolling forces a layout and a second render, which the picture need not wait for.
  useEffect(() => {
    if (current === undefined || (current > top && current < top + BigInt(fitting))) return;
    const follow = (): void =>
      putAtTop(clamp(current - BigInt(fitting >> 1), 0n, count - BigInt(fitting)));
    if (current > top - WINDOW_ROWS && current < top + WINDOW_ROWS) return follow();
    const timer = setTimeout(follow, REST_MS);
    return () => clearTimeout(timer);
  }, [current, fitting]);

  const visible = range(0, fitting + 2).map((offset) => top + BigInt(offset));
  return { view, rowHeight, count, current, base, visible: visible.filter((row) => row < count) };
}

interface ListProps {
  readonly rows: Rows;
  readonly label: string;
  /** Without this, the list is only for reading. */
  readonly onPick?: (row: bigint) => void;
  readonly children: (row: bigint) => ComponentChildren;
}

export function List({ rows, label, onPick, children }: ListProps): JSX.Element {
  const { view, rowHeight, count, current, base, visible } = rows;
  const currentId = useId();
  const pick = (row: bigint) => () => count > 0n && onPick?.(clamp(row, 0n, count - 1n));
  const here = current ?? -1n;
  const page = BigInt(Math.max(1, visible.length - 2));
  const keys = onKeys({
    ArrowUp: pick(here - 1n),
    ArrowDown: pick(here + 1n),
    PageUp: pick(here - page),
    PageDown: pick(here + page),
  });
  const isListbox = onPick !== undefined && visible.length > 0;

  return (
    <div
      class="list"
      ref={view.ref}
      role={isListbox ? 'listbox' : 'group'}
      aria-label={label}
      aria-activedescendant={isListbox && visible.includes(here) ? currentId : undefined}
      tabIndex={0}
      onKeyDown={isListbox ? keys : undefined}
    >
      <div style={{ height: `${Number(clamp(count, 0n, WINDOW_ROWS)) * rowHeight}px` }}>
        {visible.map((row) => (
          <div
            key={Number(row - base)}
            id={row === current ? currentId : undefined}
            class={row === current ? 'row current' : 'row'}
            role={isListbox ? 'option' : undefined}
            aria-selected={isListbox ? row === current : undefined}
            style={{ top: `${Number(row - base) * rowHeight}px` }}
            onClick={pick(row)}
          >
            {children(row)}
          </div>
        ))}
      </div>
    </div>
  );
}

/** Of a number with hundreds of digits, only the last few differ from row to row. */
export function RowNumber({ row }: { row: bigint }): JSX.Element {
  const digits = String(row + 1n);
  return <span class="number">{digits.length > 7 ? `…${digits.slice(-5)}` : digits}</span>;
}
