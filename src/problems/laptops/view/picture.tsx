import type { ComponentChildren, JSX, RefObject } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { Canvas } from '../../../viewer/canvas';
import { between, type Box } from '../../../viewer/graph-layout';
import { onKeys } from '../../../viewer/keys';
import { type Motion, useMotion } from '../../../viewer/player/motion';
import { type Point, useCanvasViewport, type Viewport } from '../../../viewer/viewport';
import {
  type Diagram,
  type DiagramEdge,
  type DiagramNode,
  edgeId,
  type Item,
  type Route,
  shapeOf,
} from './diagram';
import { GLYPHS } from './figure';
import { type Density, fitOf, type Layout, layoutsOf, onScreen, widthOf } from './layout';
import { arrowhead, curve, normalOf } from './wire-shapes';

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
  const layout = useLayout(diagram, view);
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
      wantsRoom={diagram.isWhole && layout && isSqueezed(diagram, layout, view)}
      caption={caption}
    >
      {layout && <GraphView {...props} layout={layout} />}
    </Canvas>
  );
}

/** Whether the want of room has cost the cards their words, or the drawing its layers or a part of itself. */
function isSqueezed({ nodes }: Diagram, layout: Layout, view: Viewport): boolean {
  const hasLostWords = layout.density === 'tight' && nodes.some(({ tag }) => tag !== undefined);
  return hasLostWords || layout.isFree === true || fitOf(layout, view) < view.leastScale;
}

/** A sentence of another length changes the room a little, and the nodes should not jump for that. */
const SLACK = 1.15;

function useLayout(diagram: Diagram, view: Viewport): Layout | undefined {
  const layoutFor = useMemo(() => layoutsOf(diagram), [shapeOf(diagram)]);
  const last = useRef<{ layoutFor: unknown; view: Viewport; layout: Layout } | undefined>(
    undefined,
  );
  return useMemo(() => {
    if (view.width === 0 || diagram.nodes.length === 0) return undefined;
    const kept = last.current;
    const isKept =
      kept?.layoutFor === layoutFor &&
      kept.view.width === view.width &&
      view.height < kept.view.height * SLACK &&
      fitOf(kept.layout, view) >= view.leastScale;
    if (!isKept) last.current = { layoutFor, view, layout: layoutFor(view) };
    return last.current!.layout;
  }, [layoutFor, view.width, view.height]);
}

const RESIDUAL_GAP = 7;

function GraphView(props: Omit<PictureProps, 'label'> & { layout: Layout }): JSX.Element {
  const { diagram, layout, motion, route = [], picks, onPick } = props;
  const { boxes, wires } = layout;
  const turn = layout.isDownward ? 'matrix(0 1 1 0 0 0)' : undefined;
  const spark = useSpark(route, layout, motion);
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
              at={onScreen(layout, wires.get(edgeId(edge))!.label)}
            />
          ),
      )}
      {diagram.nodes.map((node) => (
        <Node
          key={node.id}
          node={node}
          density={layout.density}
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
            isTight={layout.density === 'tight'}
            onPick={() => onPick?.(item)}
          />
        );
      })}
    </>
  );
}

/** The dot that runs along a step's path. */
function useSpark(
  route: Route,
  { wires }: Layout,
  motion?: Motion<unknown>,
): RefObject<SVGCircleElement | null> {
  const legs = route.flatMap(({ id, isBackward }) => {
    const points = wires.get(id)?.points;
    return points ? curve(isBackward ? points.toReversed() : points) : [];
  });
  return useMotion<SVGCircleElement, unknown>(
    legs.length > 0 ? motion : undefined,
    ({ isBackward }) => {
      const offsetPath = `path("${legs.join('').replace(/(?!^)M/g, 'L')}")`;
      const ends = isBackward ? ['100%', '0%'] : ['0%', '100%'];
      return ends.map((offsetDistance) => ({ offsetPath, offsetDistance, opacity: 1 }));
    },
  );
}

function Wire({ edge, points }: { edge: DiagramEdge; points: readonly Point[] }): JSX.Element {
  // It stops short of the node, where its arrowhead would seem to belong to another edge.
  const aside = points.length > 2 ? { x: 0, y: 1 } : normalOf(points[0], points[1]);
  const back = points
    .map(({ x, y }) => ({ x: x + aside.x * RESIDUAL_GAP, y: y + aside.y * RESIDUAL_GAP }))
    .reverse();
  back[back.length - 1] = between(back.at(-2)!, back.at(-1)!, points.length > 2 ? 2 / 3 : 0.9);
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
  const width = widthOf(label) + 4;
  return (
    <g class={`label ${look}`}>
      <rect class="cover" x={at.x - width / 2} y={at.y - 7} width={width} height={14} rx={4} />
      <text x={at.x} y={at.y + 4}>
        {label}
      </text>
    </g>
  );
}

function Node(props: { node: DiagramNode; box: Box; density: Density }): JSX.Element {
  const { node, box, density } = props;
  const { kind, title, tooltip = title, detail, look } = node;
  const { x, y, width, height } = box;
  const left = x - width / 2;

  const glyph = kind === 'laptop' || kind === 'outlet' ? GLYPHS[kind] : undefined;
  return (
    <g class={`node ${kind} ${look}`}>
      <title>{detail ? `${tooltip}, ${detail}` : tooltip}</title>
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
        <Card node={node} glyph={glyph} left={left} y={y} density={density} />
      ) : (
        <text class="name" x={x} y={y + 4}>
          {title}
        </text>
      )}
    </g>
  );
}

function Card(props: {
  node: DiagramNode;
  glyph: string;
  left: number;
  y: number;
  density: Density;
}): JSX.Element {
  const {
    node: { title, tag = '', detail = '' },
    glyph,
    left,
    y,
    density,
  } = props;
  const symbol = (
    <path
      class="glyph"
      d={glyph}
      transform={`translate(${left + (density === 'tight' ? 4 : 7)} ${y})`}
    />
  );
  if (density === 'tight') {
    return (
      <>
        {symbol}
        <text class="left name" x={left + 22} y={y + 4}>
          {tag + (/^[✓✕↪]/.exec(detail)?.[0] ?? '')}
        </text>
      </>
    );
  }
  const x = left + (density === 'roomy' ? 30 : 7);
  return (
    <>
      {density === 'roomy' && symbol}
      <text class="left name" x={x} y={y - 3}>
        {title}
      </text>
      <text class="left soft detail" x={x} y={y + 12}>
        {detail}
      </text>
    </>
  );
}

function Target({
  node,
  box,
  isTight,
  onPick,
}: {
  node: DiagramNode;
  box: Box;
  isTight: boolean;
  onPick: () => void;
}): JSX.Element {
  const { kind, title, tooltip = title, detail, look } = node;
  const [width, height] = [box.width, box.height].map((length) =>
    Math.max(isTight ? 0 : TARGET, length + 6),
  );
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
