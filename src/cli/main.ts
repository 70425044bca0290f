#!/usr/bin/env node
import { Command } from 'commander';
import { version } from '../../package.json';
import { checkCommand } from './check';
import { explainFailure } from './failure';
import { generateCommand } from './generate';
import { isClosedPipe } from './print';
import { solveCommand } from './solve';
import { testCommand } from './test';
import { validateCommand } from './validate';

const FOOTER = `
The problem comes from the file's extension (.peg, .laptops or .tanoi), or from --problem.
Exit codes: 0 success; 1 a negative verdict; 2 bad input, bad usage or a refusal.`;

const program = new Command('stepwise')
  .description('Exact answers and tests for Peg Removal, UN Laptops and Hower of Tanoi.')
  .version(version)
  .addHelpText('after', FOOTER)
  .showHelpAfterError('Add --help for the usage.')
  .exitOverride();

const commands = [solveCommand, validateCommand, checkCommand, generateCommand, testCommand];
for (const command of commands) {
  program.addCommand(command().copyInheritedSettings(program));
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (!isClosedPipe(error)) process.exit(explainFailure(error));
});

program.parseAsync().catch((error: unknown) => {
  process.exitCode = explainFailure(error);
});
