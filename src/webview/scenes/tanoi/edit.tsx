import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { MAX_ITEMS } from '../../../core/limits';
import type { Stack } from '../../../problems/tanoi/position';
import type { TanoiTypes } from '../../../problems/tanoi/types';
import { onKeys } from '../../hooks/keys';
import { useViewport } from '../../hooks/viewport';
import { clamp, range } from '../../numbers';
import { Button } from '../../parts/buttons';
import { Canvas } from '../../parts/canvas';
import { Console, Stage } from '../../parts/frames';
import type { SceneProps } from '../scene';
import { Disk, diskWidth } from './disk';

const MARGIN = 12;
const DRAFT_MS = 2000;
const HOW_TO =
  'Drag a disk to another place, or pick it with the arrows and move it with Alt and the arrows';

/** The start stack, top first, as a list to reorder. Places count from 0. */
export function Edit({ frame: { trace }, edit }: SceneProps<TanoiTypes>): JSX.Element {
  const [saved, setDraft] = useDraft(trace.overview.stack);
  const total = saved.length;
  const view = useViewport();
  const [wanted, setWanted] = useState(0);
  const [dragFrom, setDragFrom] = useState<number | undefined>(undefined);
  const place = clamp(wanted, 0, total - 1);
  const stack = dragFrom === undefined || dragFrom >= total ? saved : moved(saved, dragFrom, place);

  const thickness = clamp((view.height - 2 * MARGIN) / Math.max(1, total), 24, 40);
  const height = Math.floor(total * thickness) + 2 * MARGIN;
  const top = MARGIN + Math.max(0, view.height - height) / 2 - view.top;
  const widest = Math.min(view.width - 60, 440);

  useLayoutEffect(() => {
    const y = top + place * thickness + view.top;
    view.scrollTo({ top: clamp(view.top, y + 2 * thickness - view.height, y - thickness) });
  }, [place]);

  function write(next: Stack, nextPlace = place): void {
    void edit({ stack: [...next] }, true);
    setDraft(next);
    setWanted(nextPlace);
  }
  const shift = (by: number) => () => {
    const to = clamp(place + by, 0, total - 1);
    write(moved(saved, place, to), to);
  };
  const remove = (): void => write(without(saved, saved[place]));
  const placeUnder = ({ clientY }: PointerEvent): number =>
    clamp(
      Math.floor((clientY - view.ref.current!.getBoundingClientRect().top - top) / thickness),
      0,
      total - 1,
    );

  function grab(event: PointerEvent): void {
    view.ref.current?.setPointerCapture(event.pointerId);
    setWanted(placeUnder(event));
    setDragFrom(placeUnder(event));
  }
  function drop(): void {
    if (dragFrom !== undefined && dragFrom !== place) write(stack);
    setDragFrom(undefined);
  }

  const first = Math.max(0, Math.floor(-top / thickness));
  const places = range(first, Math.min(total, first + Math.ceil(view.height / thickness) + 1));
  const tools = (
    <>
      <Button
        icon="add"
        label="Add disk"
        disabled={total >= MAX_ITEMS}
        onClick={() => write([total + 1, ...saved], 0)}
      />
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
          height={height}
          role={total > 0 ? 'listbox' : 'group'}
          aria-activedescendant={places.includes(place) ? `disk-${stack[place]}` : undefined}
          onPointerMove={(event) => dragFrom !== undefined && setWanted(placeUnder(event))}
          onPointerUp={drop}
          onPointerCancel={() => setDragFrom(undefined)}
          onKeyDown={onKeys({
            ArrowUp: () => setWanted(place - 1),
            ArrowDown: () => setWanted(place + 1),
            Home: () => setWanted(0),
            End: () => setWanted(total - 1),
            'Alt+ArrowUp': shift(-1),
            'Alt+ArrowDown': shift(1),
            Delete: total > 1 ? remove : undefined,
          })}
        >
          {places.map((at) => (
            <g
              key={stack[at]}
              id={`disk-${stack[at]}`}
              class="slot"
              role="option"
              aria-label={`Disk ${stack[at]}`}
              aria-selected={at === place}
              onPointerDown={grab}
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
      <Console sentence={HOW_TO} />
    </>
  );
}

/** Shows a change at once, until the text has it too or has had long enough to take it. */
function useDraft(written: Stack): [Stack, (draft: Stack) => void] {
  const [draft, setDraft] = useState<Stack | undefined>(undefined);
  useLayoutEffect(() => {
    if (String(draft) === String(written)) return setDraft(undefined);
    const timer = setTimeout(() => setDraft(undefined), DRAFT_MS);
    return () => clearTimeout(timer);
  }, [draft, written]);
  return [draft ?? written, setDraft];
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
