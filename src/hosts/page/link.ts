// The address's fragment: which input is shown, and at which moment. docs/web.md has the format.
import { fromBase64url, toBase64url } from '@exodus/bytes/base64.js';
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import * as v from 'valibot';
import { catalog } from '../../problems/catalog';
import { MODES, type Moment } from '../../viewer/saved-state';

const VERSION = '1';
/** The longest text, and the longest details, in a link. Mail programs and chat rooms cut long addresses. */
const MAX_FIELD_LENGTH = 2000;

const Details = v.object({
  settings: v.optional(v.record(v.string(), v.union([v.string(), v.boolean()]))),
  game: v.optional(
    v.object({ opening: v.string(), isFromStart: v.boolean(), moves: v.array(v.unknown()) }),
  ),
});

export interface PageLink extends Moment {
  /** Empty for the page's first input. */
  readonly name: string;
  /** The input itself, if the page does not hold it as it is. */
  readonly input?: { readonly problem: string; readonly text: string };
  /** What the sender saw that the address does not hold. */
  readonly lacks?: 'input' | 'moves';
}

/** Leaves out what is too long for an address, and says so in `lacks`. */
export function fitted(link: PageLink): PageLink {
  if ((link.input?.text.length ?? 0) > MAX_FIELD_LENGTH) {
    return { ...link, input: undefined, game: undefined, lacks: 'input' };
  }
  const areMovesTooLong = link.game && packed(link).length > MAX_FIELD_LENGTH;
  return areMovesTooLong ? { ...link, game: undefined, lacks: 'moves' } : link;
}

export function fragmentOf(link: PageLink): string {
  const { name, caseIndex, mode, step, learn, isAsking, settings, game, lacks, input } = link;
  const fields = new URLSearchParams({
    v: VERSION,
    input: name,
    case: String(caseIndex + 1),
    mode,
    step,
    ...(learn.predicts && { predict: 'on' }),
    ...(!learn.hasPart && { memo: 'off' }),
    ...(isAsking && { ask: 'on' }),
    ...((settings ?? game) && { details: packed(link) }),
    ...(lacks && { lacks }),
    ...input,
  });
  return `#${fields}`;
}

/** Anyone can write an address, so whatever is amiss in it takes its default. */
export function linkIn(fragment: string): PageLink | undefined {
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
    isAsking: fields.get('ask') === 'on',
    input: problem && text !== null ? { problem, text } : undefined,
    lacks: (['input', 'moves'] as const).find((part) => part === fields.get('lacks')),
    ...unpacked(fields.get('details')),
  };
}

function packed({ settings, game }: PageLink): string {
  return toBase64url(deflateSync(strToU8(JSON.stringify({ settings, game }))));
}

function unpacked(details: string | null): Pick<PageLink, 'settings' | 'game' | 'lacks'> {
  if (details === null) return {};
  try {
    const bytes = fromBase64url(details.slice(0, MAX_FIELD_LENGTH));
    return v.parse(Details, JSON.parse(strFromU8(inflateSync(bytes))));
  } catch {
    // The address was cut short on its way.
    return { lacks: 'moves' };
  }
}
