// Draws one value: a cell, a row of cells, or a table.
import { isEqual } from 'es-toolkit';
import type { JSX } from 'preact';
import { times } from '../../base/lists';
import { grouped } from '../../base/text/words';
import type { Collection, Value } from '../../judge/trace/recording';
import {
  bareTextOf,
  FIRST_ITEM,
  isCollection,
  isKeyed,
  itemsOf,
  keyOf,
  textOf,
} from '../../judge/trace/values';

/** An array in C is mostly room to spare. Past so many items, a run of equal ones at its end is left out. */
const ALWAYS_SHOWN = 16;
const MOST_SIDE = 30;
/** Such as 10^18, which stands for infinity in many a list. */
const ROUND = /^(-?\d)(0{9,})$/;
const ENDS: Readonly<Record<string, string>> = {
  queue: 'queue, front first',
  stack: 'stack',
  set: 'set',
};

/** The variables that the source uses as indices, and their values. */
export type Pointers = readonly { readonly name: string; readonly at: Value | undefined }[];

interface ValueProps {
  readonly value: Value;
  /** At the step before. */
  readonly old: Value | undefined;
  readonly rows: Pointers;
  readonly columns: Pointers;
  /** The path of the part that is picked, if that is in this variable. */
  readonly picked?: readonly number[];
  readonly onPick: (path: readonly number[]) => void;
}

export function ValueView(props: ValueProps): JSX.Element {
  const { value, old, rows, columns } = props;
  if (typeof value === 'string' && value.length > 1 && rows.length > 0)
    return (
      <Row
        {...props}
        value={spelled(value) as Collection}
        old={spelled(old)}
        onPick={() => props.onPick([])}
      />
    );
  if (!isCollection(value)) return <Cell {...props} path={[]} text={textOf(value)} />;
  const items = itemsOf(value);
  const isRow = (item: Value): boolean =>
    isCollection(item)
      ? !isKeyed(item) && item[0] !== 'tuple'
      : typeof item === 'string' && columns.length > 0;
  return value[0] === 'list' && items.length > 0 && items.every(isRow) ? (
    <Table {...props} value={value} />
  ) : (
    <Row {...props} value={value} />
  );
}

function spelled(value: Value | undefined): Value | undefined {
  return typeof value === 'string' ? ['list', 0, ...value] : value;
}

function namesAt(pointers: Pointers, place: Value): string {
  return pointers.flatMap(({ name, at }) => (at === place ? name : [])).join(' ');
}

function countShown(items: readonly Value[], pointers: Pointers): number {
  if (items.length <= ALWAYS_SHOWN) return items.length;
  const places = pointers.flatMap(({ at }) =>
    typeof at === 'number' && at < items.length ? at + 1 : [],
  );
  return Math.max(6, items.findLastIndex((item) => !isEqual(item, items.at(-1))) + 2, ...places);
}

/** Only the picked variable's cells are stops for Tab. */
function Cell(
  props: Omit<ValueProps, 'rows' | 'columns'> & { path: number[]; text?: string },
): JSX.Element {
  const { value, old, path, picked, onPick, text = bareTextOf(value, 24) } = props;
  return (
    <button
      type="button"
      class={isEqual(value, old) ? 'cell' : 'cell just-set'}
      tabIndex={picked ? 0 : -1}
      aria-pressed={isEqual(picked, path)}
      onClick={() => onPick(path)}
    >
      {typeof value === 'string'
        ? text
        : text.replace(ROUND, (_, first, zeros) => `${first}e${zeros.length}`)}
    </button>
  );
}

function Row(props: ValueProps & { value: Collection }): JSX.Element {
  const { value, old, rows } = props;
  const [kind, omitted] = value;
  const items = itemsOf(value);
  const olds = itemsOf(old);
  const shown = items.slice(0, kind === 'list' ? countShown(items, rows) : undefined);
  const more = omitted + items.length - shown.length;
  const isIndexed = kind === 'list' || kind === 'tuple';
  // An item that has only moved up a queue or down a heap is not new.
  const keepsPlaces =
    isIndexed && (olds.length === items.length || isEqual(olds, items.slice(0, olds.length)));
  const cells = shown.map((item, at) => {
    if (isKeyed(value)) {
      const [key, entry] = itemsOf(item);
      const was = olds.map(itemsOf).find(([other]) => isEqual(key, other))?.[1];
      return {
        head: keyOf(item),
        place: key,
        value: entry,
        old: was,
        path: [at + FIRST_ITEM, FIRST_ITEM + 1],
      };
    }
    const was = keepsPlaces ? olds[at] : olds.find((other) => isEqual(other, item));
    return {
      head: isIndexed ? `${at}` : '',
      place: at,
      value: item,
      old: was,
      path: [at + FIRST_ITEM],
    };
  });
  return (
    <div class={`cells of-${kind}`}>
      {cells.map(({ head, place, ...cell }, at) => (
        <div key={at} class="item">
          {head && <span class="index">{head}</span>}
          <Cell {...props} {...cell} />
          {rows.length > 0 && <span class="pointer">{namesAt(rows, place)}</span>}
        </div>
      ))}
      <span class="index note">
        {more > 0 && `${grouped(more)} more`}
        {more <= 0 && (items.length === 0 ? 'empty' : ENDS[kind])}
      </span>
    </div>
  );
}

function Table(props: ValueProps & { value: Collection }): JSX.Element {
  const { value, old, rows, columns } = props;
  const all = itemsOf(value);
  const [table, olds] = [
    all.slice(0, Math.min(MOST_SIDE, countShown(all, rows))),
    itemsOf(old),
  ].map((each) => each.map((row) => itemsOf(spelled(row))));
  const width = Math.min(MOST_SIDE, Math.max(...table.map((row) => countShown(row, columns))));
  const isCut =
    value[1] > 0 || table.length < all.length || table.some(({ length }) => length > width);
  const isRagged = table.some(({ length }) => length !== table[0].length) || width === 0;
  const head = (pointers: Pointers, at: number): JSX.Element => (
    <>
      <span class="pointer">{namesAt(pointers, at)}</span> <span class="index">{at}</span>
    </>
  );
  return (
    <table role="none">
      {isCut && <caption class="index">the first rows and columns</caption>}
      <tbody>
        {(!isRagged || columns.length > 0) && (
          <tr class="heads">
            <td />
            {times(width, (x) => (
              <td key={x}>{head(columns, x)}</td>
            ))}
          </tr>
        )}
        {table.map((row, y) => (
          <tr key={y}>
            <td>{head(rows, y)}</td>
            {row.slice(0, width).map((cell, x) => (
              <td key={x}>
                <Cell
                  {...props}
                  value={cell}
                  old={olds[y]?.[x]}
                  path={[y, ...(isCollection(all[y]) ? [x] : [])].map((at) => at + FIRST_ITEM)}
                />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
