// Turns relations between values into each value's bounds. What is no bound becomes an assertion.
import type { Claim, Field, Repeat } from '../draft/model';
import type { Relation, Term } from './relations';

const OPERATORS = { '<': '<', '≤': '<=', '≠': '!=', '=': '==' };

/** The fields in the order of the input, with the repeats around each. */
export type Places = ReadonlyMap<Field, readonly Repeat[]>;

/** Whether the format can test a relation: its values must all be at hand at once. */
export function isTestable({ left, right }: Relation, places: Places): boolean {
  const fields = [...left.fields, ...right.fields];
  const last = lastOf(fields, places);
  const isNumber = (term: Term): boolean =>
    term.kind !== 'value' || /integer|real/.test(term.fields[0].type);
  return (
    last !== undefined &&
    isNumber(left) === isNumber(right) &&
    [left, right].every(
      ({ kind, parts = [] }) => ![kind, ...parts.map((part) => part.kind)].includes('unknown'),
    ) &&
    fields.every((field) =>
      places.get(field)!.every((repeat) => places.get(last)!.includes(repeat)),
    )
  );
}

export function applyRelations(given: readonly Relation[], places: Places): void {
  const relations = given.flatMap(simplified);
  const order = [...places.keys()];
  const used = new Set<Relation>();
  for (const [at, field] of order.entries()) {
    const isEarlier = ({ fields, parts, kind }: Term): boolean =>
      !parts && kind !== 'absolute' && fields.every((other) => order.indexOf(other) < at);
    for (const side of ['least', 'most'] as const) {
      const bounds = boundsOn(field, side, relations, isEarlier);
      // A variable makes the better bound, as it tells a count or an index from a plain number.
      const best =
        bounds.find(({ term, direct }) => direct && term.fields.length > 0) ??
        bounds.find(({ direct }) => direct) ??
        bounds.at(0);
      if (!best || (field[side] && field[side].value !== best.term.code)) continue;
      if (best.direct && (field.type !== 'real' || best.steps === 0)) used.add(best.direct);
      const steps = field.type === 'real' ? 0 : best.steps;
      field[side] = {
        value: shifted(best.term.code, side === 'least' ? steps : -steps),
        quote: best.quote,
      };
    }
  }
  for (const relation of relations) {
    const field = lastOf([...relation.left.fields, ...relation.right.fields], places);
    const check: Claim = { value: `ASSERT(${testOf(relation)})`, quote: relation.quote };
    if (
      field &&
      !used.has(relation) &&
      !field.checks.some(({ value }) => value === check.value) &&
      !isSaid(relation, used)
    )
      field.checks.push(check);
  }
}

function isSaid(relation: Relation, used: ReadonlySet<Relation>): boolean {
  const isNotEmpty =
    relation.left.code === '1' && relation.operator === '≤' && relation.right.kind === 'length';
  return isNotEmpty || [...used].some((other) => testOf(other) === testOf(relation));
}

interface Bound {
  readonly term: Term;
  /** How many strict inequalities lie between the value and the term. */
  readonly steps: number;
  readonly quote: string;
  readonly direct?: Relation;
}

/** Of "k ≤ n ≤ 100", k has the bound 100 too if it comes before n. */
function boundsOn(
  field: Field,
  side: 'least' | 'most',
  relations: readonly Relation[],
  isEarlier: (term: Term) => boolean,
): Bound[] {
  const [near, far] = side === 'most' ? (['left', 'right'] as const) : (['right', 'left'] as const);
  const own = /integer|real/.test(field.type) ? field.name : `STRLEN(${field.name})`;
  const reached = new Map([[own, 0]]);
  const bounds: Bound[] = [];
  for (const [code, before] of reached) {
    for (const relation of relations) {
      if (relation[near].code !== code || relation.operator === '≠') continue;
      const term = relation[far];
      const steps = before + Number(relation.operator === '<');
      if (isEarlier(term))
        bounds.push({
          term,
          steps,
          quote: relation.quote,
          direct: code === own ? relation : undefined,
        });
      else if (!reached.has(term.code)) reached.set(term.code, steps);
    }
  }
  return bounds;
}

/** Splits a relation with =, min, max or an absolute value into plain inequalities, where it can. */
function simplified(relation: Relation): Relation[] {
  const { left, operator, right } = relation;
  if (operator === '=')
    return [
      { ...relation, operator: '≤' },
      { ...relation, left: right, operator: '≤', right: left },
    ];
  if (operator === '≠') return [relation];
  if (right.kind === 'min')
    return right.parts!.flatMap((part) => simplified({ ...relation, right: part }));
  if (left.kind === 'max')
    return left.parts!.flatMap((part) => simplified({ ...relation, left: part }));
  if (left.kind !== 'absolute') return [relation];
  const value = { ...left, kind: 'sum' } as const;
  const negated = {
    ...right,
    code: /[-+]/.test(right.code) ? `-(${right.code})` : `-${right.code}`,
  };
  return [
    { ...relation, left: value },
    { ...relation, left: negated, right: value },
  ];
}

function testOf({ left, operator, right }: Relation): string {
  const options = (term: Term): string[] =>
    term.kind === 'absolute'
      ? [term.code, `-(${term.code})`]
      : (term.parts ?? [term]).map(({ code }) => code);
  return options(left)
    .flatMap((one) => options(right).map((other) => `${one} ${OPERATORS[operator]} ${other}`))
    .join(' || ');
}

function lastOf(fields: readonly Field[], places: Places): Field | undefined {
  return [...places.keys()].findLast((field) => fields.includes(field));
}

function shifted(code: string, by: number): string {
  if (by === 0) return code;
  if (/^-?\d+$/.test(code)) return String(BigInt(code) + BigInt(by));
  const [, stem, offset = 0] = /^(.*?)((?<=[\w)])[-+]\d{1,9})?$/.exec(code)!;
  const total = Number(offset) + by;
  return stem + (total > 0 ? `+${total}` : String(total || ''));
}
