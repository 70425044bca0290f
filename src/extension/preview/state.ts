import type { Attempt } from '../../core/judging/attempt';
import type { DocumentState } from '../../protocol/picture';
import { nameOf } from '../languages';
import type { Snapshot } from '../snapshot';

export async function stateOf(snapshot: Snapshot, attempt?: Attempt): Promise<DocumentState> {
  const { problem, document } = snapshot;
  const { cases, errors, errorLine = 1, diagnostics, output } = await snapshot.summary;
  const error = diagnostics.find(({ severity }) => severity === 'error');
  return {
    snapshot: snapshot.id,
    name: nameOf(document.uri),
    problem: problem.id,
    title: problem.title,
    cases,
    holdsManyCases: problem.newCase !== undefined,
    isUntitled: document.isUntitled,
    isEmpty: error?.code === 'empty',
    error: error && { message: error.message, line: errorLine, others: errors - 1 },
    outputLines: output && String(output.lines),
    attempt: attempt && withoutMoves(attempt),
  };
}

/** The moves stay in the worker, which serves them in pages. */
function withoutMoves({ moves, ...rest }: Attempt): DocumentState['attempt'] {
  return { ...rest, recordedMoves: moves?.length };
}
