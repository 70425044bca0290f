import * as v from 'valibot';
import { Refusal } from '../../core/refusal';
import { replace, type Span, type TextEdit } from '../../core/text/span';
import { EMPTY, PEG } from './board';
import { boardAt, holeOffsets } from './read-board';

const Change = v.object({ toggle: v.pipe(v.number(), v.integer()) });
export type PegChange = v.InferOutput<typeof Change>;

export function editBoard(text: string, span: Span, change: unknown): TextEdit[] {
  const hole = v.parse(Change, change).toggle;
  const start = holeOffsets(text, span)[hole];
  if (start === undefined) throw new Refusal('There is no such hole.');
  return [replace({ start, end: start + 1 }, boardAt(text, span)[hole] === PEG ? EMPTY : PEG)];
}
