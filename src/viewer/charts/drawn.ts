// What the drawing of every kind of chart shares.
import type { ComponentChildren, JSX } from 'preact';
import type { Mark } from '../../format/chart-data';
import type { Area, Size } from '../viewport';

export interface Drawn extends Size {
  readonly element: ComponentChildren;
}

/** Wraps the shapes of one part of a chart, so that it can be pointed at, selected and marked as changed. */
export type Marker = (
  mark: Mark,
  area: Area,
  shapes: ComponentChildren,
  look?: string,
) => JSX.Element;

/** Of text at 12 units, on the generous side. */
export function widthOf(text: string): number {
  return 7.7 * text.length + 5 * text.replace(/[^MWmw@%\u1100-\uffff]/g, '').length;
}
