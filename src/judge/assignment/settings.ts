// problem.yaml and the settings of test groups, in the legacy package format and in that of 2025-09.
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import { decode } from '../../base/text/source';
import { listed } from '../../base/text/words';
import { UserError } from '../../base/user-error';
import { readYaml, strictMap } from '../../base/yaml';
import type { Limits } from '../limits';
import { COMPARE_MODES, type CompareMode } from './compare';

export interface ProblemSettings {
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
  /** A plain folder's own choice. Without it, the answers decide. */
  readonly compare?: CompareMode;
  readonly ignoresCase: boolean;
  /** The codes of the only languages that a package takes. Empty if it takes all. */
  readonly languages: readonly string[];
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
/** Keys of the package format that have no bearing on a verdict. */
const unused = (names: string): Record<string, v.OptionalSchema<v.UnknownSchema, undefined>> =>
  Object.fromEntries(names.split(' ').map((name) => [name, v.optional(v.unknown())]));

const COMPARE_RULE = `must be ${listed(COMPARE_MODES, 'or')}, or a list of one of those and ignore-case`;
const compare = v.pipe(
  words,
  v.transform((all) => all.map((each) => each.replace(/,$/, '').toLowerCase())),
  v.array(v.picklist([...COMPARE_MODES, 'ignore-case'], COMPARE_RULE)),
  v.check((all) => all.filter((each) => each !== 'ignore-case').length <= 1, COMPARE_RULE),
);

const ProblemSchema = strictMap({
  problem_format_version: v.nullish(word, 'legacy'),
  name: v.nullish(
    v.union([word, v.record(v.string(), word)], 'must be a text, or one for each language'),
  ),
  compare: v.nullish(compare, []),
  type: v.nullish(words, []),
  validation: v.nullish(words, []),
  validator_flags: v.nullish(words, []),
  constants: v.nullish(v.record(v.string(), v.union([word, v.record(v.string(), word)])), {}),
  limits: v.nullish(
    strictMap({
      time_limit: positive,
      memory: positive,
      output: positive,
      time_multiplier: positive,
      time_resolution: positive,
      time_multipliers: v.nullish(
        strictMap({ ac_to_time_limit: positive, ...unused('time_limit_to_tle') }),
      ),
      ...unused('time_safety_margin code compilation_time compilation_memory validation_passes'),
      ...unused(
        'validation_time validation_memory validation_output generator_time visualizer_time',
      ),
    }),
    {},
  ),
  languages: v.nullish(words, []),
  ...unused('uuid version author credits source source_url license rights_owner embargo_until'),
  ...unused('keywords grading scoring allow_file_writing libraries'),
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
const score = v.pipe(
  word,
  v.transform((text) => (text === 'unbounded' ? Infinity : Number(text))),
  v.number('must be a number'),
);
const GroupSchema = v.object(
  {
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
    accept_score: v.nullish(score),
    reject_score: v.nullish(score),
    range: v.nullish(words),
    grading: v.nullish(word),
    on_reject: v.nullish(word),
    grader_flags: v.nullish(words),
    max_score: v.nullish(score),
    score_aggregation: v.nullish(
      v.picklist(['pass-fail', 'sum', 'min'], 'must be pass-fail, sum or min'),
    ),
    require_pass: v.nullish(words),
  },
  'must be a map of names to values',
);
type Group = v.InferOutput<typeof GroupSchema>;

const REFUSED = ['interactive', 'multi-pass', 'submit-answer'];

/** A plain folder may have a problem.yaml too, for its name, its limits and how outputs are compared. */
export function readSettings(folder: string): ProblemSettings {
  const file = path.join(folder, 'problem.yaml');
  const { name, type, validation, limits, constants, ...problem } = yamlAt(file, ProblemSchema);
  const domjudge = domjudgeSettings(folder);
  const refused = [...type, ...validation].find((kind) => REFUSED.includes(kind));
  if (refused ?? domjudge.special_run)
    throw new UserError(
      `${file}: This problem is ${refused ?? 'interactive'}. Stepwise judges only programs that read one input and then print one output.`,
    );
  if (domjudge.special_compare && !validation.includes('custom'))
    throw new UserError(
      `${path.join(folder, 'domjudge-problem.ini')}: special_compare names a script that only a DOMjudge server has. Remove it, and give validator_flags or an output validator.`,
    );
  const isLegacy = problem.problem_format_version.startsWith('legacy');
  return {
    title:
      typeof name === 'string'
        ? name
        : (name?.en ?? Object.values(name ?? {}).at(0) ?? domjudge.name),
    isLegacy,
    isScored: type.includes('scoring') || validation.includes('score'),
    limits: {
      seconds: limits.time_limit ?? (parseFloat(domjudge.timelimit ?? '') || undefined),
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
    checkerArgs: problem.validator_flags,
    compare: problem.compare.find((each) => each !== 'ignore-case'),
    ignoresCase: problem.compare.includes('ignore-case'),
    languages: problem.languages.filter((code) => code !== 'all'),
    constants: Object.fromEntries(
      Object.entries(constants).flatMap(([key, given]) => {
        const variants = typeof given === 'string' ? { value: given } : given;
        return [
          [key, variants.value],
          ...Object.entries(variants).map(([variant, text]) => [`${key}.${variant}`, text]),
        ];
      }),
    ),
  };
}

/** DOMjudge keeps the time limit in `.timelimit`, or in an ini file of its own. */
function domjudgeSettings(folder: string): Partial<Record<string, string>> {
  const ini = textAt(path.join(folder, 'domjudge-problem.ini'));
  const entries = [...ini.matchAll(/^\s*([\w-]+)\s*=\s*(["']?)(.+?)\2\s*$/gm)].map(
    ([, key, , value]) => [key, value],
  );
  const timelimit = textAt(path.join(folder, '.timelimit')).trim();
  return { ...Object.fromEntries(entries), ...(timelimit && { timelimit }) };
}

/** The text of one of the assignment's programs or formats, with a package's constants filled in. */
export function sourceIn(settings: ProblemSettings, file: string): string {
  return withConstants(settings, decode(readFileSync(file)));
}

function withConstants({ constants }: ProblemSettings, text: string): string {
  return text.replace(/\{\{([\w.]+)\}\}/g, (whole, name: string) =>
    Object.hasOwn(constants, name) ? constants[name] : whole,
  );
}

/** A test takes each setting from its own file, or else from the nearest group above it. */
export function settingsOfTest(
  data: string,
  name: string,
  settings: ProblemSettings,
): GroupSettings {
  const group = {
    ...inheritedBy(data, path.posix.dirname(name), settings),
    ...definedIn(yamlAt(path.join(data, `${name}.yaml`), GroupSchema, settings)),
  };
  if (group.args?.length)
    throw new UserError(
      `The test ${name} gives the program arguments. Stepwise judges only standard input and output.`,
    );
  return {
    checkerArgs: [
      ...settings.checkerArgs,
      ...(group.output_validator_args ?? group.output_validator_flags ?? []),
    ],
    validatorArgs: group.input_validator_args ?? group.input_validator_flags ?? [],
  };
}

export function groupAt(data: string, group: string, settings: ProblemSettings): Group {
  return Object.assign(
    {},
    ...['testdata.yaml', 'test_group.yaml'].map((name) =>
      definedIn(yamlAt(path.join(data, group, name), GroupSchema, settings)),
    ),
  );
}

export function inheritedBy(data: string, group: string, settings: ProblemSettings): Group {
  return {
    ...(group === '.' ? {} : inheritedBy(data, path.posix.dirname(group), settings)),
    ...groupAt(data, group, settings),
  };
}

function definedIn(group: Group): Group {
  return Object.fromEntries(
    Object.entries(group).filter(([, value]) => value !== undefined && value !== null),
  );
}

export function yamlAt<Schema extends v.GenericSchema>(
  file: string,
  schema: Schema,
  settings?: ProblemSettings,
): v.InferOutput<Schema> {
  const text = textAt(file);
  return readYaml(settings ? withConstants(settings, text) : text, file, schema);
}

/** A missing file is an empty one. */
function textAt(file: string): string {
  return existsSync(file) ? decode(readFileSync(file)) : '';
}
