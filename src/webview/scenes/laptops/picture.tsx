import type { JSX } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import type { Augmentation } from '../../../problems/laptops/plan';
import { useViewport } from '../../hooks/viewport';
import { clamp } from '../../numbers';
import type { Motion } from '../../player/motion';
import { cablesDiagram, cablesRoute } from './cables';
import type { Focus, Situation } from './focus';
import { GraphView } from './graph';
import { layOut, shapeOf } from './layout';
import { textbookDiagram, textbookRoute } from './textbook';

/** A picture shrinks to fit only so far; after that it scrolls. */
const SMALLEST_FIT = 0.62;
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
  const layout = useMemo(
    () => (diagram.nodes.length > 0 ? layOut(diagram) : undefined),
    [shapeOf(diagram)],
  );

  // The outer size, which does not change when scrollbars come and go.
  const room = view.ref.current?.getBoundingClientRect();
  const fit =
    layout && room
      ? Math.min((room.width - 2) / layout.width, (room.height - 2) / layout.height)
      : 1;
  const scale = clamp(fit, SMALLEST_FIT, LARGEST_FIT) * zoom;

  useLayoutEffect(() => {
    const subject =
      diagram.nodes.find(({ look }) => look.includes('found')) ??
      diagram.nodes.find(({ look }) => look.includes('new'));
    const box = subject && layout?.boxes.get(subject.id);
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
