// The address's fragment: which input is shown, and at which moment. docs/web.md has the format.
import { fromBase64url, toBase64url } from '@exodus/bytes/base64.js';
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import * as v from 'valibot';
import { catalog } from '../../problems/catalog';
import type { Moment } from '../../viewer/saved-state';
import { RECORDINGS } from '../../viewer/session/recordings';

const VERSION = '1';
/** The longest text, deflated or not, and the longest details, in a link. Mail programs and chat rooms cut long addresses. */
const MAX_FIELD_LENGTH = 2000;

/** A longer text is not even deflated, as the address is written again at every step. */
const MAX_DEFLATED_TEXT = 200_000;

const MODES = ['watch', 'learn', 'edit', 'try', ...Object.keys(RECORDINGS)];

const Details = v.object({
  settings: v.optional(
    v.record(v.string(), v.union([v.string(), v.boolean(), v.record(v.string(), v.string())])),
  ),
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
  if (link.input && !textField(link.input.text)) {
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
    ...(input && { problem: input.problem, ...textField(input.text) }),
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
  const deflated = fields.get('deflated');
  const text = deflated === null ? fields.get('text') : inflate(deflated);
  return {
    name: fields.get('input') ?? '',
    caseIndex: Math.max(0, Number(digits('case', 9) ?? 1) - 1),
    mode: MODES.find((mode) => mode === fields.get('mode')) ?? 'watch',
    step: digits('step', 4000) ?? '0',
    learn: { predicts: fields.get('predict') === 'on', hasPart: fields.get('memo') !== 'off' },
    isAsking: fields.get('ask') === 'on',
    input: problem && typeof text === 'string' ? { problem, text } : undefined,
    lacks: (['input', 'moves'] as const).find((part) => part === fields.get('lacks')),
    ...unpacked(fields.get('details')),
    ...(text === undefined && { lacks: 'input' }),
  };
}

/** A short text stays readable in the address. Undefined for one that is too long even when deflated. */
function textField(text: string): { text: string } | { deflated: string } | undefined {
  if (text.length <= MAX_FIELD_LENGTH) return { text };
  const deflated = text.length <= MAX_DEFLATED_TEXT ? deflate(text) : undefined;
  return deflated && deflated.length <= MAX_FIELD_LENGTH ? { deflated } : undefined;
}

function packed({ settings, game }: PageLink): string {
  return deflate(JSON.stringify({ settings, game }));
}

function unpacked(details: string | null): Pick<PageLink, 'settings' | 'game' | 'lacks'> {
  if (details === null) return {};
  try {
    return v.parse(Details, JSON.parse(inflate(details) ?? ''));
  } catch {
    return { lacks: 'moves' };
  }
}

function deflate(text: string): string {
  return toBase64url(deflateSync(strToU8(text)));
}

/** Undefined if the address was cut short on its way. */
function inflate(field: string): string | undefined {
  try {
    return strFromU8(inflateSync(fromBase64url(field.slice(0, MAX_FIELD_LENGTH))));
  } catch {
    return undefined;
  }
}
