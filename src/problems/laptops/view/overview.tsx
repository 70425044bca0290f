import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { counted, grouped } from '../../../base/text/words';
import { chainText } from '../case';
import { type Group, shortageOf } from '../shortage';
import { List, useRows } from '../../../viewer/parts/list';
import { Cells } from './cells';
import type { Item } from './diagram';
import type { Situation } from './situation';
import { laptopName, laptopTitle, plugsOf } from './words';

interface OverviewProps {
  readonly situation: Situation;
  /** Their laptops and outlets come first. */
  readonly groups?: readonly Group[];
  /** The types to bring out, by fading all others. */
  readonly lit?: ReadonlySet<number>;
  readonly onPick: (item: Item) => void;
}

/** All the laptops and all the outlets at once, those of one type side by side. */
export function Overview({ situation, groups, lit, onPick }: OverviewProps): JSX.Element {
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
