#!/usr/bin/env node
// Start-up is much of even a long `solve`, so a call loads only what it needs. The build leaves the
// judge and the course kit in a file of their own, and the parser of options is loaded for options.
import { problemOfFile } from '../../problems/registry';
import { analyse, printOutput } from './analyse';
import { explainFailure, isClosedPipe } from './terminal';

async function run([command, ...words]: readonly string[]): Promise<void> {
  if (command !== 'solve' || words.includes('--explain')) {
    return (await import('./all-commands')).runAnyCommand();
  }
  const [path] = words;
  const problem = words.length === 1 && !path.startsWith('-') && problemOfFile(path);
  if (!problem) {
    const { solveCommand } = await import('./solve');
    return (await import('./program')).runProgram([solveCommand()]);
  }
  const analysis = await analyse(problem, path);
  if (analysis) await printOutput(analysis, { eol: 'lf' });
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (!isClosedPipe(error)) process.exit(explainFailure(error));
});
run(process.argv.slice(2)).catch((error: unknown) => {
  process.exitCode = explainFailure(error);
});
