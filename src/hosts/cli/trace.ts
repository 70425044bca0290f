import path from 'node:path';
import { Command } from 'commander';
import { readInput } from '../../base/node/files';
import { decode } from '../../base/text/source';
import { UserError } from '../../base/user-error';
import { Assignment } from '../../judge/assignment/assignment';
import { assignmentAround } from '../../judge/assignment/folder';
import { chartedAlone, chartedInput } from '../../judge/assignment/picture';
import type { JudgeProblem } from '../../judge/problem';
import { Program } from '../../judge/run/program';
import { withRunner } from '../../judge/run/runner';
import { outputOf } from '../../judge/trace/fault';
import { recordRun } from '../../judge/trace/record';
import { plainValue, type RunRecording, statesOf } from '../../judge/trace/recording';
import { CHARTS } from '../../language/charted-snapshot';
import { infoOfFile } from '../../problems/catalog';
import type { SteppedRun } from '../../viewer/session/run-trace';
import type { PageInput } from '../../viewer/session/web-page';
import { openProblem } from '../problems';
import { steppedRun } from '../stepping';
import { isSameFile, writePage } from './page';
import { interruptibly, namesAssignment, type ProblemOptions, withProblemOptions } from './program';
import { print } from './terminal';

interface TraceOptions extends ProblemOptions {
  readonly out?: string;
  readonly json?: boolean;
}

export function traceCommand(): Command {
  return withProblemOptions(new Command('trace'))
    .description('record a run of a program, to step through it both ways')
    .argument('<program>', 'a source file, in Python, C, C++ or Java')
    .argument('<input>', 'the input, or - for standard input')
    .option('--out <file>', 'the web page to write (default: PROGRAM.trace.html)')
    .option('--json', 'print the steps as JSON')
    .action(trace);
}

async function trace(file: string, inputFile: string, options: TraceOptions): Promise<void> {
  const out = options.out ?? (options.json ? undefined : `${path.basename(file)}.trace.html`);
  for (const given of [file, inputFile])
    if (out !== undefined && (await isSameFile(given, out)))
      throw new UserError(`${out} would be overwritten. Give --out another name.`);
  const named =
    options.problem ??
    infoOfFile(inputFile)?.id ??
    assignmentAround(inputFile) ??
    assignmentAround(file);
  namesAssignment({ ...options, problem: named });
  const input = decode(await readInput(inputFile)).replace(/\r\n?/g, '\n');
  await interruptibly((signal) =>
    withRunner(async (runner) => {
      const program = await Program.compile(runner, { file: path.resolve(file) }, signal);
      if (out === undefined) return print(jsonOf(await recordRun(program, input, signal)));
      const problem = named === undefined ? undefined : await openProblem(named, runner, options);
      const run = await steppedRun(problem, program, input, signal);
      await writePage(
        out,
        pageInputOf(inputFile === '-' ? 'input' : path.basename(inputFile), problem, run),
      );
      await print(options.json ? jsonOf(run.recording) : [`Wrote ${out}\n`]);
    }),
  );
}

function pageInputOf(name: string, problem: JudgeProblem | undefined, data: SteppedRun): PageInput {
  const { input: text, fileName } = data.recording;
  const input = { name, text, findings: { recordings: [{ name: 'run', data } as const] } };
  if (problem instanceof Assignment)
    return { ...input, problem: CHARTS, charted: chartedInput(problem.layout, text) };
  // A built-in problem has no picture of an input that it cannot solve.
  if (problem && data.expected !== undefined) return { ...input, problem: problem.id };
  return { ...input, problem: CHARTS, charted: chartedAlone(fileName, text) };
}

/** A step at a time, as whole states are far larger than the recording. */
function* jsonOf(recording: RunRecording): Generator<string> {
  yield `{"ending":${JSON.stringify(recording.ending)},"output":${JSON.stringify(outputOf(recording))},"steps":[`;
  let separator = '\n';
  for (const { call, depth, globals, read, printed } of statesOf(recording)) {
    if (call.line === 0) continue;
    const variables = Object.fromEntries(
      Object.entries({ ...globals, ...call.variables }).map(([name, value]) => [
        name,
        plainValue(value),
      ]),
    );
    yield (
      separator +
      JSON.stringify({ line: call.line, variables, function: call.name, depth, read, printed })
    );
    separator = ',\n';
  }
  yield '\n]}\n';
}
