import type { JSX } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { onKeys } from '../../../viewer/keys';
import { clamp } from '../../../viewer/numbers';
import { type Motion, useMotion } from '../../../viewer/player/player';
import { useViewport } from '../../../viewer/stage';
import {
  type Box,
  type Diagram,
  type DiagramEdge,
  type DiagramNode,
  edgeId,
  type Item,
  layOut,
  type Layout,
  onScreen,
  type Point,
  type Route,
  shapeOf,
  type Size,
} from './diagram';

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
    diagram.nodes.find(({ look }) => look.includes('searched')) ??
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

const RESIDUAL_GAP = 7;
const GLYPHS = {
  laptop: 'M2.5 -6h11v8.5h-11zM0 6h16',
  outlet:
    'M3 -7h10a2 2 0 0 1 2 2v10a2 2 0 0 1 -2 2h-10a2 2 0 0 1 -2 -2v-10a2 2 0 0 1 2 -2zM5.5 -2.5v3M10.5 -2.5v3M8 3.5v.5',
};

interface GraphProps {
  readonly diagram: Diagram;
  readonly layout: Layout;
  readonly scale: number;
  readonly motion: Motion<unknown> | undefined;
  /** The way of the motion. */
  readonly route: Route;
  readonly picks?: readonly Item['kind'][];
  readonly onPick?: (item: Item) => void;
}

function GraphView(props: GraphProps): JSX.Element {
  const { diagram, layout, scale, motion, route, picks, onPick } = props;
  const { boxes, wires } = layout;
  const { width, height } = onScreen(layout, layout);
  const turn = layout.isDownward ? 'matrix(0 1 1 0 0 0)' : undefined;
  const legs = route.flatMap(({ id, isBackward }) => {
    const points = wires.get(id)?.points;
    return points ? curve(isBackward ? points.toReversed() : points) : [];
  });
  const spark = useMotion<SVGCircleElement, unknown>(
    legs.length > 0 ? motion : undefined,
    ({ isBackward }) => {
      const offsetPath = `path("${legs.join('').replace(/(?!^)M/g, 'L')}")`;
      const ends = isBackward ? ['100%', '0%'] : ['0%', '100%'];
      return ends.map((offsetDistance) => ({ offsetPath, offsetDistance, opacity: 1 }));
    },
  );

  // What the step is about goes on top.
  const isResting = ({ look }: DiagramEdge): number =>
    Number(look === 'idle') + Number(look === 'idle' || look === 'used');
  const edges = diagram.edges.toSorted((a, b) => isResting(b) - isResting(a));
  return (
    <svg
      class="picture"
      role="none"
      viewBox={`0 0 ${width} ${height}`}
      width={width * scale}
      height={height * scale}
    >
      <g transform={turn}>
        {edges.map((edge) => (
          <Wire key={edgeId(edge)} edge={edge} points={wires.get(edgeId(edge))!.points} />
        ))}
        <circle ref={spark} class="spark" r={6} />
      </g>
      {edges.map(
        (edge) =>
          edge.label && (
            <Label
              key={`label ${edgeId(edge)}`}
              edge={edge}
              at={onScreen(layout, wires.get(edgeId(edge))!.middle)}
            />
          ),
      )}
      {diagram.nodes.map((node) => (
        <Node key={node.id} node={node} box={onScreen(layout, boxes.get(node.id)!)} />
      ))}
      {diagram.nodes.map((node) => {
        const { item } = node;
        if (!item || !picks?.includes(item.kind)) return null;
        return (
          <Target
            key={`target ${node.id}`}
            node={node}
            box={onScreen(layout, boxes.get(node.id)!)}
            onPick={() => onPick?.(item)}
          />
        );
      })}
    </svg>
  );
}

function Wire({ edge, points }: { edge: DiagramEdge; points: readonly Point[] }): JSX.Element {
  // It stops short of the node, where its arrowhead would seem to belong to another edge.
  const back = points.map(({ x, y }) => ({ x, y: y + RESIDUAL_GAP })).reverse();
  const [last, end] = back.slice(-2);
  back[back.length - 1] = { x: (last.x + 2 * end.x) / 3, y: (last.y + 2 * end.y) / 3 };
  return (
    <>
      {edge.residual && (
        <g class={`wire residual ${edge.residual}`}>
          <path class="line" d={curve(back)} />
          <path class="head" d={arrowhead(back, 5)} />
        </g>
      )}
      <g class={`wire ${edge.look}`}>
        <path class="line" d={curve(points)} />
        {edge.hasArrow && <path class="head" d={arrowhead(points, 8)} />}
      </g>
    </>
  );
}

function Label({ edge: { label = '', look }, at }: { edge: DiagramEdge; at: Point }): JSX.Element {
  const width = label.length * 6.4 + 6;
  return (
    <g class={`label ${look}`}>
      <rect class="cover" x={at.x - width / 2} y={at.y - 8} width={width} height={14} rx={4} />
      <text x={at.x} y={at.y + 3}>
        {label}
      </text>
    </g>
  );
}

function Node({ node, box }: { node: DiagramNode; box: Box }): JSX.Element {
  const { kind, title, tooltip, detail, look } = node;
  const { x, y, width, height } = box;
  const left = x - width / 2;
  const glyph = kind === 'laptop' || kind === 'outlet' ? GLYPHS[kind] : undefined;
  return (
    <g class={`node ${kind} ${look}`}>
      {tooltip !== title && tooltip && <title>{tooltip}</title>}
      {look.includes('bottleneck') && (
        <rect
          class="halo"
          x={left - 4}
          y={y - height / 2 - 4}
          width={width + 8}
          height={height + 8}
          rx={height / 2 + 4}
        />
      )}
      <rect
        class="body"
        x={left}
        y={y - height / 2}
        width={width}
        height={height}
        rx={glyph ? 6 : height / 2}
      />
      {glyph ? (
        <>
          <path class="glyph" d={glyph} transform={`translate(${left + 7} ${y})`} />
          <text class="left name" x={left + 30} y={y - 2}>
            {title}
          </text>
          <text class="left soft detail" x={left + 30} y={y + 12}>
            {detail}
          </text>
        </>
      ) : (
        <text class="name" x={x} y={y + 4}>
          {title}
        </text>
      )}
    </g>
  );
}

function Target({
  node,
  box,
  onPick,
}: {
  node: DiagramNode;
  box: Box;
  onPick: () => void;
}): JSX.Element {
  const { kind, title, tooltip = title, detail, look } = node;
  return (
    <rect
      class="target"
      role="button"
      tabindex={0}
      aria-label={kind === 'type' ? `Type ${tooltip}` : `${tooltip}, ${detail}`}
      aria-pressed={/picked|bottleneck/.test(look)}
      x={box.x - box.width / 2 - 3}
      y={box.y - box.height / 2 - 3}
      width={box.width + 6}
      height={box.height + 6}
      rx={8}
      onClick={onPick}
      onKeyDown={onKeys({ Enter: onPick, ' ': onPick })}
    />
  );
}

/** A smooth line through the points. */
function curve(points: readonly Point[]): string {
  return points
    .map(({ x, y }, at) => {
      if (at === 0) return `M${x} ${y}`;
      const before = points[at - 1];
      const [leave, arrive] = [slopeAt(points, at - 1), slopeAt(points, at)];
      const third = (x - before.x) / 2.4;
      return `C${before.x + third} ${before.y + leave * third} ${x - third} ${y - arrive * third} ${x} ${y}`;
    })
    .join('');
}

/** Level at the ends and at every turn; between two slopes of one way, a blend that cannot overshoot. */
function slopeAt(points: readonly Point[], at: number): number {
  const [before, here, after] = [points[at - 1], points[at], points[at + 1]];
  if (!before || !after) return 0;
  const [into, out] = [
    (here.y - before.y) / (here.x - before.x),
    (after.y - here.y) / (after.x - here.x),
  ];
  return into * out > 0 ? (2 * into * out) / (into + out) : 0;
}

function arrowhead(points: readonly Point[], size: number): string {
  const [before, tip] = points.slice(-2);
  const back = -Math.sign(tip.x - before.x) * size;
  return `M${tip.x} ${tip.y}l${back} ${-size / 2}v${size}z`;
}
