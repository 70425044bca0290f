import { Command, CommanderError } from 'commander';
import { version } from '../../../package.json';
import { listed } from '../../base/text/words';
import { catalog } from '../../problems/catalog';
import { EXIT, explainFailure } from './failure';

export function runProgram(commands: readonly Command[]): void {
  const titles = catalog.map(({ title }) => title);
  const extensions = catalog.map(({ id }) => `.${id}`);
  const footer = `
The problem comes from the file's extension (${listed(extensions, 'or')}), or from --problem.
Exit codes: 0 success; 1 a negative verdict; 2 bad input, bad usage or a refusal.`;

  const program = new Command('stepwise')
    .description(`Exact answers and tests for ${listed(titles, 'and')}.`)
    .version(version)
    .addHelpText('after', footer)
    .showHelpAfterError('Add --help for the usage.')
    .exitOverride();
  for (const command of commands) program.addCommand(command.copyInheritedSettings(program));

  program.parseAsync().catch((error: unknown) => {
    if (!(error instanceof CommanderError)) process.exitCode = explainFailure(error);
    // Commander has already printed its own message, or the help.
    else process.exitCode = error.exitCode === 0 ? EXIT.success : EXIT.refused;
  });
}
