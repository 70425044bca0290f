import type { ComponentChildren, JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { counted, grouped } from '../../../base/text/words';
import { Canvas, pointIn } from '../../../viewer/canvas';
import { onKeys } from '../../../viewer/keys';
import { List, useRows } from '../../../viewer/list';
import { clamp } from '../../../viewer/numbers';
import { type Point, type Size, useCanvasViewport } from '../../../viewer/viewport';
import { chainText } from '../case';
import { type Group, shortageOf } from '../shortage';
import type { Item } from './diagram';
import type { Situation } from './network';
import { laptopName, laptopTitle, plugsOf } from './words';

interface OverviewProps {
  readonly situation: Situation;
  /** Their laptops and outlets come first. */
  readonly groups?: readonly Group[];
  /** The types to bring out, by fading all others. */
  readonly lit?: ReadonlySet<number>;
  readonly caption?: ComponentChildren;
  readonly onPick: (item: Item) => void;
}

/** All the laptops and all the outlets at once, those of one type side by side. */
export function Overview({ situation, groups, lit, caption, onPick }: OverviewProps): JSX.Element {
  const { network, usage, move, bottleneck, picked } = situation;
  const { laptopsCase } = network;
  const { names, plugs, outlets } = laptopsCase;
  const members = useMemo(() => {
    const types = [...new Set([...(groups ?? []).flatMap(({ types }) => types), ...names.keys()])];
    return [network.laptops, network.outlets].map((byType) =>
      types.flatMap((type) => byType[type]),
    );
  }, [network, groups]);

  const [added, ...moved] = move?.changes ?? [];
  function lookOf(kind: 'laptop' | 'outlet', index: number): string {
    const isUsed = (kind === 'laptop' ? usage.ofLaptop : usage.ofOutlet).has(index);
    let look = kind === 'laptop' && bottleneck ? 'stranded' : 'idle';
    if (isUsed) look = 'used';
    if (moved.some((each) => each[kind] === index)) look = 'moved';
    if (added?.[kind] === index) look = 'new';
    if (kind === 'laptop' && index === picked) return `${look} picked`;
    return lit && !lit.has((kind === 'laptop' ? plugs : outlets)[index]) ? `${look} faint` : look;
  }

  function describe({ kind, index }: Item): string {
    if (kind === 'outlet') {
      const user = usage.ofOutlet.get(index);
      return `Outlet ${index + 1}, ${names[outlets[index]]}: ${user ? laptopName(laptopsCase, user.laptop) : 'free'}`;
    }
    const connection = usage.ofLaptop.get(index);
    const state = connection
      ? `${chainText(laptopsCase, connection, 4)}, outlet ${connection.outlet + 1}`
      : `${names[plugs[index]]}, no power`;
    return `${laptopTitle(laptopsCase, index)}: ${state}`;
  }

  const free = outlets.length - usage.ofOutlet.size;
  return (
    <Cells
      blocks={[
        {
          kind: 'laptop',
          title: counted(plugs.length, 'laptop'),
          detail: `${grouped(plugs.length - usage.ofLaptop.size)} ${bottleneck ? 'without power' : 'waiting'}`,
          members: members[0],
          lookOf: (index) => lookOf('laptop', index),
        },
        {
          kind: 'outlet',
          title: counted(outlets.length, 'outlet'),
          detail: `${grouped(free)} free`,
          members: members[1],
          lookOf: (index) => lookOf('outlet', index),
        },
      ]}
      describe={describe}
      caption={caption}
      onPick={onPick}
    />
  );
}

interface GroupListProps {
  readonly situation: Situation;
  readonly groups: readonly Group[];
  readonly chosen: number | undefined;
  readonly onChoose: (index: number) => void;
}

export function GroupList({ situation, groups, chosen, onChoose }: GroupListProps): JSX.Element {
  const rows = useRows(BigInt(groups.length), chosen === undefined ? undefined : BigInt(chosen));
  return (
    <div class="chains" style={{ '--rows': groups.length }}>
      <List
        rows={rows}
        label="The groups that are short of outlets"
        onPick={(row) => onChoose(Number(row))}
      >
        {(row) => {
          const group = groups[Number(row)];
          return (
            <>
              <span class="stranded">{`✕ ${grouped(shortageOf(group))} short`}</span>
              <span>{`${counted(group.laptops.length, 'laptop')}, ${counted(group.outlets.length, 'outlet')}`}</span>
              <span class="text who">
                {plugsOf(situation.network.laptopsCase, group).slice(0, 20).join(', ')}
              </span>
            </>
          );
        }}
      </List>
    </div>
  );
}

const MARGIN = 14;
const LINE = 16;
/** A narrower block has its detail on a line of its own. */
const ONE_LINE_WIDTH = 240;
const MIN_PITCH = 3;
const MAX_PITCH = 46;

interface Block {
  readonly kind: 'laptop' | 'outlet';
  readonly title: string;
  readonly detail: string;
  /** In the order in which they are drawn. */
  readonly members: readonly number[];
  /** Style classes. */
  readonly lookOf: (index: number) => string;
}

interface CellsProps {
  /** The laptops, then the outlets. */
  readonly blocks: readonly [Block, Block];
  readonly describe: (item: Item) => string;
  readonly caption?: ComponentChildren;
  readonly onPick: (item: Item) => void;
}

/** A cell: its block, and its place in that. */
interface Cell {
  readonly side: number;
  readonly at: number;
}

/** The two blocks side by side, with cells as large as the view allows. */
class CellGrid {
  readonly pitch: number = MAX_PITCH;
  /** The width of a block. */
  readonly half: number;
  readonly titleHeight: number;
  /** Of the first row. */
  readonly top: number;

  constructor(
    private readonly view: Size,
    private readonly blocks: readonly Block[],
  ) {
    this.half = (view.width - 3 * MARGIN) / 2;
    this.titleHeight = LINE * (this.half < ONE_LINE_WIDTH ? 2 : 1) + 4;
    while (this.pitch > MIN_PITCH && this.height > view.height) this.pitch -= 0.5;
    this.top = this.titleHeight + Math.max(0, view.height - this.height) / 2;
  }

  get columns(): number {
    return Math.max(1, Math.floor(this.half / this.pitch));
  }

  get height(): number {
    const most = Math.max(...this.blocks.map(({ members }) => members.length));
    return this.titleHeight + LINE + 2 + Math.ceil(most / this.columns) * this.pitch;
  }

  leftOf(side: number): number {
    return MARGIN + side * (this.half + MARGIN) + (this.half - this.columns * this.pitch) / 2;
  }

  cornerOf({ side, at }: Cell): [x: number, y: number] {
    return [
      this.leftOf(side) + (at % this.columns) * this.pitch,
      this.top + Math.floor(at / this.columns) * this.pitch,
    ];
  }

  itemAt({ side, at }: Cell): Item | undefined {
    const { kind, members } = this.blocks[side];
    return at >= 0 && at < members.length ? { kind, index: members[at] } : undefined;
  }

  cellAt({ x, y }: Point): Cell | undefined {
    const side = Number(x > this.view.width / 2);
    const column = Math.floor((x - this.leftOf(side)) / this.pitch);
    const cell = { side, at: Math.floor((y - this.top) / this.pitch) * this.columns + column };
    return column >= 0 && column < this.columns && this.itemAt(cell) ? cell : undefined;
  }

  /** Past the side of one block lies the other. */
  beside(from: Cell, across: number, down: number): Cell {
    const { columns, blocks } = this;
    const column = (from.at % columns) + across;
    const isAtEdge =
      column < 0 || column >= columns || from.at + across >= blocks[from.side].members.length;
    const side = isAtEdge ? clamp(from.side + across, 0, 1) : from.side;
    const at = from.at + (side === from.side ? across : -(from.at % columns)) + down * columns;
    return { side, at: clamp(at, 0, blocks[side].members.length - 1) };
  }
}

/** Every laptop and every outlet as a cell. */
function Cells({ blocks, describe, caption, onPick }: CellsProps): JSX.Element {
  const view = useCanvasViewport();
  const [cursor, setCursor] = useState<Cell | undefined>(undefined);
  const grid = new CellGrid(view, blocks);
  function pick(cell: Cell | undefined): void {
    const item = cell && grid.itemAt(cell);
    setCursor(cell);
    if (item) onPick(item);
  }
  const step = (across: number, down: number) => () =>
    setCursor(cursor ? grid.beside(cursor, across, down) : { side: 0, at: 0 });

  const pointed = cursor && grid.itemAt(cursor);
  const [x, y] = cursor ? grid.cornerOf(cursor) : [0, 0];
  return (
    <Canvas
      view={view}
      caption={caption}
      label="Every laptop and outlet. The arrows choose one, and Enter picks it"
      onPointerMove={(event) => setCursor(grid.cellAt(pointIn(view, event)))}
      onClick={(event) => pick(grid.cellAt(pointIn(view, event)))}
      onKeyDown={onKeys({
        ArrowLeft: step(-1, 0),
        ArrowRight: step(1, 0),
        ArrowUp: step(0, -1),
        ArrowDown: step(0, 1),
        Enter: () => pick(cursor),
      })}
    >
      {blocks.map((block, side) => (
        <BlockView key={block.kind} block={block} side={side} grid={grid} />
      ))}
      {pointed && (
        <rect
          class="cursor"
          x={x - 0.5}
          y={y - 0.5}
          width={grid.pitch + 1}
          height={grid.pitch + 1}
          rx={2}
        />
      )}
      <text
        class="soft pointed"
        x={view.width / 2}
        y={grid.top + grid.height - grid.titleHeight - 4}
        aria-live="polite"
      >
        {pointed && describe(pointed)}
      </text>
    </Canvas>
  );
}

/** Cells that look alike are one path, however many they are. */
function BlockView({
  block,
  side,
  grid,
}: {
  block: Block;
  side: number;
  grid: CellGrid;
}): JSX.Element {
  const { kind, title, detail, members, lookOf } = block;
  const paths = new Map<string, string>();
  members.forEach((member, at) => {
    const look = lookOf(member);
    paths.set(
      look,
      (paths.get(look) ?? '') + cellPath(kind, look, grid.cornerOf({ side, at }), grid.pitch),
    );
  });
  const left = grid.leftOf(side) + 1;
  return (
    <g>
      <text class="left" x={left} y={grid.top - grid.titleHeight + LINE - 2}>
        {title},{' '}
        <tspan x={grid.half < ONE_LINE_WIDTH ? left : undefined} dy={grid.titleHeight - LINE - 4}>
          {detail}
        </tspan>
      </text>
      {[...paths].map(([look, path]) => (
        <path key={look} class={`cell ${kind} ${look}`} d={path} />
      ))}
    </g>
  );
}

/** A laptop is square and an outlet round. One without power is a cross, so that colour is not all. */
function cellPath(
  kind: Block['kind'],
  look: string,
  [x, y]: [number, number],
  pitch: number,
): string {
  const inset = pitch * 0.16;
  const size = pitch - 2 * inset;
  const left = x + inset;
  const top = y + inset;
  if (look.includes('stranded'))
    return `M${left} ${top}l${size} ${size}m0 ${-size}l${-size} ${size}`;
  if (kind === 'laptop') return `M${left} ${top}h${size}v${size}h${-size}z`;
  const arc = `a${size / 2} ${size / 2} 0 1 0`;
  return `M${left} ${y + pitch / 2}${arc} ${size} 0${arc} ${-size} 0`;
}
