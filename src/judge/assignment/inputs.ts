// The inputs of an assignment: which are valid, and how new and simpler ones are made.
import { statSync } from 'node:fs';
import path from 'node:path';
import { memoize, once } from 'es-toolkit';
import { LRUCache } from 'lru-cache';
import { times } from '../../base/lists';
import type { Diagnostic } from '../../base/text/diagnostics';
import { CommonGround, type Doubt } from '../../format/common-ground';
import { draftFormat } from '../../format/draft/from-samples';
import { guessesIn } from '../../format/guesses';
import { tinyInputs } from '../../format/enumerate';
import { generateInput, type GenerateOptions } from '../../format/generate';
import { clearerInputs, simplerInputs, simplerTexts } from '../../format/shrink';
import { shapeOf } from '../../format/shape';
import { allCommands, type Format, FormatError, lineOf, parseFormat } from '../../format/syntax';
import { type Recording, recordInput, tidied, validateInput } from '../../format/validate';
import { DEFAULT_LIMITS } from '../limits';
import {
  type Candidate,
  type Generated,
  type Hints,
  type JudgeProblem,
  ProblemFault,
} from '../problem';
import type { AssignmentLayout, ProgramFiles, TestFiles } from './layout';
import { AssignmentPrograms } from './programs';
import { type GroupSettings, sourceIn } from './settings';
import { readTestFile } from './test-files';

/** Only tests up to this size are mutated, or read for their words. */
const MAX_SEED_BYTES = 20_000;
const MAX_SEEDS = 40;
/** One in so many small generated inputs is a mutation of a given test. */
const MUTATION_EVERY = 5;
/** Under a guess, one in so many small inputs goes beyond what the tests have in common. Every large one does. */
const BEYOND_TESTS = { every: 4, size: 0.4 };
const MUTATED_SHARES = [0.05, 0.15, 0.4];
const QUOTED = /"([^"\\\n%{}]{2,30})"|'([^'\\\n%{}]{2,30})'/g;

/** A format, and the file that it is from. */
export interface FormatFile extends Format {
  readonly file: string;
}

export class AssignmentInputs {
  readonly formats: readonly FormatFile[];
  readonly isGuessed: boolean;
  private readonly verdicts = new LRUCache<string, boolean>({
    max: 5000,
    maxSize: 1 << 26,
    sizeCalculation: (_, input) => input.length + 1,
  });
  private drafted: Format | undefined;
  /** What the generator has printed is allowed, whatever the format guesses. */
  private readonly generated = new LRUCache<string, true>({ max: 200 });
  private knownMisfits: AssignmentInputs['misfits'] | undefined;
  private tinyInputs:
    { made: (string | undefined)[]; rest: Iterator<string | undefined> } | undefined;
  private knownWords: string[] | undefined;

  constructor(
    private readonly layout: AssignmentLayout,
    private readonly programs: AssignmentPrograms,
  ) {
    this.formats = layout.formats.map((file) => {
      const source = sourceIn(layout.settings, file);
      const format = { file, ...withPlace({ file, source }, () => parseFormat(source)) };
      withPlace(format, () => shapeOf(format));
      return format;
    });
    this.isGuessed = this.formats.some(({ source }) => guessesIn(source).length > 0);
  }

  /** What new inputs are made from. Where only programs validate, it is drafted from the tests, and they sift what it gives. */
  get format(): Format | undefined {
    const { validators, hasUnknownValidator } = this.layout;
    if (hasUnknownValidator) return undefined;
    if (this.formats.length > 0 || validators.length === 0) return this.formats.at(0);
    return (this.drafted ??= parseFormat(draftFormat(this.smallTests.map(({ text }) => text))));
  }

  get cases(): JudgeProblem['cases'] {
    const [format] = this.formats;
    if (!format || !shapeOf(format).cases) return undefined;
    const bodyOf = (input: string): string => tidied(input).slice(input.indexOf('\n') + 1);
    return {
      split: (given) => {
        const input = tidied(given);
        const { cases, error } = recordInput(format, input);
        const isWhole =
          !error &&
          cases.length > 0 &&
          input.slice(cases[0].start, cases.at(-1)!.end) === bodyOf(input);
        if (!isWhole || cases.length === 1) return [given];
        return cases.map(({ start, end }) => this.endedLikeTests(`1\n${input.slice(start, end)}`));
      },
      join: (cases) =>
        cases.length === 1
          ? cases[0]
          : this.endedLikeTests(`${cases.length}\n${cases.map(bodyOf).join('')}`),
    };
  }

  /** The given tests that are short enough to work on, the shortest first. */
  get smallTests(): { test: TestFiles; text: string }[] {
    return this.testsAsWritten().map(({ test, text }) => ({ test, text: tidied(text) }));
  }

  /** Where no given test ends its last line, a new input does not either: a program may count on that. */
  endedLikeTests(input: string): string {
    const tests = this.testsAsWritten();
    const isUnended = tests.length > 1 && tests.every(({ text }) => !text.endsWith('\n'));
    return isUnended && input.endsWith('\n') ? input.slice(0, -1) : input;
  }

  private readonly testsAsWritten = once(() =>
    this.layout.tests
      .filter(
        ({ input }) =>
          (statSync(input, { throwIfNoEntry: false })?.size ?? Infinity) <= MAX_SEED_BYTES,
      )
      .map((test) => ({ test, text: readTestFile(test.input) }))
      .sort((a, b) => a.text.length - b.text.length)
      .slice(0, MAX_SEEDS),
  );

  /** The small tests that break the format. Bounds may be narrowed on purpose, so only a sample is held to those. */
  get misfits(): readonly { message: string; isOfShape?: boolean }[] {
    const [format] = this.formats;
    return (this.knownMisfits ??= (format ? this.smallTests : []).flatMap(({ test, text }) => {
      const error = withPlace(format, () => validateInput(format, this.tidied(text)));
      const why = test.isPrivate ? '' : ` ${error?.message}`;
      const message = `The test ${test.name} does not fit ${path.basename(format.file)}.${why}`;
      return error && (error.isOfShape || !test.isPrivate)
        ? { message, isOfShape: error.isOfShape }
        : [];
    }));
  }

  /** Undefined if the input is surely allowed. */
  doubtAbout(input: string): Doubt | undefined {
    const ground = this.commonGround();
    if (!ground || this.generated.has(input)) return undefined;
    const doubt = ground.doubtAbout(this.tidied(input));
    return doubt && !this.givenInputs().has(input.trimEnd()) ? doubt : undefined;
  }

  private readonly givenInputs = once(
    () => new Set(this.layout.tests.map(({ input }) => readTestFile(input).trimEnd())),
  );

  /** The format for variations of an input. If the input keeps to what the tests have in common, so do they. */
  formatFor(input?: string): Format | undefined {
    const ground = this.commonGround();
    return ground && (input === undefined || ground.includes(this.tidied(input)))
      ? ground.format
      : this.format;
  }

  private readonly commonGround = once(() => {
    const [format] = this.formats;
    const tests = (): string[] => this.smallTests.map(({ text }) => this.tidied(text));
    return this.isGuessed ? withPlace(format, () => new CommonGround(format, tests())) : undefined;
  });

  tidied(text: string): string {
    const [format] = this.formats;
    return format ? withPlace(format, () => tidied(text, format)) : tidied(text);
  }

  /** Strictly. Groups may give their validators different arguments: without `args`, those of any group will do. */
  async diagnose(
    input: string,
    signal: AbortSignal,
    { args, isFast }: { args?: GroupSettings['validatorArgs']; isFast?: boolean } = {},
  ): Promise<Diagnostic[]> {
    const error = { severity: 'error', code: 'format', fixes: [] } as const;
    for (const format of this.formats) {
      const { start, end, message } = withPlace(format, () => validateInput(format, input)) ?? {};
      if (message !== undefined) return [{ ...error, start: start!, end: end!, message }];
    }
    const ofGroups = new Map(
      this.layout.tests.map(({ validatorArgs }) => [JSON.stringify(validatorArgs), validatorArgs]),
    );
    let objection: string | undefined;
    for (const each of args || ofGroups.size === 0 ? [args ?? []] : ofGroups.values()) {
      objection = await this.programs.objectionTo(input, each, signal, isFast);
      if (objection === undefined) break;
    }
    return objection === undefined ? [] : [{ ...error, start: 0, end: 0, message: objection }];
  }

  /** With no validator of any kind, only what the generator printed is known to be legal. */
  async accepts(input: string, signal: AbortSignal): Promise<boolean> {
    const { validators, hasUnknownValidator } = this.layout;
    const canTell = !hasUnknownValidator && this.formats.length + validators.length > 0;
    const verdict =
      this.verdicts.get(input) ??
      (canTell && (await this.diagnose(tidied(input), signal, { isFast: true })).length === 0);
    this.verdicts.set(input, verdict);
    return verdict;
  }

  async generate(
    seed: number,
    { rank, like: original, ...options }: Hints & { size: number },
    signal: AbortSignal,
  ): Promise<Generated | undefined> {
    const { layout } = this;
    const isBeyond =
      rank === undefined && (seed % BEYOND_TESTS.every === 3 || options.size >= BEYOND_TESTS.size);
    const format = isBeyond ? this.format : this.formatFor(original);
    const name = 'a generated input';
    if (layout.generator && (!format || (seed % 2 === 0 && rank === undefined && !original)))
      return { name, input: await this.fromGenerator(layout.generator, seed, signal) };
    if (!format) return undefined;
    const seeds =
      options.size < 0.5 && seed % MUTATION_EVERY === 0 && !original && rank === undefined
        ? this.seedsIn(format)
        : [];
    const { test, recording = original && recordInput(format, tidied(original)) } =
      seeds.at(Math.floor(seed / MUTATION_EVERY) % seeds.length) ?? {};
    const like = recording
      ? { recording, share: MUTATED_SHARES[seed % MUTATED_SHARES.length] }
      : undefined;
    const input =
      rank === undefined
        ? this.written(seed, { ...options, like }, format)
        : this.tiniest(format, rank);
    // What one format has written, it has validated too.
    const isChecked = this.formats.length === 1 && layout.validators.length === 0;
    if (input === undefined || !(isChecked || (await this.accepts(input, signal))))
      return undefined;
    return { name: test ? `a change to ${test.name}` : name, input, isPrivate: test?.isPrivate };
  }

  /** By the format alone. Undefined if this seed comes to nothing; a `ProblemFault` if even tiny inputs never do. */
  written(seed: number, options: GenerateOptions, format = this.format): string | undefined {
    const { words } = this;
    try {
      return format && this.endedLikeTests(generateInput(format, seed, { words, ...options }));
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
      const [own] = this.formats;
      if (own === format && options.size === 0 && !options.like && !options.pin && seed === 1)
        throw faultIn(own, error);
      return undefined;
    }
  }

  *simpler(input: string): Generator<Candidate> {
    const format = this.formatFor(input);
    if (!format) return;
    yield* this.ended(simplerInputs(format, this.tidied(input)));
    if (this.formats.length === 0) yield* this.ended(simplerTexts(input));
  }

  *clearer(input: string): Generator<Candidate> {
    const format = this.formatFor(input);
    if (format) yield* this.ended(clearerInputs(format, this.tidied(input)));
  }

  private *ended(candidates: Iterable<() => string | undefined>): Generator<Candidate> {
    for (const make of candidates) {
      yield () => {
        const text = make();
        return text && this.endedLikeTests(text);
      };
    }
  }

  private tiniest(format: Format, rank: number): string | undefined {
    this.tinyInputs ??= { made: [], rest: tinyInputs(format) };
    const { made, rest } = this.tinyInputs;
    for (let next; made.length <= rank && !(next = rest.next()).done;)
      made.push(next.value && this.endedLikeTests(next.value));
    return made[rank];
  }

  private readonly seedsIn = memoize(
    (format: Format): { test: TestFiles; recording: Recording }[] =>
      this.smallTests.flatMap(({ test, text }) => {
        const recording = recordInput(format, this.tidied(text));
        return recording.error ? [] : { test, recording };
      }),
  );

  /** Those of the public tests, and the texts that the reference looks for, if the format reads any words. */
  private get words(): string[] {
    if (!this.knownWords) {
      const { format, layout } = this;
      const readsWords = format && allCommands(format.commands).some(({ kind }) => kind === 'word');
      const tokens = readsWords
        ? this.seedsIn(format).flatMap(({ test, recording }) =>
            test.isPrivate ? [] : recording.tokens,
          )
        : [];
      const source =
        readsWords && layout.examples.find(({ expected }) => expected === 'accepted')?.file;
      const quoted = source
        ? [...sourceIn(layout.settings, source).matchAll(QUOTED)].map(
            (match) => match[1] ?? match[2],
          )
        : [];
      const ofSamples = tokens.flatMap(({ value }) =>
        typeof value === 'string' && value.length > 1 ? value : [],
      );
      // A word that the reference names counts for more than one that a sample happens to have.
      this.knownWords = [
        ...ofSamples,
        ...quoted.flatMap((word) => times(1 + Math.ceil(ofSamples.length / 4), () => word)),
      ];
    }
    return this.knownWords;
  }

  private async fromGenerator(
    generator: ProgramFiles,
    seed: number,
    signal: AbortSignal,
  ): Promise<string> {
    const printed = await this.programs.outputOf(generator, '', signal, {
      args: [String(seed)],
      isFast: true,
      seconds: DEFAULT_LIMITS.seconds,
    });
    if (printed === undefined)
      throw new ProblemFault(
        `${generator.name} was still running after ${DEFAULT_LIMITS.seconds} s.`,
      );
    const input = this.tidied(printed);
    const [error] = this.isGuessed ? [] : await this.diagnose(input, signal, { isFast: true });
    if (error)
      throw new ProblemFault(
        `With the seed ${seed}, ${generator.name} prints an input that is not valid. ${error.message}`,
        input,
      );
    this.verdicts.set(input, true);
    if (this.isGuessed) this.generated.set(input, true);
    return input;
  }
}

/** Does some work with a format, and names the file and line of any mistake in it. */
function withPlace<Result>(
  format: Pick<FormatFile, 'file' | 'source'>,
  work: () => Result,
): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof FormatError ? faultIn(format, error) : error;
  }
}

function faultIn(
  format: Pick<FormatFile, 'file' | 'source'>,
  { span, message }: FormatError,
): ProblemFault {
  return new ProblemFault(`${format.file}:${lineOf(format, span)}: ${message}`);
}
