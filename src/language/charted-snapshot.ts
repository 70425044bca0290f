// One version of an assignment's input. Its charts stay small however long the text is, so they are held whole.
import type { ResultOf } from '../base/rpc/connection';
import { Cancelled } from '../base/work';
import type { ChartedInput } from '../judge/assignment/picture';
import type { AnalysisApi } from './api';
import type { Summary } from './document-analysis';
import { type Ask, type InputVersion, newVersionId, type Query } from './snapshot';

/** The id of the scene that draws the input of any assignment. */
export const CHARTS = 'charts';

type Answers = {
  readonly [Method in Query]?: (request: Ask<Method>) => ResultOf<AnalysisApi, Method>;
};

export class ChartedSnapshot implements InputVersion {
  readonly id = newVersionId();
  readonly summary: Promise<Summary>;
  problem = { id: CHARTS, title: '', holdsManyCases: false };
  isCurrent = true;
  isAbandoned = false;

  constructor(
    private readonly name: string,
    readonly charted: Promise<ChartedInput>,
  ) {
    this.summary = charted.then((input) => {
      this.problem = { id: CHARTS, title: input.title, holdsManyCases: input.caseCount > 1 };
      return summaryOf(input);
    });
    this.summary.catch(() => (this.isAbandoned = true));
  }

  async ask<Method extends Query>(
    method: Method,
    request: Ask<Method>,
  ): Promise<ResultOf<AnalysisApi, Method>> {
    const answer = answersAbout(await this.charted, this.name)[method];
    if (!this.isCurrent) throw new Cancelled();
    if (!answer) throw new Error(`An assignment's input has no "${method}".`);
    return answer(request);
  }

  dispose(): void {
    this.isCurrent = false;
  }
}

function summaryOf({ cases, error }: ChartedInput): Summary {
  const firstError = error && { ...error, severity: 'error' as const, code: 'format', fixes: [] };
  const diagnostics = firstError ? [firstError] : [];
  return {
    cases: cases.length,
    errors: diagnostics.length,
    diagnostics,
    firstError,
    output: undefined,
  };
}

/** Nothing is solved, so the input's own trace has no steps. */
function answersAbout(input: ChartedInput, name: string): Answers {
  const rows = input.cases.map(({ from, to }, index) => ({ index, from, to }));
  return {
    rows: ({ first, count }) => rows.slice(first, first + count),
    indexAt: ({ line }) =>
      Math.max(
        0,
        rows.findLastIndex(({ from }) => from.line <= line),
      ),
    overview: () => ({ steps: '0', overview: input, heading: name }),
    page: () => ({ position: null, moves: [] }),
  };
}
