import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { MAX_ITEMS } from '../../../base/limits';
import { Canvas, pointIn } from '../../../viewer/canvas';
import { onKeys } from '../../../viewer/keys';
import { clamp, range } from '../../../viewer/numbers';
import type { RemoteTrace } from '../../../viewer/player/remote-trace';
import type { SceneProps } from '../../../viewer/scene';
import { isTouchScreen, useCanvasViewport, type Viewport } from '../../../viewer/viewport';
import { Button, Console, Stage } from '../../../viewer/widgets';
import type { Stack } from '../position';
import type { TanoiTypes } from '../problem';
import type { TanoiData } from '../trace';
import { Disk, diskWidth } from './picture';

const MARGIN = 12;

const HOW_TO = {
  mouse:
    'Drag a disk to another place, or pick it with the arrows and move it with Alt and the arrows',
  touch: 'Drag a disk to another place, or tap it and use the buttons',
};

/** The start stack, top first, as a list to reorder. Places count from 0. */
export function Edit({ frame: { trace }, edit }: SceneProps<TanoiTypes>): JSX.Element {
  const [saved, setDraft] = useDraft(trace);
  const total = saved.length;
  const view = useCanvasViewport();
  const [wanted, setWanted] = useState(0);

  const thickness = clamp(
    (view.height - 2 * MARGIN) / Math.max(1, total),
    isTouchScreen() ? 44 : 24,
    44,
  );
  const height = Math.floor(total * thickness) + 2 * MARGIN;
  const top = MARGIN + Math.max(0, view.height - height) / 2 - view.top;
  // The margins stay free, for a finger to scroll by.
  const widest = Math.min(view.width - 110, 440);

  const dragging = useDragging(view, thickness, total);
  const span = dragging.span && dragging.span.from < total ? dragging.span : undefined;
  const place = span?.to ?? clamp(wanted, 0, total - 1);
  const stack = span ? moved(saved, span.from, span.to) : saved;
  const middle = top + (place + 0.5) * thickness;
  const isInView = middle > 0 && middle < view.height;

  function choose(next: number): void {
    const y = top + view.top + next * thickness;
    setWanted(next);
    view.reveal(y - thickness, y + 2 * thickness);
  }
  function write(next: Stack): void {
    setDraft(next, edit({ stack: [...next] }, true));
  }
  /** A disk that has been scrolled away is only brought back into view. */
  const onChosen = (action: () => void) => () => (isInView ? action() : choose(place));
  const shift = (by: number): (() => void) =>
    onChosen(() => {
      const to = clamp(place + by, 0, total - 1);
      write(moved(saved, place, to));
      choose(to);
    });
  const remove = onChosen(() => write(without(saved, saved[place])));

  function add(): void {
    write([total + 1, ...saved]);
    choose(0);
  }
  function drop(): void {
    if (span && span.from !== span.to) write(stack);
    setWanted(place);
    dragging.release();
  }

  const first = Math.max(0, Math.floor(-top / thickness));
  const places = range(first, Math.min(total, first + Math.ceil(view.height / thickness) + 1));
  const tools = (
    <>
      <Button icon="add" label="Add disk" disabled={total >= MAX_ITEMS} onClick={add} />
      <Button icon="trash" label="Remove disk" disabled={total <= 1} onClick={remove} />
      <Button
        icon="arrow-swap"
        label="Shuffle"
        disabled={total <= 1}
        onClick={() => write(shuffled(saved))}
      />
      <Button
        look="icon"
        icon="arrow-up"
        label="Move disk up"
        disabled={place === 0}
        onClick={shift(-1)}
      />
      <Button
        look="icon"
        icon="arrow-down"
        label="Move disk down"
        disabled={place >= total - 1}
        onClick={shift(1)}
      />
    </>
  );

  return (
    <>
      <Stage tools={tools}>
        <Canvas
          view={view}
          label="The start stack, top first"
          scrolls={{ height }}
          role={total > 0 ? 'listbox' : 'group'}
          aria-activedescendant={places.includes(place) ? `disk-${stack[place]}` : undefined}
          onPointerMove={dragging.move}
          onPointerUp={drop}
          onPointerCancel={dragging.release}
          onKeyDown={onKeys({
            ArrowUp: () => choose(place - 1),
            ArrowDown: () => choose(place + 1),
            Home: () => choose(0),
            End: () => choose(total - 1),
            'Alt+ArrowUp': shift(-1),
            'Alt+ArrowDown': shift(1),
            Escape: dragging.release,
            Delete: total > 1 ? remove : undefined,
          })}
        >
          {places.map((at) => (
            <g
              key={stack[at]}
              id={`disk-${stack[at]}`}
              class="slot draggable"
              role="option"
              aria-label={`Disk ${stack[at]}`}
              aria-selected={at === place}
              onPointerDown={(event) => dragging.grab(event, at)}
              // Chromium ignores `touch-action` inside an SVG, and would scroll instead.
              onTouchStart={(event) => event.preventDefault()}
            >
              <rect
                x={(view.width - widest) / 2 - 10}
                y={top + at * thickness}
                width={widest + 20}
                height={thickness}
                rx={6}
              />
              <Disk
                size={stack[at]}
                total={total}
                x={view.width / 2}
                y={top + at * thickness + 1.5}
                width={diskWidth(stack[at], total, widest)}
                height={thickness - 3}
              />
            </g>
          ))}
        </Canvas>
      </Stage>
      <Console sentence={isTouchScreen() ? HOW_TO.touch : HOW_TO.mouse} />
    </>
  );
}

/** Shows a change at once, until the text has it or a later change, such as its undoing. */
function useDraft(
  trace: RemoteTrace<TanoiData>,
): [Stack, (draft: Stack, written: Promise<number | null>) => void] {
  const [draft, setDraft] = useState<{ stack: Stack; until: number } | undefined>(undefined);
  function show(stack: Stack, written: Promise<number | null>): void {
    setDraft({ stack, until: Infinity });
    void written.then((snapshot) =>
      setDraft((last) => (last?.stack === stack ? { stack, until: snapshot ?? 0 } : last)),
    );
  }
  return [draft && trace.snapshot < draft.until ? draft.stack : trace.overview.stack, show];
}

function moved(stack: Stack, from: number, to: number): Stack {
  return stack.toSpliced(from, 1).toSpliced(to, 0, stack[from]);
}

/** The larger disks shrink by one, so that the numbers still run from 1 without a gap. */
function without(stack: Stack, removed: number): Stack {
  return stack.filter((disk) => disk !== removed).map((disk) => (disk > removed ? disk - 1 : disk));
}

/** Always another order than the one given. */
function shuffled(stack: Stack): Stack {
  const keyed = stack.map((disk) => ({ disk, key: Math.random() }));
  const result = keyed.sort((a, b) => a.key - b.key).map(({ disk }) => disk);
  return result.every((disk, at) => disk === stack[at]) ? shuffled(stack) : result;
}

/** Past an edge, the list scrolls by this share of the pointer's distance from it each frame. */
const SCROLL_RATE = 0.25;

interface Drag {
  readonly from: number;
  /** The pointer's height in the view, and how far the list was scrolled, at the press. */
  readonly startY: number;
  readonly startTop: number;
  readonly y: number;
}

interface Dragging {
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
function useDragging(view: Viewport, rowHeight: number, rows: number): Dragging {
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
      const { y } = pointIn(view, event);
      view.ref.current?.setPointerCapture(event.pointerId);
      setDrag({ from, startY: y, startTop: view.top, y });
    },
    move: (event) => setDrag((held) => held && { ...held, y: pointIn(view, event).y }),
    release: () => setDrag(undefined),
  };
}
