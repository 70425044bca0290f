// The command line. Start-up is much of even a long run, so a call sets up only what it needs:
// `solve FILE` needs no parser of options, and no `solve` needs the judge or the grader.
import { problemOfFile } from '../../problems/registry';
import { analyse, outputOf } from './analyse';
import { explainFailure, printDirectly } from './terminal';

async function run([command, ...words]: readonly string[]): Promise<void> {
  if (command !== 'solve') return (await import('./all-commands')).runAnyCommand();
  const [path] = words;
  const problem = words.length === 1 && !path.startsWith('-') && problemOfFile(path);
  if (!problem) {
    const { solveCommand } = await import('./solve');
    return (await import('./program')).runProgram([solveCommand()]);
  }
  const analysis = await analyse(problem, path);
  if (analysis) await printDirectly(outputOf(analysis, { eol: 'lf' }));
}

run(process.argv.slice(2)).catch((error: unknown) => {
  process.exitCode = explainFailure(error);
});
