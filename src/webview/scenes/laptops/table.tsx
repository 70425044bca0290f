import type { JSX } from 'preact';
import { chainText, typesAlong } from '../../../problems/laptops/case';
import { List, useRows } from '../../parts/list';
import type { Situation } from './situation';

interface TableProps {
  readonly situation: Situation;
  readonly search: string;
}

/** Each laptop with its chain and its outlet. A search keeps those that touch a matching type. */
export function ChainTable({ situation, search }: TableProps): JSX.Element {
  const { network, usage, move, bottleneck } = situation;
  const { laptopsCase } = network;
  const matches = (type: number): boolean =>
    laptopsCase.names[type].toLowerCase().includes(search.toLowerCase());
  const laptops = [...laptopsCase.plugs.keys()].filter((laptop) => {
    const connection = usage.ofLaptop.get(laptop);
    return (
      search === '' ||
      (connection ? typesAlong(laptopsCase, connection) : [laptopsCase.plugs[laptop]]).some(matches)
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
            ? chainText(laptopsCase, connection, 40)
            : laptopsCase.names[laptopsCase.plugs[laptop]];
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
