import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { usePages } from '../hooks/pages';
import { Panel } from '../parts/frames';
import { List, RowNumber, useRows } from '../parts/list';
import type { Narration } from './narration';
import { PAGE_MOVES } from './remote-trace';
import type { Frame } from './player';

/** In pixels, on the generous side. */
const LETTER_WIDTH = 6.6;
const NUMBER_WIDTH = 50;

interface MoveListProps {
  readonly frame: Frame;
  readonly narration: Narration;
  readonly seek: (step: bigint) => void;
}

export function MoveList({ frame: { trace, step }, narration, seek }: MoveListProps): JSX.Element {
  const { pages, steps, overview } = trace;
  const rows = useRows(steps, step - 1n);
  usePages(
    pages,
    rows.visible.map((row) => row / PAGE_MOVES),
  );

  // Judged by a whole page, so that the rows in view are worded alike.
  const sample = pages.peek((rows.visible[0] ?? 0n) / PAGE_MOVES);
  const longest = useMemo(
    () =>
      Math.max(
        0,
        ...(sample?.moves ?? []).map((move) => narration.sentence(move, overview).length),
      ),
    [sample],
  );
  const isTight = longest * LETTER_WIDTH > rows.view.width - NUMBER_WIDTH;

  return (
    <Panel title="Moves">
      {steps === 0n && <p class="remark">There are none.</p>}
      <List rows={rows} label="Moves" onPick={(row) => seek(row + 1n)}>
        {(row) => {
          const move = pages.peek(row / PAGE_MOVES)?.moves[Number(row % PAGE_MOVES)];
          const sentence = move === undefined ? '' : narration.sentence(move, overview);
          return (
            <>
              <RowNumber row={row} />
              <span class="text" title={sentence}>
                {move !== undefined && isTight
                  ? (narration.brief?.(move, overview) ?? sentence)
                  : sentence}
              </span>
            </>
          );
        }}
      </List>
    </Panel>
  );
}
