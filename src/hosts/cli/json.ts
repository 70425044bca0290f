import type { Analysis } from '../../language/analysis';
import { UserError } from '../../base/user-error';
import { Diagnostics } from '../../base/text/diagnostics';
import { grouped } from '../../base/text/words';
import { finish } from '../../base/work';
import { EXIT } from './failure';
import { report } from './print';
import type { Patience } from './patience';

const CHUNK = 1 << 16;
/** A long file of short cases has few different ones, and each is explained once. */
const LONGEST_KEPT = 20;
const MAX_KEPT = 10_000;

/** `solve --json`, a case at a time, as the whole may be longer than a string can be. */
export function* explanationAsJson(
  path: string,
  analysis: Analysis,
  patience: Patience,
): Generator<string> {
  const { problem, cases } = analysis;
  const kept = new Map<string, string>();
  let json = `{"problem":${JSON.stringify(problem.id)},"cases":[`;
  for (let index = 0; index < cases.length; index++) {
    const text = analysis.textOfCase(index);
    let entry = kept.get(text);
    if (entry === undefined) {
      entry = JSON.stringify(explainCase(path, analysis, index));
      if (text.length <= LONGEST_KEPT && kept.size < MAX_KEPT) kept.set(text, entry);
    }
    json += `${index > 0 ? ',' : ''}\n${entry}`;
    if (json.length < CHUNK) continue;
    patience.show(() => `explaining case ${grouped(index + 1)} of ${grouped(cases.length)}`);
    yield json;
    json = '';
  }
  patience.clear();
  yield `${json}\n]}\n`;
}

/** A case that is past the limit for explaining still has its answer. */
function explainCase(path: string, analysis: Analysis, index: number): object {
  try {
    return finish(analysis.solutionOf(index).explain());
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const diagnostics = new Diagnostics();
    diagnostics.error('limit', analysis.cases.span(index), error.message);
    report(path, analysis.source, diagnostics.list);
    process.exitCode = EXIT.refused;
    return { answer: analysis.cases.answer(index) };
  }
}
