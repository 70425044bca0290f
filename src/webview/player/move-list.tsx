import type { JSX } from 'preact';
import { usePages } from '../hooks/pages';
import { Panel } from '../parts/frames';
import { List, RowNumber, useRows } from '../parts/list';
import type { Scene } from '../scenes/scene';
import { PAGE_MOVES } from '../solution';
import type { Frame } from './player';

interface MoveListProps {
  readonly frame: Frame;
  readonly scene: Scene;
  readonly seek: (step: bigint) => void;
}

export function MoveList({ frame: { solution, step }, scene, seek }: MoveListProps): JSX.Element {
  const { pages, steps, overview } = solution;
  const rows = useRows(steps, step - 1n);
  usePages(
    pages,
    rows.visible.map((row) => row / PAGE_MOVES),
  );

  return (
    <Panel title="Moves">
      {steps === 0n && <p class="remark">There are none.</p>}
      <List rows={rows} label="Moves" onPick={(row) => seek(row + 1n)}>
        {(row) => {
          const move = pages.peek(row / PAGE_MOVES)?.moves[Number(row % PAGE_MOVES)];
          const sentence = move === undefined ? '' : scene.sentence(move, overview);
          return (
            <>
              <RowNumber row={row} />
              <span class="text" title={sentence}>
                {sentence}
              </span>
            </>
          );
        }}
      </List>
    </Panel>
  );
}
