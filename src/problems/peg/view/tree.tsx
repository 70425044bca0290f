import type { JSX } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { clamp, range } from '../../../viewer/numbers';
import type { Frame } from '../../../viewer/player/player';
import { Canvas, useViewport } from '../../../viewer/stage';
import { EMPTY, holeRange, type Jump, jumpAt, PEG } from '../board';
import { bitsOf, type PegMethodData, pegsIn, type SearchStep, type TreeNode } from '../learn';
import { type BoardGeometry, BoardView, dotPath } from './board';

// Before scaling.
const HOLE = 6.5;
const NODE_HEIGHT = 16;
const ROW = 21;
/** Above a call, for the numbers of the holes that the jump to it flipped. */
const LABEL = 7;
const BADGE = 19;
const GAP = 16;
/** For the word beside a hit. */
const NOTE = 18;
/** For each level of an outline. */
const INDENT = 14;
const SCROLLBAR = 10;
/** A tree that is too tall scrolls, rather than shrink below this. */
const SCROLLING_SCALE = 1.35;
/** Below this those numbers could not be read, and are left out. */
const LABELLED_SCALE = 1.1;
const [MIN_SCALE, MAX_SCALE] = [0.85, 1.9];

/** The calls so far, each as its board and its value, scrolling under the running one's board. */
export function SearchTree({ frame }: { frame: Frame<PegMethodData> }): JSX.Element {
  const { nodes, holes } = frame.trace.overview;
  const [step, current] = [Number(frame.step), frame.move];
  const view = useViewport();
  const strip = stripIn(view, holes);
  const { columns, rows, width, height } = useMemo(() => layOutTree(nodes), [nodes]);
  const nodeWidth = holes * HOLE + 6 + BADGE;
  // A tree that is too wide for the view is drawn as an outline, with a row for each call.
  const isOutline = (width * (nodeWidth + GAP) + NOTE) * MIN_SCALE > view.outerWidth - SCROLLBAR;
  const column = isOutline ? INDENT : nodeWidth + GAP;
  const wholeWidth = (width - 1) * column + nodeWidth + GAP + NOTE;
  const fitAcross = (view.outerWidth - SCROLLBAR) / wholeWidth;
  const label = fitAcross >= LABELLED_SCALE ? LABEL : 0;
  const row = ROW + label;
  const whole = { width: wholeWidth, height: (isOutline ? nodes.length : height) * row + 4 };
  const room = view.height - strip.height;
  const fit = Math.min(fitAcross, Math.max(room / whole.height, SCROLLING_SCALE));
  const scale = clamp(fit * 0.98, MIN_SCALE, MAX_SCALE);
  const [left, top] = [view.width / scale - whole.width, room / scale - whole.height].map((spare) =>
    Math.max(0, spare / 2),
  );
  const x = (node: number): number => left + 8 + columns[node] * column;
  const y = (node: number): number =>
    strip.height / scale + top + 2 + label / 2 + ((isOutline ? node : rows[node]) + 0.5) * row;

  const running = current?.node ?? 0;
  const subject = current?.line === 'jump' ? (current.child ?? running) : running;
  useLayoutEffect(() => {
    view.reveal({
      left: (x(subject) - column) * scale,
      right: (x(subject) + nodeWidth + GAP + NOTE) * scale,
      top: (y(subject) - 1.5 * row) * scale - strip.height,
      bottom: (y(subject) + 1.5 * row) * scale,
    });
  }, [subject, scale, view.width, view.height]);

  const callStack = new Set<number>();
  for (let node = subject; node >= 0; node = nodes[node].parent) callStack.add(node);
  const isOver = current?.line === 'answer';
  const lit = isOver ? bestLine(nodes) : callStack;
  const hit = nodes[running].isHit ? nodes[running].mask : undefined;
  const [from, to] = [view.top / scale - row, (view.top + view.height) / scale + row];
  const inView = range(0, nodes.length).filter((node) => {
    const { parent, appearsAt } = nodes[node];
    const ends = [y(node), y(Math.max(0, parent))];
    return appearsAt <= step && Math.max(...ends) > from && Math.min(...ends) < to;
  });

  function branchTo(node: number, parent: number): string {
    if (isOutline) return `M${x(parent) + INDENT / 2} ${y(parent)}V${y(node)}H${x(node)}`;
    const [start, end] = [x(parent) + nodeWidth, x(node)];
    const middle = (start + end) / 2;
    return `M${start} ${y(parent)}C${middle} ${y(parent)} ${middle} ${y(node)} ${end} ${y(node)}`;
  }

  function lookOf(node: number): string {
    const { isHit, valuedAt, mask } = nodes[node];
    if (isHit && valuedAt <= step) return node === running ? 'hit running' : 'hit';
    if (mask === hit && valuedAt <= step) return 'recalled';
    if (isOver && lit.has(node)) return 'best';
    return node === running ? 'running' : lit.has(node) ? 'waiting' : 'done';
  }

  return (
    <Canvas
      view={view}
      label="The search tree"
      width={whole.width * scale}
      height={strip.height + whole.height * scale}
    >
      <g class="tree" transform={`translate(${-view.left} ${-view.top}) scale(${scale})`}>
        {inView.map((node) => {
          const { parent } = nodes[node];
          if (parent < 0) return null;
          return (
            <path
              key={node}
              class={lit.has(node) ? `branch ${isOver ? 'best' : 'waiting'}` : 'branch'}
              d={branchTo(node, parent)}
            />
          );
        })}
        {inView
          .filter((node) => y(node) > from && y(node) < to)
          .map((node) => (
            <g
              key={node}
              class={`call ${lookOf(node)}`}
              transform={`translate(${x(node)} ${y(node)})`}
            >
              <CallView
                node={nodes[node]}
                holes={holes}
                width={nodeWidth}
                step={step}
                isLabelled={label > 0}
              />
            </g>
          ))}
      </g>
      <rect class="cover" width={view.width} height={strip.height} />
      <CallBoard frame={frame} node={subject} geometry={strip} />
    </Canvas>
  );
}

function CallView(props: {
  node: TreeNode;
  holes: number;
  width: number;
  step: number;
  isLabelled: boolean;
}): JSX.Element {
  const { node, holes, width, step, isLabelled } = props;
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
          y={-5}
          width={3 * HOLE}
          height={10}
          rx={3}
        />
      )}
      {node.parent >= 0 && isLabelled && (
        <text class="holes" x={4 + (node.first + 1.5) * HOLE} y={-NODE_HEIGHT / 2 - 2}>
          {holeRange(node.first)}
        </text>
      )}
      <path class="speck" d={dots('0', 0.9)} />
      <path class="peg" d={dots('1', 2.6)} />
      <text class="value" x={width - BADGE / 2 - 1} y={3.8}>
        {isValued ? node.value : '?'}
      </text>
      {node.isHit && isValued && (
        <text class="note left" x={width + 4} y={3.5}>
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

/** A board across the top of a view, and the height that it takes there. */
function stripIn(
  { width, height }: { width: number; height: number },
  holes: number,
): BoardGeometry & { readonly height: number } {
  const pitch = Math.min(width / (holes + 1), clamp(height / 11, 18, 44));
  const boardY = pitch * 1.1 + 2;
  return {
    pitch,
    boardY,
    radius: pitch * 0.34,
    visible: [0, holes],
    x: (hole) => width / 2 + (hole - (holes - 1) / 2) * pitch,
    height: boardY + pitch / 2 + 20,
  };
}

interface CallBoardProps {
  readonly frame: Frame<PegMethodData>;
  /** The call whose board it is. */
  readonly node: number;
  readonly geometry: BoardGeometry;
}

/** The board that a step is about, with the numbers by which the sentences call its holes. */
function CallBoard({ frame, node, geometry }: CallBoardProps): JSX.Element {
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
  return <BoardView board={board} marked={jumpOf(move)} motion={flight} geometry={geometry} />;
}
