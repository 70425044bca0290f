import type { JSX } from 'preact';
import { chainText, typesAlong } from '../case';
import { List, useRows } from '../../../viewer/parts/list';
import type { Situation } from './situation';
import { laptopTitle } from './words';

interface TableProps {
  readonly situation: Situation;
  /** Keeps the laptops that touch a matching type, or whose device matches. */
  readonly search: string;
  readonly isUnpoweredOnly: boolean;
  readonly onPick: (laptop: number) => void;
}

/** Each laptop with its chain and its outlet. */
export function ChainTable({
  situation,
  search,
  isUnpoweredOnly,
  onPick,
}: TableProps): JSX.Element {
  const { network, usage, move, bottleneck, picked } = situation;
  const { laptopsCase } = network;
  const { names, plugs, devices } = laptopsCase;
  const matches = (name = ''): boolean => name.toLowerCase().includes(search.toLowerCase());
  const laptops = [...plugs.keys()].filter((laptop) => {
    const connection = usage.ofLaptop.get(laptop);
    if (connection && isUnpoweredOnly) return false;
    if (matches(devices?.[laptop])) return true;
    return (connection ? typesAlong(laptopsCase, connection) : [plugs[laptop]]).some((type) =>
      matches(names[type]),
    );
  });
  const current = laptops.indexOf(picked ?? move?.changes[0].laptop ?? -1);
  const rows = useRows(BigInt(laptops.length), current < 0 ? undefined : BigInt(current));

  return (
    <div class="chains" style={{ '--rows': laptops.length }}>
      {laptops.length === 0 && (
        <p class="remark">
          {search === '' ? 'Every laptop has power.' : 'No laptop here uses such a type.'}
        </p>
      )}
      <List rows={rows} label="Each laptop's chain" onPick={(row) => onPick(laptops[Number(row)])}>
        {(row) => {
          const laptop = laptops[Number(row)];
          const connection = usage.ofLaptop.get(laptop);
          const chain = connection ? chainText(laptopsCase, connection, 40) : names[plugs[laptop]];
          const unplugged = bottleneck ? (
            <span class="stranded">✕ no power</span>
          ) : (
            <span>waiting</span>
          );
          return (
            <>
              <span class="who">{laptopTitle(laptopsCase, laptop)}</span>
              <span class="text" title={chain}>
                {chain}
              </span>
              {connection ? <span>✓ outlet {connection.outlet + 1}</span> : unplugged}
            </>
          );
        }}
      </List>
    </div>
  );
}
