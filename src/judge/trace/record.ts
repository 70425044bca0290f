// Records a run. A recorder in the program's own language prints a line for each step: "@", and then
// JSON with the line, the call and its depth, the names in scope, the values that differ from those it
// last printed under "DEPTH NAME" (0 for a global), the bytes read, and the output since its last line.
// Its last line has only the output and perhaps a crash.
import path from 'node:path';
import * as v from 'valibot';
import { lineAt } from '../../base/text/lines';
import { grouped } from '../../base/text/words';
import { UserError } from '../../base/user-error';
import { DEFAULT_LIMITS } from '../limits';
import { changed } from '../locate/changes';
import { childrenOf, descendantsOf, isMacroLoop, parseProgram } from '../locate/sites';
import { printable } from '../printable';
import type { ExecutionResult } from '../run/execution';
import type { Program } from '../run/program';
import {
  BEFORE_THE_RUN,
  patchesBetween,
  type RunRecording,
  stateAfter,
  type Step,
  type Value,
  type Variables,
} from './recording';

export const MAX_STEPS = 100_000;
const LIMITS = { ...DEFAULT_LIMITS, seconds: 20, outputMiB: 200 };
const MAX_INPUT_CHARACTERS = 1 << 20;

const LOOP = /^(While|(Enhanced)?For)Statement$|^ForRangeLoop$/;

const LineSchema = v.object({
  line: v.optional(v.number()),
  call: v.optional(v.string(), ''),
  depth: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(MAX_STEPS)), 1),
  locals: v.optional(v.array(v.string()), []),
  globals: v.optional(v.array(v.string()), []),
  changed: v.optional(v.record(v.string(), v.unknown()), {}),
  read: v.optional(v.number()),
  output: v.string(),
  crash: v.optional(v.string()),
});
type Line = v.InferOutput<typeof LineSchema>;

/** A `UserError` says why it cannot be done, such as which tool to install. */
export async function recordRun(
  program: Program,
  input: string,
  signal: AbortSignal,
  seconds = LIMITS.seconds,
): Promise<RunRecording> {
  if (input.length > MAX_INPUT_CHARACTERS)
    throw new UserError('An input of more than 1 MiB is too long to step through.');
  const laidOut = await withBodiesApart(program);
  const run = await program.record(laidOut.text, input, { ...LIMITS, seconds }, signal);
  const lines = linesOf(run).map((each) => ({
    ...each,
    line: each.line && laidOut.ownLineOf(each.line),
  }));
  const steps = stepsOf(lines);
  const { file, text } = program.source;
  const fileName = path.basename(file);
  if (steps.length === 0)
    throw new UserError(
      `No step of ${fileName} could be recorded. ${printable(run.stderr).trim().split('\n').at(-1)}`,
    );
  return {
    version: 1,
    fileName,
    source: text,
    input,
    steps,
    ending: endingOf(lines, run, seconds),
  };
}

/** A debugger stops only as it comes to a line, so the body of a loop that is written on one gets another. */
async function withBodiesApart({
  grammar,
  source: { text },
}: Program): Promise<{ text: string; ownLineOf(line: number): number }> {
  const parsed = grammar && grammar !== 'python' && (await parseProgram(text, grammar));
  const breaks = (parsed ? descendantsOf(parsed.root) : []).flatMap((node) => {
    const isLoop = LOOP.test(node.name) || isMacroLoop(node, text);
    const body = node.lastChild!;
    const first = isLoop && (text[body.from] === '{' ? childrenOf(body).at(1) : body);
    return first && !text.slice(node.from, first.from).includes('\n') ? [first.from] : [];
  });
  const added = breaks.map((offset, at) => lineAt(text, offset) + at + 1);
  return {
    text: changed(
      text,
      breaks.map((from) => ({ from, to: from, by: '\n' })),
    ),
    ownLineOf: (line) => line - added.filter((each) => each <= line).length,
  };
}

function linesOf({ stdout }: ExecutionResult): Line[] {
  const schema = v.pipe(v.string(), v.parseJson(), LineSchema);
  return Buffer.concat(stdout)
    .toString()
    .split('\n')
    .flatMap((line) => {
      const parsed = line.startsWith('@{') && v.safeParse(schema, line.slice(1));
      return parsed && parsed.success ? parsed.output : [];
    });
}

function stepsOf(lines: readonly Line[]): Step[] {
  const steps: Step[] = [];
  const known = new Map<string, Value>();
  let state = BEFORE_THE_RUN;
  for (const { line, call, depth, locals, globals, changed: news, read, output } of lines) {
    if (line === undefined) {
      // The ending is a step too, unless the recorder has given one with the last values.
      const last = state.call.line === 0 ? steps.pop() : { line: 0, depth: state.depth };
      if (last && steps.length > 0)
        steps.push({ ...last, output: (last.output ?? '') + output || undefined });
      break;
    }
    for (const [key, value] of Object.entries(news)) known.set(key, value as Value);
    const valuesOf = (names: readonly string[], scope: number): Variables =>
      Object.fromEntries(names.map((name) => [name, known.get(`${scope} ${name}`) ?? null]));
    const moved = stateAfter(state, { line, depth });
    const patches = [
      ...patchesBetween(moved.call.variables, valuesOf(locals, depth)),
      ...patchesBetween(moved.globals, valuesOf(globals, 0), true),
    ];
    const step = {
      line,
      depth,
      call: depth === state.depth && call === state.call.name ? undefined : call,
      patches: patches.length > 0 ? patches : undefined,
      output: output || undefined,
      read: read === state.read ? undefined : read,
    };
    steps.push(step);
    state = stateAfter(state, step);
  }
  return steps;
}

function endingOf(
  lines: readonly Line[],
  { exceeded }: ExecutionResult,
  seconds: number,
): RunRecording['ending'] {
  const { line, crash } = lines.at(-1)!;
  if (crash) return { kind: 'crashed', message: `It crashed with ${crash}.` };
  if (line === undefined && lines.length <= MAX_STEPS)
    return { kind: 'ended', message: 'It has ended.' };
  const limit =
    exceeded === 'time limit'
      ? `${seconds} s`
      : `${grouped(Math.min(lines.length, MAX_STEPS))} steps`;
  return {
    kind: 'cut',
    message: `It was still running after ${limit}, so the recording stops here.`,
  };
}
