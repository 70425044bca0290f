import type { JSX } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { useViewport } from '../../../viewer/hooks/viewport';
import { clamp } from '../../../viewer/numbers';
import type { Motion } from '../../../viewer/player/motion';
import type { Diagram, Item, Route } from './diagram';
import { GraphView } from './graph';
import { type Layout, layOut, onScreen, shapeOf, type Size } from './layout';

/** Smaller than this a picture is hard to read, and one that runs downward may do better. */
const READABLE_FIT = 0.62;
const SMALLEST_READABLE_FIT = 0.58;
const LARGEST_FIT = 1.7;

interface PictureProps {
  readonly diagram: Diagram;
  readonly label: string;
  /** On top of the scale that fits. */
  readonly zoom?: number;
  /** For a drawing that has no zoom and one shape: it turns or scrolls rather than shrink too far. */
  readonly staysReadable?: boolean;
  readonly motion?: Motion<unknown>;
  /** The way of the motion. */
  readonly route?: Route;
  /** The nodes of these kinds are buttons. */
  readonly picks?: readonly Item['kind'][];
  readonly onPick?: (item: Item) => void;
}

/** Lays a diagram out, fits it to the stage, and keeps what the step is about in view. */
export function LaptopsPicture(props: PictureProps): JSX.Element {
  const {
    diagram,
    label,
    zoom = 1,
    staysReadable = false,
    motion,
    route = [],
    picks,
    onPick,
  } = props;
  const view = useViewport();
  const room = { width: view.outerWidth, height: view.outerHeight };
  const layout = useMemo(
    () =>
      room.width > 0 && diagram.nodes.length > 0
        ? bestLayout(diagram, room, staysReadable)
        : undefined,
    [shapeOf(diagram), Math.ceil(room.width / 60)],
  );
  const least = staysReadable ? SMALLEST_READABLE_FIT : 0;
  const scale = layout ? clamp(fitOf(layout, room), least, LARGEST_FIT) * zoom : 1;

  const subject =
    diagram.nodes.find(({ look }) => look.includes('found')) ??
    diagram.nodes.find(({ look }) => look.includes('new'));
  useLayoutEffect(() => {
    const box = subject && layout && onScreen(layout, layout.boxes.get(subject.id)!);
    if (box)
      view.scrollTo({ left: box.x * scale - view.width / 2, top: box.y * scale - view.height / 2 });
  }, [subject?.id, layout, zoom]);

  return (
    <div class="canvas centred" ref={view.ref} role="group" aria-label={label} tabIndex={0}>
      {layout && (
        <GraphView
          diagram={diagram}
          layout={layout}
          scale={scale}
          motion={motion}
          route={route}
          picks={picks}
          onPick={onPick}
        />
      )}
    </div>
  );
}

function fitOf(layout: Layout, room: Size): number {
  const { width, height } = onScreen(layout, layout);
  return Math.max(0.1, Math.min((room.width - 2) / width, (room.height - 2) / height));
}

function bestLayout(diagram: Diagram, room: Size, mindsHeight: boolean): Layout {
  const across = layOut(diagram, false);
  if ((mindsHeight ? fitOf(across, room) : room.width / across.width) >= READABLE_FIT)
    return across;
  const downward = layOut(diagram, true);
  return fitOf(downward, room) > 1.15 * fitOf(across, room) ? downward : across;
}
