import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { Canvas } from '../../../viewer/canvas';
import { clamp, range } from '../../../viewer/numbers';
import type { Frame } from '../../../viewer/player/player';
import { type Area, type Size, useCanvasViewport, type Viewport } from '../../../viewer/viewport';
import { EMPTY, holeRange, type Jump, jumpAt, PEG } from '../board';
import { bitsOf, type PegMethodData, pegsIn, type SearchStep, type TreeNode } from '../learn';
import { type BoardGeometry, BoardView, dotPath } from './board';

const HOLE = 7.5;
const NODE_HEIGHT = 20;
/** With room above a call for the numbers of the holes that the jump to it flipped. */
const ROW = 38;
const BADGE = 20;
const GAP = 20;
const MARGIN = 8;
/** For the word beside a hit. */
const NOTE = 22;
/** For each level of an outline. */
const INDENT = 16;
/** A tree that is too tall for the view is drawn this large, if its width allows. */
const TALL_TREE_SCALE = 1.25;

/** The calls so far, each as its board and its value, under the running one's board. */
export function SearchTree({ frame }: { frame: Frame<PegMethodData> }): JSX.Element {
  const { nodes, holes } = frame.trace.overview;
  const { move } = frame;
  const view = useCanvasViewport();
  const layout = useMemo(() => layOutTree(nodes), [nodes]);
  const places = placesOf(layout, holes, view.width);
  const { x, y, width, height, nodeWidth } = places;
  const areaOf = (node: number): Area => ({
    x: x(node),
    y: y(node) + NODE_HEIGHT / 2 - ROW,
    width: nodeWidth + NOTE,
    height: ROW,
  });

  // A tall tree reaches only as far as it has grown, so that the view is not spent on empty rows.
  const newest = Math.max(
    0,
    nodes.findLastIndex(({ appearsAt }) => appearsAt <= frame.step),
  );
  const leastScale = clamp(view.width / width, 1, TALL_TREE_SCALE);
  const reach = Math.max(y(newest) + ROW, y(0) + ROW, view.height / leastScale);
  const running = move?.node ?? 0;
  const subject = move?.line === 'jump' ? (move.child ?? running) : running;
  return (
    <>
      <CallBoard frame={frame} node={subject} view={view} />
      <Canvas
        view={view}
        label="The search tree"
        drawing={{ width, height: Math.min(height, reach) }}
        follows={[subject, Math.max(0, nodes[subject].parent)].map(areaOf)}
        leastScale={leastScale}
        caption={`A box: a call and its value · ${move?.line === 'answer' ? 'green: one best order of jumps' : 'shaded: the jump to it'}`}
      >
        {(seen) => <Calls {...{ frame, subject, places, seen }} />}
      </Canvas>
    </>
  );
}

/** Where the calls of the finished tree stand. */
interface TreePlaces extends Size {
  readonly nodeWidth: number;
  readonly x: (node: number) => number;
  readonly y: (node: number) => number;
  readonly branchTo: (node: number, parent: number) => string;
}

/** A tree that is too wide for the view is drawn as an outline, with a row for each call. */
function placesOf(
  { columns, rows, width, height }: TreeLayout,
  holes: number,
  room: number,
): TreePlaces {
  const nodeWidth = holes * HOLE + 6 + BADGE;
  const widthWith = (column: number): number =>
    (width - 1) * column + nodeWidth + NOTE + 2 * MARGIN;
  const isOutline = widthWith(nodeWidth + GAP) > room;
  const column = isOutline ? INDENT : nodeWidth + GAP;
  const x = (node: number): number => MARGIN + columns[node] * column;
  const y = (node: number): number => ((isOutline ? node : rows[node]) + 1) * ROW - NODE_HEIGHT / 2;
  function branchTo(node: number, parent: number): string {
    if (isOutline) return `M${x(parent) + INDENT / 2} ${y(parent)}V${y(node)}H${x(node)}`;
    const start = x(parent) + nodeWidth;
    const middle = (start + x(node)) / 2;
    return `M${start} ${y(parent)}C${middle} ${y(parent)} ${middle} ${y(node)} ${x(node)} ${y(node)}`;
  }
  return {
    nodeWidth,
    x,
    y,
    branchTo,
    width: widthWith(column),
    height: (isOutline ? rows.length : height) * ROW + MARGIN,
  };
}

/** Only those in view are drawn. `subject` is the call that the step is about. */
function Calls(props: {
  frame: Frame<PegMethodData>;
  subject: number;
  places: TreePlaces;
  seen: Area;
}): JSX.Element {
  const { frame, subject, seen, places } = props;
  const { x, y, nodeWidth, branchTo } = places;
  const { nodes, holes } = frame.trace.overview;
  const step = Number(frame.step);
  const running = frame.move?.node ?? 0;
  const isOver = frame.move?.line === 'answer';
  const lit = isOver ? bestLine(nodes) : callStackOf(nodes, subject);
  const hit = nodes[running].isHit ? nodes[running].mask : undefined;
  function lookOf(node: number): string {
    const { isHit, valuedAt, mask } = nodes[node];
    if (isHit && valuedAt <= step) return node === running ? 'hit running' : 'hit';
    if (mask === hit && valuedAt <= step) return 'recalled';
    if (isOver && lit.has(node)) return 'best';
    if (node === running) return 'running';
    return lit.has(node) ? 'waiting' : 'done';
  }

  // With a margin, so that nothing is missing while the view glides to the next call.
  const from = seen.y - 3 * ROW;
  const to = seen.y + seen.height + 3 * ROW;
  const inView = range(0, nodes.length).filter((node) => {
    const { parent, appearsAt } = nodes[node];
    const ends = [y(node), y(Math.max(0, parent))];
    return appearsAt <= step && Math.max(...ends) > from && Math.min(...ends) < to;
  });
  const litBranch = isOver ? 'branch best' : 'branch waiting';
  return (
    <g class="tree">
      {inView
        .filter((node) => node > 0)
        .map((node) => (
          <path
            key={node}
            class={lit.has(node) ? litBranch : 'branch'}
            d={branchTo(node, nodes[node].parent)}
          />
        ))}
      {inView
        .filter((node) => y(node) > from && y(node) < to)
        .map((node) => (
          <g
            key={node}
            class={`call ${lookOf(node)}`}
            transform={`translate(${x(node)} ${y(node)})`}
          >
            <CallView node={nodes[node]} holes={holes} width={nodeWidth} step={step} />
          </g>
        ))}
    </g>
  );
}

function callStackOf(nodes: readonly TreeNode[], innermost: number): Set<number> {
  const calls = new Set<number>();
  for (let node = innermost; node >= 0; node = nodes[node].parent) calls.add(node);
  return calls;
}

function CallView(props: {
  node: TreeNode;
  holes: number;
  width: number;
  step: number;
}): JSX.Element {
  const { node, holes, width, step } = props;
  const bits = bitsOf(node.mask, holes);
  const dots = (bit: string, radius: number): string =>
    range(0, holes)
      .map((hole) => (bits[hole] === bit ? dotPath(4 + (hole + 0.5) * HOLE, radius) : ''))
      .join('');
  const isValued = node.valuedAt <= step;
  return (
    <>
      <title>{`${bits}, ${pegsIn(node.mask)} pegs`}</title>
      <rect class="body" y={-NODE_HEIGHT / 2} width={width} height={NODE_HEIGHT} rx={5} />
      {node.parent >= 0 && (
        <rect
          class="flipped"
          x={4 + node.first * HOLE}
          y={-6}
          width={3 * HOLE}
          height={12}
          rx={3}
        />
      )}
      {node.parent >= 0 && (
        <text
          class="holes"
          x={Math.max(14, 4 + (node.first + 1.5) * HOLE)}
          y={-NODE_HEIGHT / 2 - 3}
        >
          {holeRange(node.first)}
        </text>
      )}
      <path class="speck" d={dots('0', 0.9)} />
      <path class="peg" d={dots('1', 3)} />
      <text class="value" x={width - BADGE / 2 - 1} y={4.4}>
        {isValued ? node.value : '?'}
      </text>
      {node.isHit && isValued && (
        <text class="note left" x={width + 4} y={4}>
          hit
        </text>
      )}
    </>
  );
}

/** The calls along one way to the answer. */
function bestLine(nodes: readonly TreeNode[]): Set<number> {
  const line = new Set([0]);
  for (const node of line) {
    const next = nodes.findIndex(
      ({ parent, value }) => parent === node && value === nodes[0].value,
    );
    if (next >= 0) line.add(next);
  }
  return line;
}

/** In a taller tree a parent is level with its first child, or it would be out of that child's view. */
const MAX_LEAVES_CENTRED = 14;

interface TreeLayout {
  /** By node, in units of one node. */
  readonly rows: readonly number[];
  readonly columns: readonly number[];
  readonly width: number;
  readonly height: number;
}

/** Places the finished tree from left to right, a row a leaf, so that nothing moves while it grows. */
function layOutTree(nodes: readonly TreeNode[]): TreeLayout {
  const rows: number[] = [];
  const columns: number[] = [];
  let leaves = 0;
  nodes.forEach(({ parent }, node) => {
    columns.push(parent < 0 ? 0 : columns[parent] + 1);
    rows.push(leaves);
    if (nodes[node + 1]?.parent !== node) leaves++;
  });
  if (leaves <= MAX_LEAVES_CENTRED) {
    for (let node = nodes.length - 1; node >= 0; node--) {
      const lastChild = nodes.findLastIndex(({ parent }) => parent === node);
      if (lastChild >= 0) rows[node] = (rows[node + 1] + rows[lastChild]) / 2;
    }
  }
  return { rows, columns, width: Math.max(...columns) + 1, height: leaves };
}

interface CallBoardProps {
  readonly frame: Frame<PegMethodData>;
  /** The call whose board it is. */
  readonly node: number;
  /** That of the tree below. */
  readonly view: Viewport;
}

/** The board that a step is about, with the numbers by which the sentences call its holes. */
function CallBoard({ frame, node, view: { width, unit } }: CallBoardProps): JSX.Element {
  const { trace, move, motion } = frame;
  const { nodes, holes } = trace.overview;
  const jumpOf = (step: SearchStep | undefined): Jump | undefined =>
    step?.line === 'jump' && step.child !== undefined
      ? jumpAt(bitsOf(nodes[step.node].mask, holes), nodes[step.child].first)
      : undefined;
  const flight = useMemo(() => {
    const jump = jumpOf(motion?.move);
    return motion && jump && { ...motion, move: jump };
  }, [motion]);
  const board = bitsOf(nodes[node].mask, holes).replaceAll('1', PEG).replaceAll('0', EMPTY);
  const pitch = Math.min(width / (holes + 1), clamp(innerHeight / unit / 22, 18, 40));
  const geometry: BoardGeometry = {
    pitch,
    boardY: pitch * 1.1 + 2,
    radius: pitch * 0.34,
    visible: [0, holes],
    x: (hole) => width / 2 + (hole - (holes - 1) / 2) * pitch,
  };
  const height = geometry.boardY + pitch / 2 + 22;
  return (
    <svg
      class="picture call-board"
      role="none"
      height={height * unit}
      viewBox={`0 0 ${width} ${height}`}
    >
      {width > 0 && (
        <BoardView board={board} marked={jumpOf(move)} motion={flight} geometry={geometry} />
      )}
    </svg>
  );
}
