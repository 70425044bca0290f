import { Command } from 'commander';
import { validate } from '../analysis/validate';
import { readInput } from '../node/input-file';
import { EXIT, explainFailure } from './failure';
import { nameOf, problemFor, problemOption } from './input';
import { print, report } from './print';

export function validateCommand(): Command {
  return new Command('validate')
    .description("say whether files keep strictly to the assignment's format and bounds")
    .argument('<files...>', 'the inputs, or - for standard input')
    .addOption(problemOption())
    .action(async (paths: string[], { problem }: { problem?: string }) => {
      let worst: number = EXIT.success;
      for (const path of paths) {
        worst = Math.max(worst, await validateFile(path, problem).catch(explainFailure));
      }
      process.exitCode = worst;
    });
}

async function validateFile(path: string, named: string | undefined): Promise<number> {
  const { text, violations } = validate(problemFor(path, named), await readInput(path));
  report(path, text, violations);
  await print([`${nameOf(path)}: ${violations.length === 0 ? 'valid' : 'not valid'}\n`]);
  return violations.length === 0 ? EXIT.success : EXIT.negative;
}
