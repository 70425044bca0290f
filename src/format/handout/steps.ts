// The steps of an outline: the values that a handout says an input has, and what is repeated.
import type { FieldType } from '../draft/model';
import { inDigits } from './notation';
import type { Sentence } from './sections';

/** `times` a variable, plus a number. */
export interface Size {
  readonly key?: string;
  readonly times: number;
  readonly plus: number;
}

/** How often something is repeated: so many times, to the end of the line or input, or until some text. */
export type Extent = Size | 'line' | 'input' | { readonly until: string };

interface Placed {
  readonly sentence: Sentence;
  /** It opens the description of another line, so a run of lines most likely ends before it. */
  readonly startsAnew?: boolean;
  /** Its words may be about something else. */
  readonly isDoubtful?: boolean;
}

export interface ValueStep extends Placed {
  readonly kind: 'value';
  /** Absent if the handout gives it no name. */
  readonly key?: string;
  readonly type?: FieldType;
  /** Present for a list. */
  readonly extent?: Extent;
  /** The index of a list's first item. */
  readonly firstIndex?: number;
  /** The words that introduce it, such as "three positive integers". */
  readonly phrase: string;
}

/** Repeats some of the steps after it. */
export interface RepeatStep extends Placed {
  readonly kind: 'repeat';
  readonly extent: Extent;
  readonly isOfCases?: boolean;
  readonly firstIndex?: number;
}

export type Step = ValueStep | RepeatStep;

export function sizeOf(written: string): Size | undefined {
  const text = inDigits(written).replace(/[() *]/g, '');
  if (/^\d{1,6}$/.test(text)) return { times: 0, plus: Number(text) };
  const [, times, key, plus = 0] = /^(\d*)([A-Za-z][A-Za-z\d]*)([-+]\d+)?$/.exec(text) ?? [];
  return key ? { key, times: Number(times || 1), plus: Number(plus) } : undefined;
}

/** A list such as a_{1..n}, with its row if it is one of a grid. */
export function listIn(variable: string): { row?: string; extent?: Size; firstIndex?: number } {
  const [, row, first, last] = /_\{(?:([^;]*);)?(\d)\.\.(.*)\}/.exec(variable) ?? [];
  const size = last && sizeOf(last);
  if (!size) return { row: /_\{?([^{},]*)/.exec(variable)?.[1].replaceAll(' ', '') };
  const firstIndex = Number(first);
  return { row, firstIndex, extent: { ...size, plus: size.plus + 1 - firstIndex } };
}
