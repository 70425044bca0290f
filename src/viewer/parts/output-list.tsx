import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { DocumentState } from '../session/protocol';
import { Pages, usePages } from '../hooks/pages';
import { host } from '../host';
import { Button } from './buttons';
import { Panel } from './frames';
import { List, RowNumber, useRows } from './list';

const PAGE_LINES = 128n;

interface OutputListProps {
  readonly document: DocumentState;
  /** The line that belongs to what the picture shows. */
  readonly current: bigint | undefined;
  /** The picture shows a program's moves, for which these could be taken. */
  readonly isBesideReplay: boolean;
}

/** The assignment's exact output. */
export function OutputList({ document, current, isBesideReplay }: OutputListProps): JSX.Element {
  const { snapshot, outputLines } = document;
  const rows = useRows(BigInt(outputLines ?? 0), current);
  const pages = useMemo(() => {
    return new Pages(async (page) => {
      const first = String(page * PAGE_LINES);
      return (await host.call('output', { snapshot, first, count: Number(PAGE_LINES) })).split(
        '\n',
      );
    });
  }, [snapshot]);
  usePages(
    pages,
    rows.visible.map((row) => row / PAGE_LINES),
  );

  const run = (command: 'copyOutput' | 'saveOutput') => () => host.tell('run', command);
  const actions = (
    <>
      <Button
        look="icon"
        icon="clippy"
        label="Copy output"
        disabled={!outputLines}
        onClick={run('copyOutput')}
      />
      <Button
        look="icon"
        icon="save"
        label="Save output"
        disabled={!outputLines}
        onClick={run('saveOutput')}
      />
    </>
  );

  return (
    <Panel title="Output" actions={actions} rows={Math.min(Number(rows.count), 100)}>
      {!outputLines && <p class="remark">None until the error is mended.</p>}
      {isBesideReplay && <p class="remark">The shortest, not the program’s.</p>}
      <List rows={rows} label="Output lines">
        {(row) => (
          <>
            <RowNumber row={row} />
            <samp>{pages.peek(row / PAGE_LINES)?.[Number(row % PAGE_LINES)]}</samp>
          </>
        )}
      </List>
    </Panel>
  );
}
