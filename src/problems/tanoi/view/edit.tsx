import { shuffle } from 'es-toolkit';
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
import { Disk, diskWidth } from './disk';
import { FEW_DISKS } from './picture';

const MARGIN = 6;

/** A few disks are made thinner rather than scrolled. */
const THINNEST = { mouse: { few: 18, many: 24 }, touch: { few: 24, many: 44 } };
const HOW_TO = {
  mouse:
    'Drag a disk to another place, or pick it with the arrows and move it with Alt and the arrows',
  touch: 'Drag a disk to another place, or tap it and use the buttons',
};

/** The start stack, top first, as a list to reorder. Places count from 0. */
export function Edit({ frame: { trace }, edit }: SceneProps<TanoiTypes>): JSX.Element {
  const [saved, setDraft] = useDraft(trace);
  const view = useCanvasViewport();
  const editor = useStackEditor(saved, view, (next) =>
    setDraft(next, edit({ stack: [...next] }, true)),
  );
  const { stack, place, rows, dragging, choose, shift } = editor;
  const total = stack.length;
  const first = Math.max(0, Math.floor(-rows.top / rows.thickness));
  const places = range(first, Math.min(total, first + Math.ceil(view.height / rows.thickness) + 1));
  return (
    <>
      <Stage tools={<Tools editor={editor} />}>
        <Canvas
          view={view}
          label="The start stack, top first"
          scrolls={{ height: rows.height }}
          wantsRoom={total <= FEW_DISKS && rows.height > view.height + 1}
          role={total > 0 ? 'listbox' : 'group'}
          aria-activedescendant={places.includes(place) ? `disk-${stack[place]}` : undefined}
          onPointerMove={dragging.move}
          onPointerUp={editor.drop}
          onPointerCancel={dragging.release}
          onKeyDown={onKeys({
            ArrowUp: () => choose(place - 1),
            ArrowDown: () => choose(place + 1),
            Home: () => choose(0),
            End: () => choose(total - 1),
            'Alt+ArrowUp': shift(-1),
            'Alt+ArrowDown': shift(1),
            Escape: dragging.release,
            Delete: total > 1 ? editor.remove : undefined,
          })}
        >
          {places.map((at) => (
            <Slot key={stack[at]} editor={editor} at={at} width={view.width} />
          ))}
        </Canvas>
      </Stage>
      <Console sentence={isTouchScreen() ? HOW_TO.touch : HOW_TO.mouse} />
    </>
  );
}

interface StackEditor {
  /** As it is drawn, which is with any drag that is under way. */
  readonly stack: Stack;
  /** That of the chosen disk. */
  readonly place: number;
  /** `top` is where the first row is in the view. */
  readonly rows: { readonly top: number; readonly thickness: number; readonly height: number };
  readonly dragging: Dragging;
  readonly choose: (place: number) => void;
  readonly shift: (by: number) => () => void;
  readonly add: () => void;
  readonly remove: () => void;
  readonly reorder: () => void;
  readonly drop: () => void;
}

function useStackEditor(saved: Stack, view: Viewport, write: (stack: Stack) => void): StackEditor {
  const total = saved.length;
  const [wanted, setWanted] = useState(0);
  const thinnest =
    THINNEST[isTouchScreen() ? 'touch' : 'mouse'][total <= FEW_DISKS ? 'few' : 'many'];
  const thickness = clamp((view.height - 2 * MARGIN) / Math.max(1, total), thinnest, 44);
  const height = Math.floor(total * thickness) + 2 * MARGIN;
  const top = MARGIN + Math.max(0, view.height - height) / 2 - view.top;
  const dragging = useDragging(view, thickness, total);
  const span = dragging.span && dragging.span.from < total ? dragging.span : undefined;
  const place = span?.to ?? clamp(wanted, 0, total - 1);
  const stack = span ? moved(saved, span.from, span.to) : saved;

  function choose(next: number): void {
    const y = top + view.top + next * thickness;
    setWanted(next);
    view.reveal(y - thickness, y + 2 * thickness);
  }
  const middle = top + (place + 0.5) * thickness;
  /** A disk that has been scrolled away is only brought back into view. */
  const onChosen = (action: () => void) => () =>
    middle > 0 && middle < view.height ? action() : choose(place);
  return {
    stack,
    place,
    rows: { top, thickness, height },
    dragging,
    choose,
    shift: (by) =>
      onChosen(() => {
        const to = clamp(place + by, 0, total - 1);
        write(moved(saved, place, to));
        choose(to);
      }),
    add() {
      write([total + 1, ...saved]);
      choose(0);
    },
    remove: onChosen(() => write(withoutDisk(saved, saved[place]))),
    reorder: () => write(shuffled(saved)),
    drop() {
      if (span && span.from !== span.to) write(stack);
      setWanted(place);
      dragging.release();
    },
  };
}

function Tools({
  editor: { stack, place, add, remove, reorder, shift },
}: {
  editor: StackEditor;
}): JSX.Element {
  const total = stack.length;
  return (
    <>
      <Button icon="add" label="Add disk" disabled={total >= MAX_ITEMS} onClick={add} />
      <Button icon="trash" label="Remove disk" disabled={total <= 1} onClick={remove} />
      <Button icon="arrow-swap" label="Shuffle" disabled={total <= 1} onClick={reorder} />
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
}

function Slot({
  editor,
  at,
  width,
}: {
  editor: StackEditor;
  at: number;
  width: number;
}): JSX.Element {
  const {
    stack,
    place,
    dragging,
    rows: { top, thickness },
  } = editor;
  const size = stack[at];
  const y = top + at * thickness;
  // The margins stay free, for a finger to scroll by.
  const widest = Math.min(width - 110, 440);
  return (
    <g
      id={`disk-${size}`}
      class="slot draggable"
      role="option"
      aria-label={`Disk ${size}`}
      aria-selected={at === place}
      onPointerDown={(event) => dragging.grab(event, at)}
      // Chromium ignores `touch-action` inside an SVG, and would scroll instead.
      onTouchStart={(event) => event.preventDefault()}
    >
      <rect x={(width - widest) / 2 - 10} y={y} width={widest + 20} height={thickness} rx={6} />
      <Disk
        size={size}
        total={stack.length}
        x={width / 2}
        y={y + 1.5}
        width={diskWidth(size, stack.length, widest)}
        height={thickness - 3}
      />
    </g>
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
function withoutDisk(stack: Stack, removed: number): Stack {
  return stack.filter((disk) => disk !== removed).map((disk) => (disk > removed ? disk - 1 : disk));
}

/** Always another order than the one given. */
function shuffled(stack: Stack): Stack {
  const result = shuffle(stack);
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
