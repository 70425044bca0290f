import type { JSX } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import type { Augmentation } from '../../../problems/laptops/plan';
import { useViewport } from '../../hooks/viewport';
import type { Motion } from '../../player/motion';
import { cablesDiagram, cablesRoute } from './cables';
import type { Diagram } from './diagram';
import type { Focus } from './focus';
import type { Situation } from './situation';
import { GraphView } from './graph';
import { type Layout, layOut, onScreen, shapeOf, type Size } from './layout';
import { textbookDiagram, textbookRoute } from './textbook';

/** Smaller than this a picture is hard to read, and one that runs downward may do better. */
const READABLE_FIT = 0.62;
const LARGEST_FIT = 1.7;

interface PictureProps {
  readonly situation: Situation;
  readonly focus: Focus;
  readonly isTextbook?: boolean;
  /** On top of the scale that fits. */
  readonly zoom?: number;
  readonly motion?: Motion<Augmentation | null>;
}

export function LaptopsPicture(props: PictureProps): JSX.Element {
  const { situation, focus, isTextbook, zoom = 1, motion } = props;
  const [diagramOf, routeOf] = isTextbook
    ? [textbookDiagram, textbookRoute]
    : [cablesDiagram, cablesRoute];
  const view = useViewport();
  const diagram = diagramOf(situation, focus);
  // The outer size, which does not change when scrollbars come and go.
  const room = view.ref.current?.getBoundingClientRect();
  const layout = useMemo(
    () => (room && diagram.nodes.length > 0 ? bestLayout(diagram, room) : undefined),
    [shapeOf(diagram), room && Math.round(room.width / 60)],
  );
  const scale = layout && room ? Math.min(fitOf(layout, room), LARGEST_FIT) * zoom : 1;

  useLayoutEffect(() => {
    const subject =
      diagram.nodes.find(({ look }) => look.includes('found')) ??
      diagram.nodes.find(({ look }) => look.includes('new'));
    const box = subject && layout && onScreen(layout, layout.boxes.get(subject.id)!);
    if (box)
      view.scrollTo({ left: box.x * scale - view.width / 2, top: box.y * scale - view.height / 2 });
  }, [situation.move, situation.found, layout, zoom]);

  const route = motion?.move ? routeOf(situation.network, focus, motion.move) : [];
  return (
    <div
      class="canvas centred"
      ref={view.ref}
      role="group"
      aria-label={isTextbook ? 'The flow network' : 'Laptops, adaptors and outlets'}
      tabIndex={0}
    >
      {layout && (
        <GraphView diagram={diagram} layout={layout} scale={scale} motion={motion} route={route} />
      )}
    </div>
  );
}

function fitOf(layout: Layout, room: Size): number {
  const { width, height } = onScreen(layout, layout);
  return Math.max(0.1, Math.min((room.width - 2) / width, (room.height - 2) / height));
}

function bestLayout(diagram: Diagram, room: Size): Layout {
  const across = layOut(diagram, false);
  if (room.width / across.width >= READABLE_FIT) return across;
  const downward = layOut(diagram, true);
  return fitOf(downward, room) > 1.15 * fitOf(across, room) ? downward : across;
}
