import type { JSX } from 'preact';
import { chainText, typesAlong } from '../../../problems/laptops/venue';
import { List, useRows } from '../../parts/list';
import type { Situation } from './situation';

interface TableProps {
  readonly situation: Situation;
  readonly search: string;
}

/** Each laptop with its chain and its outlet. A search keeps those that touch a matching type. */
export function ChainTable({ situation, search }: TableProps): JSX.Element {
  const { network, usage, move, bottleneck } = situation;
  const { venue } = network;
  const matches = (type: number): boolean =>
    venue.names[type].toLowerCase().includes(search.toLowerCase());
  const laptops = [...venue.plugs.keys()].filter((laptop) => {
    const connection = usage.ofLaptop.get(laptop);
    return (
      search === '' ||
      (connection ? typesAlong(venue, connection) : [venue.plugs[laptop]]).some(matches)
    );
  });
  const current = move ? laptops.indexOf(move.changes[0].laptop) : -1;
  const rows = useRows(BigInt(laptops.length), current < 0 ? undefined : BigInt(current));

  return (
    <div class="chains" style={{ '--rows': laptops.length }}>
      {laptops.length === 0 && <p class="remark">No laptop uses such a type.</p>}
      <List rows={rows} label="Each laptop's chain">
        {(row) => {
          const laptop = laptops[Number(row)];
          const connection = usage.ofLaptop.get(laptop);
          const chain = connection
            ? chainText(venue, connection, 40)
            : venue.names[venue.plugs[laptop]];
          const unplugged = bottleneck ? (
            <span class="stranded">✕ no power</span>
          ) : (
            <span>waiting</span>
          );
          return (
            <>
              <span class="who">Laptop {laptop + 1}</span>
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
