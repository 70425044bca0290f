import { Fragment, type JSX } from 'preact';
import type { WiringFigure, WiringRow } from '../diagnosis/wiring';

/** Paths 16 wide, centred on y = 0. */
export const GLYPHS = {
  laptop: 'M2.5 -6h11v8.5h-11zM0 6h16',
  outlet:
    'M3 -7h10a2 2 0 0 1 2 2v10a2 2 0 0 1 -2 2h-10a2 2 0 0 1 -2 -2v-10a2 2 0 0 1 2 -2zM5.5 -2.5v3M10.5 -2.5v3M8 3.5v.5',
};

/** A row for each laptop: its plug, its adaptors and its outlet. */
export function Figure({ figure: { rows, vacant } }: { figure: WiringFigure }): JSX.Element {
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

function Row({ row }: { row: WiringRow }): JSX.Element {
  const { plug, adaptors, misfit, outlet, note } = row;
  return (
    <li class={note === undefined ? undefined : 'marked'}>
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
          <span class="adaptor backwards">{`${misfit.to} → ${misfit.from}`}</span>
        </>
      )}
      <span class={outlet === undefined ? 'cable loose' : 'cable'} />
      {outlet === undefined ? (
        <span class="remark">no power</span>
      ) : (
        <Part kind="outlet" type={outlet} />
      )}
      {note !== undefined && <span class="note">{noteOn(row)}</span>}
    </li>
  );
}

function noteOn({ adaptors, misfit, note }: WiringRow): string | undefined {
  if (misfit) {
    const { from, to } = misfit;
    return `it reads the adaptor "${from} ${to}" backwards, as ${to} → ${from}, which plug ${from} does not fit`;
  }
  const { from, to } = adaptors.find(({ isBackwards }) => isBackwards) ?? {};
  return from === undefined
    ? note
    : `used backwards: the adaptor "${from} ${to}" only turns ${from} into ${to}`;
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
