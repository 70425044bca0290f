import type { ComponentChildren, JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { counted, grouped } from '../../../base/text/words';
import { Canvas, pointIn } from '../../../viewer/canvas';
import { onKeys } from '../../../viewer/keys';
import { List, useRows } from '../../../viewer/list';
import { clamp } from '../../../viewer/numbers';
import { useCanvasViewport } from '../../../viewer/viewport';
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
    let look = isUsed ? 'used' : kind === 'laptop' && bottleneck ? 'stranded' : 'idle';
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
const [MIN_PITCH, MAX_PITCH] = [3, 46];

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

/** Every laptop and every outlet as a cell. Cells that look alike are one path, however many they are. */
function Cells({ blocks, describe, caption, onPick }: CellsProps): JSX.Element {
  const view = useCanvasViewport();
  const [cursor, setCursor] = useState<{ side: number; at: number } | undefined>(undefined);
  const half = (view.width - 3 * MARGIN) / 2;
  const title = LINE * (half < ONE_LINE_WIDTH ? 2 : 1) + 4;
  const most = Math.max(...blocks.map(({ members }) => members.length));
  const columnsAt = (pitch: number): number => Math.max(1, Math.floor(half / pitch));
  const heightAt = (pitch: number): number =>
    title + LINE + 2 + Math.ceil(most / columnsAt(pitch)) * pitch;
  let pitch = MAX_PITCH;
  while (pitch > MIN_PITCH && heightAt(pitch) > view.height) pitch -= 0.5;
  const columns = columnsAt(pitch);
  const top = title + Math.max(0, view.height - heightAt(pitch)) / 2;
  const leftOf = (side: number): number =>
    MARGIN + side * (half + MARGIN) + (half - columns * pitch) / 2;
  const cornerOf = (side: number, at: number): [number, number] => [
    leftOf(side) + (at % columns) * pitch,
    top + Math.floor(at / columns) * pitch,
  ];
  const itemAt = ({ side, at }: { side: number; at: number }): Item | undefined => {
    const { kind, members } = blocks[side];
    return at >= 0 && at < members.length ? { kind, index: members[at] } : undefined;
  };

  function cellUnder(event: MouseEvent): typeof cursor {
    const { x, y } = pointIn(view, event);
    const side = Number(x > view.width / 2);
    const column = Math.floor((x - leftOf(side)) / pitch);
    const cell = { side, at: Math.floor((y - top) / pitch) * columns + column };
    return column >= 0 && column < columns && itemAt(cell) ? cell : undefined;
  }
  function pick(cell: typeof cursor): void {
    const item = cell && itemAt(cell);
    setCursor(cell);
    if (item) onPick(item);
  }
  const step = (across: number, down: number) => () => {
    if (!cursor) return setCursor({ side: 0, at: 0 });
    const { members } = blocks[cursor.side];
    const column = (cursor.at % columns) + across;
    const isAtEdge = column < 0 || column >= columns || cursor.at + across >= members.length;
    const side = isAtEdge ? clamp(cursor.side + across, 0, 1) : cursor.side;
    const at =
      cursor.at + (side === cursor.side ? across : -(cursor.at % columns)) + down * columns;
    setCursor({ side, at: clamp(at, 0, blocks[side].members.length - 1) });
  };

  function pathsOf({ kind, members, lookOf }: Block, side: number): JSX.Element[] {
    const paths = new Map<string, string>();
    members.forEach((member, at) => {
      const look = lookOf(member);
      paths.set(look, (paths.get(look) ?? '') + cellPath(kind, look, cornerOf(side, at), pitch));
    });
    return [...paths].map(([look, path]) => (
      <path key={look} class={`cell ${kind} ${look}`} d={path} />
    ));
  }

  const pointed = cursor && itemAt(cursor);
  const [x, y] = cursor ? cornerOf(cursor.side, cursor.at) : [0, 0];
  return (
    <Canvas
      view={view}
      caption={caption}
      label="Every laptop and outlet. The arrows choose one, and Enter picks it"
      onPointerMove={(event) => setCursor(cellUnder(event))}
      onClick={(event) => pick(cellUnder(event))}
      onKeyDown={onKeys({
        ArrowLeft: step(-1, 0),
        ArrowRight: step(1, 0),
        ArrowUp: step(0, -1),
        ArrowDown: step(0, 1),
        Enter: () => pick(cursor),
      })}
    >
      {blocks.map((block, side) => (
        <g key={block.kind}>
          <text class="left" x={leftOf(side) + 1} y={top - title + LINE - 2}>
            {block.title},{' '}
            <tspan x={half < ONE_LINE_WIDTH ? leftOf(side) + 1 : undefined} dy={title - LINE - 4}>
              {block.detail}
            </tspan>
          </text>
          {pathsOf(block, side)}
        </g>
      ))}
      {pointed && (
        <rect class="cursor" x={x - 0.5} y={y - 0.5} width={pitch + 1} height={pitch + 1} rx={2} />
      )}
      <text
        class="soft pointed"
        x={view.width / 2}
        y={top + heightAt(pitch) - title - 4}
        aria-live="polite"
      >
        {pointed && describe(pointed)}
      </text>
    </Canvas>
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
  const [left, top] = [x + inset, y + inset];
  if (look.includes('stranded'))
    return `M${left} ${top}l${size} ${size}m0 ${-size}l${-size} ${size}`;
  if (kind === 'laptop') return `M${left} ${top}h${size}v${size}h${-size}z`;
  const arc = `a${size / 2} ${size / 2} 0 1 0`;
  return `M${left} ${y + pitch / 2}${arc} ${size} 0${arc} ${-size} 0`;
}
