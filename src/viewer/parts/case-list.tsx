import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { CaseChange } from '../../language/edits';
import type { DocumentState } from '../session/protocol';
import { Pages, usePages } from '../hooks/pages';
import { host } from '../host';
import { Button, Icon } from './buttons';
import { Panel } from './frames';
import { List, RowNumber, useRows } from './list';

const PAGE_CASES = 16n;

interface CaseListProps {
  readonly document: DocumentState;
  readonly selected: number;
  /** `isNew`: the case is about to be added, so the text does not have it yet. */
  readonly onSelect: (index: number, isNew?: boolean) => void;
}

export function CaseList({ document, selected, onSelect }: CaseListProps): JSX.Element {
  const { snapshot, cases } = document;
  const rows = useRows(BigInt(cases), BigInt(selected));
  const count = Number(PAGE_CASES);
  const pages = useMemo(
    () => new Pages((page) => host.call('rows', { snapshot, first: Number(page) * count, count })),
    [snapshot],
  );
  usePages(
    pages,
    rows.visible.map((row) => row / PAGE_CASES),
  );

  const change = (change: CaseChange) => () => {
    host.tell('changeCases', { snapshot, index: selected, change });
    if (change !== 'delete') onSelect(Math.min(selected + 1, cases), true);
  };
  const actions = (
    <>
      <Button look="icon" icon="add" label="Add case" onClick={change('add')} />
      <Button
        look="icon"
        icon="copy"
        label="Duplicate case"
        disabled={cases === 0}
        onClick={change('duplicate')}
      />
      <Button
        look="icon"
        icon="trash"
        label="Delete case"
        disabled={cases === 0}
        onClick={change('delete')}
      />
    </>
  );

  return (
    <Panel title="Cases" actions={actions} rows={cases}>
      <List rows={rows} label="Cases" onPick={(row) => onSelect(Number(row))}>
        {(row) => {
          const found = pages.peek(row / PAGE_CASES)?.[Number(row % PAGE_CASES)];
          return (
            <>
              <RowNumber row={row} />
              {found && !found.answer && <Icon name="error" />}
              <span class="text">{found && (found.answer ?? 'cannot be read')}</span>
              <span class="aside">{found?.preview}</span>
            </>
          );
        }}
      </List>
    </Panel>
  );
}
