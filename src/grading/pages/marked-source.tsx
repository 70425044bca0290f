// A student's source, with the places of its fault marked and the evidence under each.
import type { JSX } from 'preact';
import { decode } from '../../base/text/source';
import type { Place } from '../../judge/results';

/** A longer source is cut down to the lines near a place. */
const MAX_LINES = 80;
const NEAR_LINES = 8;
const ORDINALS = ['Likeliest', 'Second', 'Third'];

/** The changes are for the tutor alone. */
export function MarkedSource(props: {
  source: Uint8Array;
  places: readonly Place[];
  showsChanges?: boolean;
}): JSX.Element {
  const { source, places, showsChanges } = props;
  const lines = decode(source).trimEnd().split(/\r?\n/);
  const isShown = (at: number): boolean =>
    lines.length <= MAX_LINES || places.some(({ line }) => Math.abs(line - 1 - at) <= NEAR_LINES);
  return (
    <pre class="source">
      {lines.map((text, at) => {
        if (!isShown(at)) return at > 0 && isShown(at - 1) && <div class="number">…</div>;
        const rank = places.findIndex(({ line }) => line === at + 1);
        const number = <span class="number">{at + 1}</span>;
        if (rank < 0)
          return (
            <div>
              {number}
              {text}
            </div>
          );
        const { column, length, message, change } = places[rank];
        return (
          <div>
            {number}
            {text.slice(0, column - 1)}
            <mark>{text.slice(column - 1, column - 1 + length)}</mark>
            {text.slice(column - 1 + length)}
            <span class="evidence">
              {places.length > 1 && <b>{ORDINALS[rank]}: </b>}
              {message} {showsChanges && change && <code>{change}</code>}
            </span>
          </div>
        );
      })}
    </pre>
  );
}
