import { isAscii } from 'node:buffer';
import { Analysis } from '../../language/analysis';
import type { Problem } from '../../problems/common/definition';
import { Source } from '../../base/text/source';
import { readInput } from '../../base/node/input-file';
import { EXIT } from './failure';
import { Patience } from './patience';
import { report } from './print';

/** Solves a file and prints its diagnostics. Undefined, with the exit code set, if one is an error. */
export async function analyse(problem: Problem, path: string): Promise<Analysis | undefined> {
  const bytes = await readInput(path);
  const source = Source.ofFile(bytes, isAscii(bytes) && !bytes.includes(0));
  const reading = Analysis.reading(problem, source, { forOutputOnly: true });
  const analysis = new Patience().finish('solving', reading);
  report(path, source, analysis.diagnostics);
  if (analysis.errors === 0) return analysis;
  process.exitCode = EXIT.refused;
  return undefined;
}
