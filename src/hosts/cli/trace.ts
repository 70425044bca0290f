import path from 'node:path';
import { Command } from 'commander';
import { readInput } from '../../base/node/files';
import { decode } from '../../base/text/source';
import { Program } from '../../judge/run/program';
import { withRunner } from '../../judge/run/runner';
import { recordRun } from '../../judge/trace/record';
import { plainValue, type RunRecording, statesOf } from '../../judge/trace/recording';
import { interruptibly, withProblemOptions } from './program';
import { print } from './terminal';

export function traceCommand(): Command {
  return withProblemOptions(new Command('trace'))
    .description('record a run of a program, to step through it both ways')
    .argument('<program>', 'a source file, in Python, C, C++ or Java')
    .argument('<input>', 'the input, or - for standard input')
    .option('--json', 'print the steps as JSON')
    .action((file: string, inputFile: string) =>
      interruptibly((signal) =>
        withRunner(async (runner) => {
          const input = decode(await readInput(inputFile)).replace(/\r\n?/g, '\n');
          const program = await Program.compile(runner, { file: path.resolve(file) }, signal);
          await print(jsonOf(await recordRun(program, input, signal)));
        }),
      ),
    );
}

/** A step at a time, as whole states are far larger than the recording. */
function* jsonOf(recording: RunRecording): Generator<string> {
  yield `{"ending":${JSON.stringify(recording.ending)},"output":${JSON.stringify(recording.steps.map(({ output }) => output ?? '').join(''))},"steps":[`;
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
