import { Analysis } from '../analysis/analysis';
import type { Problem } from '../core/problem';
import { Source } from '../core/text/source';
import { readInput } from '../node/input-file';
import { EXIT } from './failure';
import { Patience } from './patience';
import { report } from './print';

/** Solves a file and prints its diagnostics. Undefined, with the exit code set, if one is an error. */
export async function analyse(problem: Problem, path: string): Promise<Analysis | undefined> {
  const source = Source.ofFile(await readInput(path));
  const reading = Analysis.reading(problem, source, { forOutputOnly: true });
  const analysis = new Patience().finish('solving', reading);
  report(path, source, analysis.diagnostics);
  if (analysis.errors === 0) return analysis;
  process.exitCode = EXIT.refused;
  return undefined;
}
