import { Fragment, type JSX } from 'preact';
import type { WiringFigure, WiringRow } from '../diagnosis/contrast';

/** Paths 16 wide, centred on y = 0. */
export const GLYPHS = {
  laptop: 'M2.5 -6h11v8.5h-11zM0 6h16',
  outlet:
    'M3 -7h10a2 2 0 0 1 2 2v10a2 2 0 0 1 -2 2h-10a2 2 0 0 1 -2 -2v-10a2 2 0 0 1 2 -2zM5.5 -2.5v3M10.5 -2.5v3M8 3.5v.5',
};

/** A row for each laptop: its plug, its adaptors and its outlet. */
export function Figure({ figure }: { figure: WiringFigure }): JSX.Element {
  const { rows, vacant, unseen = [], counts } = figure;
  return (
    <ul class="wiring">
      {rows.map((row, laptop) => (
        <Row
          key={laptop}
          row={row}
          isCounted={counts === (row.outlet === undefined ? 'unpowered' : 'powered')}
        />
      ))}
      {vacant.length > 0 && (
        <li class={counts === 'vacant' ? 'marked' : undefined}>
          <span class="remark">Vacant:</span>
          {vacant.map((type, at) => (
            <Part key={at} kind="outlet" type={type} />
          ))}
          {counts === 'vacant' && COUNTED}
        </li>
      )}
      {unseen.map((type, at) => (
        <li key={at} class="marked unseen">
          <Part kind="outlet" type={type} />
          <span class="note">merged with the first outlet {type}, and so never used</span>
        </li>
      ))}
    </ul>
  );
}

const COUNTED = <span class="counted">← counted</span>;

function Row({ row, isCounted }: { row: WiringRow; isCounted: boolean }): JSX.Element {
  const { plug, adaptors, misfit, outlet, note, isUnseen } = row;
  if (isUnseen)
    return (
      <li class="marked unseen">
        <Part kind="laptop" type={plug} />
        <span class="note">{note}</span>
      </li>
    );
  return (
    <li class={note !== undefined || isCounted ? 'marked' : undefined}>
      <Part kind="laptop" type={plug} />
      {adaptors.map(({ from, to, isBackwards }, at) => (
        <Fragment key={at}>
          <span class="cable" />
          {/* Always from the laptop to the outlet, so that the types on each side of a cable match. */}
          <span class={isBackwards ? 'adaptor backwards' : 'adaptor'}>
            {isBackwards ? `${to} → ${from}` : `${from} → ${to}`}
          </span>
        </Fragment>
      ))}
      {misfit && (
        <>
          <span class="cable loose" />
          <span class="adaptor backwards">{`${misfit.from} → ${misfit.to}`}</span>
        </>
      )}
      <span class={outlet === undefined ? 'cable loose' : 'cable'} />
      {outlet === undefined ? (
        <span class="remark">no power</span>
      ) : (
        <Part kind="outlet" type={outlet} />
      )}
      {isCounted && COUNTED}
      {note !== undefined && <span class="note">{note}</span>}
    </li>
  );
}

function Part({ kind, type }: { kind: 'laptop' | 'outlet'; type: string }): JSX.Element {
  return (
    <span class="part">
      <svg viewBox="-1 -9 18 18" aria-hidden="true">
        <path d={GLYPHS[kind]} />
      </svg>
      {kind} {type}
    </span>
  );
}
