// The address's fragment: which input is shown, and at which moment.
import { catalog } from '../../problems/catalog';
import { MODES, type Moment } from '../../viewer/moment';

const VERSION = '1';
/** Longer addresses are cut by mail programs and chat rooms. */
export const MAX_LINKED_LENGTH = 2000;

export interface Link extends Moment {
  /** Empty for the page's first input. */
  readonly name: string;
  /** Only for an input that the page does not hold as it is. */
  readonly input?: { readonly problem: string; readonly text: string };
}

export function fragmentOf({ name, caseIndex, mode, step, learn, input }: Link): string {
  const place = { input: name, case: String(caseIndex + 1), mode, step };
  const switches = {
    ...(learn.predicts && { predict: 'on' }),
    ...(!learn.hasPart && { memo: 'off' }),
  };
  return `#${new URLSearchParams({ v: VERSION, ...place, ...switches, ...input })}`;
}

/** Anyone can write an address, so whatever is amiss in it takes its default. */
export function linkIn(fragment: string): Link | undefined {
  const fields = new URLSearchParams(fragment.slice(1));
  if (fields.get('v') !== VERSION) return undefined;
  const digits = (field: string, most: number): string | undefined =>
    new RegExp(`^\\d{1,${most}}$`).exec(fields.get(field) ?? '')?.[0];
  const problem = catalog.find(({ id }) => id === fields.get('problem'))?.id;
  const text = fields.get('text');
  return {
    name: fields.get('input') ?? '',
    caseIndex: Math.max(0, Number(digits('case', 9) ?? 1) - 1),
    mode: MODES.find((mode) => mode === fields.get('mode')) ?? 'watch',
    step: digits('step', 4000) ?? '0',
    learn: { predicts: fields.get('predict') === 'on', hasPart: fields.get('memo') !== 'off' },
    input: problem && text !== null ? { problem, text } : undefined,
  };
}
