import { isAbsolute } from 'node:path';
import { Command } from 'commander';
import { readInput } from '../../base/node/files';
import { validate } from '../../language/validate';
import { namesAssignment, problemFor, type ProblemOptions, withProblemOptions } from './program';
import { EXIT, explainFailure, nameOf, print, report } from './terminal';

export function validateCommand(): Command {
  return withProblemOptions(new Command('validate'))
    .description("say whether files keep strictly to the assignment's format and bounds")
    .argument('<files...>', 'the inputs, or - for standard input')
    .action(async (paths: string[], options: ProblemOptions) => {
      if (namesAssignment(options))
        return (await import('./assignment')).validateWith(options, await expanded(paths));
      const { problem } = options;
      let worst: number = EXIT.success;
      for (const path of await expanded(paths)) {
        worst = Math.max(worst, await validateFile(path, problem).catch(explainFailure));
      }
      process.exitCode = worst;
    });
}

/** On Windows no shell turns `tests/*.peg` into names. A pattern that finds nothing stays, and is reported. */
async function expanded(paths: readonly string[]): Promise<readonly string[]> {
  if (process.platform !== 'win32') return paths;
  const { convertPathToPattern, globSync } = await import('tinyglobby');
  return paths.flatMap((path) => {
    if (!/[*?]/.test(path)) return path;
    const pattern = path
      .split(/([*?])/)
      .map((part, at) => (at % 2 ? part : convertPathToPattern(part)));
    const matches = globSync(pattern.join(''), {
      caseSensitiveMatch: false,
      absolute: isAbsolute(path),
    });
    return matches.length > 0 ? matches.sort() : path;
  });
}

async function validateFile(path: string, named: string | undefined): Promise<number> {
  const { text, violations } = validate(problemFor(path, named), await readInput(path));
  report(path, text, violations);
  await print([`${nameOf(path)}: ${violations.length === 0 ? 'valid' : 'not valid'}\n`]);
  return violations.length === 0 ? EXIT.success : EXIT.negative;
}
