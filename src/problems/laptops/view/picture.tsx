import type { ComponentChildren, JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { Canvas } from '../../../viewer/canvas';
import { onKeys } from '../../../viewer/keys';
import { type Motion, useMotion } from '../../../viewer/player/motion';
import { type Point, useCanvasViewport } from '../../../viewer/viewport';
import {
  type Box,
  type Diagram,
  type DiagramEdge,
  type DiagramNode,
  edgeId,
  type Item,
  type Layout,
  layoutsOf,
  onScreen,
  type Route,
  shapeOf,
} from './diagram';
import { GLYPHS } from './figure';

/** The view keeps nodes with these looks in sight, the first before all others. */
const FOLLOWED = ['searched', 'picked', 'new', 'stranded', 'moved', 'bottleneck'];
/** The least width and height of a node's button: enough for a finger. */
const TARGET = 44;

interface PictureProps {
  readonly diagram: Diagram;
  readonly label: string;
  readonly caption?: ComponentChildren;
  readonly motion?: Motion<unknown>;
  /** The way of the motion. */
  readonly route?: Route;
  /** The nodes of these kinds are buttons. */
  readonly picks?: readonly Item['kind'][];
  readonly onPick?: (item: Item) => void;
}

/** Lays a diagram out, fits it to the stage, and keeps what the step is about in view. */
export function LaptopsPicture({ label, caption, ...props }: PictureProps): JSX.Element {
  const { diagram } = props;
  const view = useCanvasViewport();
  const layoutFor = useMemo(() => layoutsOf(diagram), [shapeOf(diagram)]);
  const layout = useMemo(
    () => (view.width > 0 && diagram.nodes.length > 0 ? layoutFor(view) : undefined),
    [layoutFor, view.width, view.height],
  );
  const subjects = FOLLOWED.flatMap((look) =>
    diagram.nodes.filter((node) => node.look.includes(look)),
  );
  const follows =
    layout &&
    (subjects.length > 0 ? subjects : diagram.nodes.slice(0, 1)).map(({ id }) => {
      const { x, y, width, height } = onScreen(layout, layout.boxes.get(id)!);
      return { x: x - width / 2, y: y - height / 2, width, height };
    });
  return (
    <Canvas
      view={view}
      label={label}
      drawing={layout && onScreen(layout, layout)}
      follows={follows}
      caption={caption}
    >
      {layout && <GraphView {...props} layout={layout} />}
    </Canvas>
  );
}

const RESIDUAL_GAP = 7;

function GraphView(props: Omit<PictureProps, 'label'> & { layout: Layout }): JSX.Element {
  const { diagram, layout, motion, route = [], picks, onPick } = props;
  const { boxes, wires } = layout;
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
    <>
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
        <Node
          key={node.id}
          node={node}
          isCompact={layout.isCompact}
          box={onScreen(layout, boxes.get(node.id)!)}
        />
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
    </>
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
  const width = label.length * 7 + 6;
  return (
    <g class={`label ${look}`}>
      <rect class="cover" x={at.x - width / 2} y={at.y - 8} width={width} height={16} rx={4} />
      <text x={at.x} y={at.y + 4}>
        {label}
      </text>
    </g>
  );
}

function Node(props: { node: DiagramNode; box: Box; isCompact: boolean }): JSX.Element {
  const { node, box, isCompact } = props;
  const { kind, title, tooltip, detail, look } = node;
  const { x, y, width, height } = box;
  const left = x - width / 2;
  const indent = isCompact ? 7 : 30;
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
          {!isCompact && <path class="glyph" d={glyph} transform={`translate(${left + 7} ${y})`} />}
          <text class="left name" x={left + indent} y={y - 3}>
            {title}
          </text>
          <text class="left soft detail" x={left + indent} y={y + 13}>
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
  const [width, height] = [box.width, box.height].map((length) => Math.max(TARGET, length + 6));
  return (
    <rect
      class="target"
      role="button"
      tabindex={0}
      aria-label={kind === 'type' ? `Type ${tooltip}` : `${tooltip}, ${detail}`}
      aria-pressed={/picked|bottleneck/.test(look)}
      x={box.x - width / 2}
      y={box.y - height / 2}
      width={width}
      height={height}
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
