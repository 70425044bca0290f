import { Fragment, type JSX } from 'preact';
import { Icon } from '../../../viewer/widgets';
import type { WiringFigure, WiringRow } from '../diagnosis/wiring';

/** A row for each laptop: its plug, its adaptors and its outlet. */
export function Wiring({ figure: { rows, vacant } }: { figure: WiringFigure }): JSX.Element {
  return (
    <ul class="wiring">
      {rows.map((row, laptop) => (
        <Row key={laptop} row={row} />
      ))}
      {vacant.length > 0 && (
        <li>
          <span class="remark">Vacant:</span>
          {vacant.map((type, at) => (
            <Part key={at} kind="outlet" type={type} />
          ))}
        </li>
      )}
    </ul>
  );
}

function Row({ row: { plug, adaptors, outlet, note } }: { row: WiringRow }): JSX.Element {
  return (
    <li class={note === undefined ? undefined : 'marked'}>
      <Part kind="laptop" type={plug} />
      {adaptors.map(({ from, to, isBackwards }, at) => (
        <Fragment key={at}>
          <span class="cable" />
          <span class={isBackwards ? 'adaptor backwards' : 'adaptor'}>
            {isBackwards ? `${to} ← ${from}` : `${from} → ${to}`}
          </span>
        </Fragment>
      ))}
      <span class={outlet === undefined ? 'cable loose' : 'cable'} />
      {outlet === undefined ? (
        <span class="remark">no power</span>
      ) : (
        <Part kind="outlet" type={outlet} />
      )}
      {note !== undefined && <span class="note">{note}</span>}
    </li>
  );
}

function Part({ kind, type }: { kind: 'laptop' | 'outlet'; type: string }): JSX.Element {
  return (
    <span class="part" role="img" aria-label={`${kind} ${type}`} title={`${kind} ${type}`}>
      <Icon name={kind === 'laptop' ? 'vm' : 'plug'} />
      {type}
    </span>
  );
}
