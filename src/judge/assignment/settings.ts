// problem.yaml and the settings of test groups, in the legacy package format and in that of 2025-09.
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import { isNode, LineCounter, parseDocument } from 'yaml';
import { decode } from '../../base/text/source';
import { UserError } from '../../base/user-error';
import type { Limits } from '../limits';

export interface Settings {
  readonly title?: string;
  readonly isLegacy: boolean;
  readonly isScored: boolean;
  readonly limits: Partial<Limits>;
  /** Where there is no time limit, it is so many times the slowest accepted run, up to a whole number of `resolution`. */
  readonly timeMultiplier: number;
  readonly timeResolution: number;
  /** Whether a legacy package's `output_validators` are in use. */
  readonly hasCheckers: boolean;
  readonly checkerArgs: readonly string[];
  /** By name: what stands for `{{name}}` in the package's programs and formats. */
  readonly constants: Readonly<Record<string, string>>;
}

export interface GroupSettings {
  readonly checkerArgs: readonly string[];
  /** For every input validator, or by the validator's name. */
  readonly validatorArgs: readonly string[] | Readonly<Record<string, readonly string[]>>;
}

const positive = v.nullish(v.pipe(v.number('must be a number'), v.gtValue(0, 'must be above 0')));
const word = v.pipe(v.union([v.string(), v.number(), v.boolean()]), v.transform(String));
const words = v.union(
  [
    v.pipe(
      word,
      v.transform((text) => text.split(/\s+/).filter(Boolean)),
    ),
    v.array(word),
  ],
  'must be a text or a list of words',
);
const map = <Entries extends v.ObjectEntries>(entries: Entries): v.ObjectSchema<Entries, string> =>
  v.object(entries, 'must be a map of names to values');

const ProblemSchema = map({
  problem_format_version: v.nullish(word, 'legacy'),
  name: v.nullish(
    v.union([word, v.record(v.string(), word)], 'must be a text, or one for each language'),
  ),
  type: v.nullish(words, []),
  validation: v.nullish(words, []),
  validator_flags: v.nullish(words, []),
  constants: v.nullish(v.record(v.string(), v.union([word, v.record(v.string(), word)])), {}),
  limits: v.nullish(
    map({
      ...{
        time_limit: positive,
        time_multiplier: positive,
        time_resolution: positive,
        memory: positive,
        output: positive,
      },
      time_multipliers: v.nullish(map({ ac_to_time_limit: positive })),
    }),
    {},
  ),
});

const namedFlags = v.union(
  [
    words,
    v.pipe(
      v.object({ flags: v.nullish(words, []) }),
      v.transform(({ flags }) => flags),
    ),
  ],
  'must be a text',
);
const GroupSchema = map({
  args: v.nullish(words),
  output_validator_flags: v.nullish(namedFlags),
  input_validator_flags: v.nullish(namedFlags),
  output_validator_args: v.nullish(words),
  input_validator_args: v.nullish(
    v.union(
      [words, v.record(v.string(), words)],
      'must be a list of words, or one for each validator',
    ),
  ),
  accept_score: v.nullish(v.pipe(word, v.transform(Number))),
  reject_score: v.nullish(v.pipe(word, v.transform(Number))),
  on_reject: v.nullish(word),
  grader_flags: v.nullish(words),
  max_score: v.nullish(v.pipe(word, v.transform(Number))),
  score_aggregation: v.nullish(
    v.picklist(['pass-fail', 'sum', 'min'], 'must be pass-fail, sum or min'),
  ),
  require_pass: v.nullish(words),
});
type Group = v.InferOutput<typeof GroupSchema>;

const REFUSED = ['interactive', 'multi-pass', 'submit-answer'];

/** A plain folder may have a problem.yaml too, for its name, its limits and its tolerance. */
export function readSettings(folder: string, isPackage: boolean): Settings {
  const file = path.join(folder, 'problem.yaml');
  const { name, type, validation, limits, constants, ...problem } = readYaml(file, ProblemSchema);
  const refused = [...type, ...validation].find((kind) => REFUSED.includes(kind));
  if (refused)
    throw new UserError(
      `${file}: This problem is ${refused}. Stepwise judges only programs that read one input and then print one output.`,
    );
  const isLegacy = problem.problem_format_version.startsWith('legacy');
  const judgeFile = path.join(folder, '.timelimit');
  const stated =
    limits.time_limit ??
    (existsSync(judgeFile) ? Number(readFileSync(judgeFile, 'utf8')) || undefined : undefined);
  return {
    title: typeof name === 'string' ? name : (name?.en ?? Object.values(name ?? {}).at(0)),
    isLegacy,
    isScored: type.includes('scoring') && !validation.includes('score'),
    limits: {
      seconds: stated,
      memoryMiB: limits.memory ?? undefined,
      outputMiB: limits.output ?? undefined,
    },
    timeMultiplier: isLegacy
      ? (limits.time_multiplier ?? 5)
      : (limits.time_multipliers?.ac_to_time_limit ?? 2),
    timeResolution: limits.time_resolution ?? 1,
    hasCheckers:
      validation.includes('custom') ||
      (!isLegacy && existsSync(path.join(folder, 'output_validators'))),
    // An assignment to print in capitals must not pass without them.
    checkerArgs: [...(isPackage ? [] : ['case_sensitive']), ...problem.validator_flags],
    constants: Object.fromEntries(
      Object.entries(constants).flatMap(([key, value]) =>
        typeof value === 'string'
          ? [
              [key, value],
              [`${key}.value`, value],
            ]
          : [
              [key, value.value],
              ...Object.entries(value).map(([variant, text]) => [`${key}.${variant}`, text]),
            ],
      ),
    ),
  };
}

/** The text of one of the assignment's programs or formats, with a package's constants filled in. */
export function sourceIn({ constants }: Settings, file: string): string {
  return decode(readFileSync(file)).replace(/\{\{([\w.]+)\}\}/g, (whole, name: string) =>
    Object.hasOwn(constants, name) ? constants[name] : whole,
  );
}

/** A test takes each setting from its own file, or else from the nearest group above it. */
export function settingsOfTest(
  data: string,
  name: string,
  { checkerArgs }: Settings,
): GroupSettings {
  const group = {
    ...inherited(data, path.posix.dirname(name)),
    ...definedIn(readYaml(path.join(data, `${name}.yaml`), GroupSchema)),
  };
  if (group.args?.length)
    throw new UserError(
      `The test ${name} gives the program arguments. Stepwise judges only standard input and output.`,
    );
  return {
    checkerArgs: [
      ...checkerArgs,
      ...(group.output_validator_args ?? group.output_validator_flags ?? []),
    ],
    validatorArgs: group.input_validator_args ?? group.input_validator_flags ?? [],
  };
}

/** The package's own score, given the names of all its tests in order. */
export function scoreOf(
  data: string,
  { isLegacy }: Settings,
  names: readonly string[],
  passes: (name: string) => boolean,
): number {
  const testsIn = (group: string): string[] =>
    names.filter((name) => group === '.' || name.startsWith(`${group}/`));
  const membersOf = (group: string): string[] => {
    const depth = group === '.' ? 1 : group.split('/').length + 1;
    return [...new Set(testsIn(group).map((name) => name.split('/').slice(0, depth).join('/')))];
  };
  const combined = (scores: readonly number[], how: readonly string[]): number => {
    const sum = scores.reduce((a, b) => a + b, 0);
    if (how.includes('min') || how.includes('max'))
      return Math[how.includes('min') ? 'min' : 'max'](...scores);
    return how.includes('avg') ? sum / scores.length : sum;
  };

  const legacy = (group: string): number => {
    const settings = inherited(data, group);
    const flags = settings.grader_flags ?? [];
    const members = membersOf(group).filter(
      (member) => !(member === 'sample' && flags.includes('ignore_sample')),
    );
    const isAccepted = (member: string): boolean => {
      if (names.includes(member)) return passes(member);
      const own = inherited(data, member).grader_flags ?? [];
      return (
        own.includes('always_accept') ||
        membersOf(member)[own.includes('accept_if_any_accepted') ? 'some' : 'every'](isAccepted)
      );
    };
    const rejected =
      settings.on_reject === 'continue' ? -1 : members.findIndex((member) => !isAccepted(member));
    const scores = members
      .slice(0, rejected < 0 ? undefined : rejected + 1)
      .map((member) =>
        !names.includes(member)
          ? legacy(member)
          : passes(member)
            ? (settings.accept_score ?? 1)
            : (settings.reject_score ?? 0),
      );
    return group === '.' || isAccepted(group) || settings.on_reject === 'continue'
      ? combined(scores, flags)
      : 0;
  };

  const modern = (group: string): number => {
    const own = groupAt(data, group);
    const isTop = group === 'secret';
    const most = own.max_score ?? (isTop ? 100 : 0);
    const how = own.score_aggregation ?? (isTop ? 'sum' : 'pass-fail');
    const tests = testsIn(group);
    if (own.require_pass?.some((other) => !testsIn(other).every(passes))) return 0;
    if (how === 'pass-fail') return tests.every(passes) ? most : 0;
    const inner = isTop
      ? membersOf(group).filter((member) => Object.keys(groupAt(data, member)).length > 0)
      : [];
    const each = how === 'sum' ? most / tests.length : most;
    return combined(
      inner.length > 0 ? inner.map(modern) : tests.map((name) => (passes(name) ? each : 0)),
      [how],
    );
  };
  // The drafts of the newer format still keep their scores in testdata.yaml.
  return isLegacy || existsSync(path.join(data, 'secret', 'testdata.yaml'))
    ? legacy('.')
    : modern('secret');
}

function groupAt(data: string, group: string): Group {
  return Object.assign(
    {},
    ...['testdata.yaml', 'test_group.yaml'].map((name) =>
      definedIn(readYaml(path.join(data, group, name), GroupSchema)),
    ),
  );
}

function inherited(data: string, group: string): Group {
  return {
    ...(group === '.' ? {} : inherited(data, path.posix.dirname(group))),
    ...groupAt(data, group),
  };
}

function definedIn(group: Group): Group {
  return Object.fromEntries(
    Object.entries(group).filter(([, value]) => value !== undefined && value !== null),
  );
}

/** A missing file is an empty one. An error names its line. */
export function readYaml<Schema extends v.GenericSchema>(
  file: string,
  schema: Schema,
): v.InferOutput<Schema> {
  if (!existsSync(file)) return v.parse(schema, {});
  const lineCounter = new LineCounter();
  const document = parseDocument(decode(readFileSync(file)), {
    lineCounter,
    prettyErrors: false,
    uniqueKeys: false,
  });
  const at = (offset = 0): string => `${file}:${lineCounter.linePos(offset).line}`;
  const [error] = document.errors;
  if (error) throw new UserError(`${at(error.pos[0])}: ${error.message}.`);
  const result = v.safeParse(schema, document.toJS() ?? {});
  if (result.success) return result.output;
  const [{ path: steps = [], message }] = result.issues;
  const keys = steps.map(({ key }) => key);
  const node = document.getIn(keys, true);
  throw new UserError(
    `${at(isNode(node) ? node.range?.[0] : 0)}: ${keys.join('.') || 'The file'} ${message}.`,
  );
}
