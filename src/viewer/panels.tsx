import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { counted } from '../base/text/words';
import type { CaseChange } from '../language/edits';
import { host } from './host';
import { List, RowNumber, useRows } from './list';
import { Pages, usePages } from './loading';
import type { Frame, Narration } from './player/player';
import { PAGE_MOVES } from './player/remote-trace';
import type { DocumentState } from './session/protocol';
import { Button, Icon, Panel } from './widgets';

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
      {!outputLines && <p class="remark instead">None until the error is mended.</p>}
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

export function ErrorBanner({ document }: { document: DocumentState }): JSX.Element | null {
  const { error, snapshot } = document;
  if (!error) return null;
  return (
    <div class="banner bad" role="alert">
      <Icon name="error" />
      <p>
        <Button
          look="link"
          label={`Line ${error.line}`}
          onClick={() => host.tell('showError', { snapshot })}
        />
        : {error.message}
        {error.others > 0 && ` (${counted(error.others, 'more error')})`}
      </p>
    </div>
  );
}
