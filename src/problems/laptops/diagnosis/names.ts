// What a type is called should not matter. If plain names mend a failure, which name is to blame?
import { times } from '../../../base/lists';
import { Random } from '../../../base/random';
import { counted, quoted } from '../../../base/text/words';
import { always, type Experiment, type Prober } from '../../../judge/problem';
import { type Diagnosis, isRight } from '../../../judge/results';
import { type LaptopsCase, LONGEST_NAME } from '../case';
import { caseOf, draft, type Draft, draftOf, namesIn, renamed } from '../judging/draft';
import { fewestUnpowered } from '../solve';
import { contrastOf } from './contrast';
import { PLAIN_NAMES, plainlyNamed } from './probes';
import { trueView, wiringOf } from './wiring';

const RENAMINGS = 12;
const REPEATS = 2;
const KIND = { id: 'names-collide', title: 'The names of types matter' };

/** Each has another answer if the types x and y are one. */
const TWO_TYPES = [
  draft('x', 'y', 'Mike>Lima'),
  draft('y y', 'x x', 'Mike>Lima'),
  draft('x', 'Kilo', 'Kilo>y'),
  draft('Kilo', 'y', 'x>Kilo'),
  draft('Kilo', 'Lima', 'Lima>x y>Kilo'),
];

export const findNameCollision: Experiment<LaptopsCase> = async (prober, { failing: found }) => {
  const given = draftOf(found);
  const random = new Random(1);
  const passes = async (...drafts: Draft[]): Promise<boolean> =>
    isRight(await prober.run(drafts.map(caseOf)));
  if (!(await passes(...times(RENAMINGS, () => plainlyNamed(random, given))))) return undefined;

  const names = namesIn(given);
  const spare = PLAIN_NAMES.filter((name) => !names.includes(name));
  const keeping = (kept: readonly string[]): Draft =>
    renamed(given, (name) =>
      kept.includes(name) ? name : (spare.at(names.indexOf(name)) ?? name),
    );
  let blamed = names;
  for (const name of names) {
    const others = blamed.filter((other) => other !== name);
    if (others.length > 0 && !(await passes(keeping(others)))) blamed = others;
  }

  const mended = `The same case is right under ${RENAMINGS} other sets of names.`;
  if (blamed.length > 2) return undefined;
  const merged = blamed.length === 2 ? await twoNames(prober, given, blamed, mended) : undefined;
  if (merged) return merged;

  // Names of the same shape must be harmless, or the fault lies in their length or their digits.
  const changes = blamed.flatMap((culprit) =>
    lookalikes(culprit).flatMap((other) => (names.includes(other) ? [] : { culprit, other })),
  );
  const controls = changes.map(({ culprit, other }) =>
    renamed(keeping(blamed), (name) => (name === culprit ? other : name)),
  );
  const isSpecial =
    controls.length > 0 &&
    (await passes(...controls)) &&
    (await always(REPEATS, async () => !(await passes(keeping(blamed)))));
  if (!isSpecial) return undefined;
  const [{ culprit, other }] = changes;
  const named = blamed.map(quoted).join(' and ');
  return {
    ...KIND,
    message:
      blamed.length === 1
        ? `Your program fails this case only while a type is named ${named}, as if it had a use of its own for that name, such as for a source or a sink.`
        : `Your program fails this case only while two types are named ${named}, as if it mixed them up, or had a use of its own for them, such as for a source and a sink.`,
    evidence: `${mended} It is right even with just ${quoted(culprit)} changed to ${quoted(other)}.`,
    rule: `A type may have any name of up to ${LONGEST_NAME} letters and digits.`,
  };
};

async function twoNames(
  prober: Prober<LaptopsCase>,
  given: Draft,
  [one, other]: readonly string[],
  mended: string,
): Promise<Diagnosis | undefined> {
  const [merges, mergesPlain, ignoresCase, ...byPrefix] = await takesForOne(prober, [
    [one, other],
    ['Alfa', 'Bravo'],
    ['Euro', 'eURO'],
    ...times(LONGEST_NAME - 1, (at) =>
      ['Alfa', 'Bravo'].map((end) => ('q'.repeat(at + 1) + end).slice(0, LONGEST_NAME)),
    ),
  ]);
  if (!merges || mergesPlain) return undefined;

  const prefix = byPrefix.indexOf(true) + 1;
  const isCut =
    prefix > 0 &&
    byPrefix.slice(prefix).every(Boolean) &&
    one.slice(0, prefix) === other.slice(0, prefix);
  let why = '';
  if (ignoresCase && one.toLowerCase() === other.toLowerCase()) why = ': it ignores letter case';
  else if (isCut)
    why = `: it tells names apart by only their first ${prefix === 1 ? 'character' : counted(prefix, 'character')}`;

  const merged = renamed(given, (name) => (name === other ? one : name));
  const view = trueView(given);
  const bridges = [
    { from: one, to: other, adaptors: [] },
    { from: other, to: one, adaptors: [] },
  ];
  const seen = { ...view, links: [...view.links, ...bridges] };
  return {
    ...KIND,
    message: `Your program answers as if ${quoted(one)} and ${quoted(other)} were one type${why}.`,
    evidence: `${mended} On all ${TWO_TYPES.length} probes with these two names it gave the answer for one type, which is wrong.`,
    rule: `Two names are the same type only if all their characters, up to ${LONGEST_NAME}, are the same, in the same letter case.`,
    contrast: contrastOf(given, {
      seen,
      wiring: wiringOf(seen),
      answer: fewestUnpowered(caseOf(merged)),
    }),
  };
}

/** For each pair of names, whether the program answers as if they were one. */
async function takesForOne(
  prober: Prober<LaptopsCase>,
  pairs: readonly string[][],
): Promise<boolean[]> {
  const named = (probe: Draft, x: string, y: string): LaptopsCase =>
    caseOf(renamed(probe, (name) => ({ x, y })[name] ?? name));
  const probes = pairs.map(([x, y]) => TWO_TYPES.map((probe) => named(probe, x, y)));
  const answers = new Map(
    (await prober.ask(probes.flat())).map(({ probe, answer }) => [probe, answer]),
  );
  const ifOne = TWO_TYPES.map((probe) => fewestUnpowered(named(probe, 'x', 'x')));
  return probes.map((each) => each.every((probe, at) => answers.get(probe) === ifOne[at]));
}

/** The name with another last character of the same sort. */
function lookalikes(name: string): string[] {
  const letters = /[a-z]$/.test(name) ? 'jq' : 'JQ';
  const endings = /\d$/.test(name) ? '89' : letters;
  // A program that numbers its nodes may have a use for every small number.
  const stem = /^\d$/.test(name) ? '97' : name.slice(0, -1);
  return [...endings].map((ending) => stem + ending).filter((other) => other !== name);
}
