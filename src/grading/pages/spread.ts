// How the class did: a histogram of totals, and each task's share of passes.
import { counted } from '../../base/text/words';
import { shareOf } from '../judgement';
import { meanOf, type StudentResult, totalsOf } from '../results';
import { type Scheme, totalOf } from '../scheme';
import { type Html, html } from './html';

const TALLEST_REM = 7.5;

export function spreadOf(results: readonly StudentResult[], scheme: Scheme): Html {
  return html`<div class="overview">
    <div class="card">${histogram(totalsOf(results), scheme)}</div>
    <div class="card">
      <h3>Tasks</h3>
      <table>
        <thead>
          <tr>
            <th>Task</th>
            <th colspan="2">Students who passed</th>
            <th>Tests passed</th>
          </tr>
        </thead>
        <tbody>
          ${scheme.map(({ name }, at) => taskRow(name, results, at))}
        </tbody>
      </table>
    </div>
  </div>`;
}

export function bar(share: number): Html {
  return html`<span class="bar"><i style="width: ${Math.round(100 * share)}%"></i></span>`;
}

function histogram(totals: readonly number[], scheme: Scheme): Html {
  const possible = scheme.reduce(
    (sums, task) => [...new Set([...sums, ...sums.map((marks) => totalOf([{ marks }, task]))])],
    [0],
  );
  const bins = possible
    .sort((a, b) => a - b)
    .map((marks) => ({ marks, count: totals.filter((total) => total === marks).length }));
  const tallest = Math.max(1, ...bins.map(({ count }) => count));
  const middle = totals.slice((totals.length - 1) >> 1, (totals.length >> 1) + 1);
  return html`<div class="head">
      <h3>Students by total</h3>
      <span class="soft"
        >${totals.length > 0 && `mean ${meanOf(totals)}, median ${meanOf(middle)}`}</span
      >
    </div>
    <ol class="spread">
      ${bins.map(
        ({ marks, count }) =>
          html`<li aria-label="${counted(count, 'student')} with a total of ${marks}">
            <span class="soft">${count}</span
            ><i style="height: ${((TALLEST_REM * count) / tallest).toFixed(2)}rem"></i
            ><b>${marks}</b>
          </li>`,
      )}
    </ol>`;
}

function taskRow(name: string, results: readonly StudentResult[], at: number): Html {
  const marked = results.map(({ tasks }) => tasks[at]).filter(({ marks }) => marks !== undefined);
  const judgements = marked.flatMap(({ judgement }) => judgement ?? []);
  const earned = judgements.filter(({ verdict }) => verdict === 'accepted').length;
  const mean = meanOf(judgements.map(shareOf).map(({ passed, ran }) => passed / Math.max(1, ran)));
  return html`<tr>
    <th scope="row" class="tight">${name}</th>
    <td class="tight">${earned} of ${marked.length}</td>
    <td>${bar(earned / Math.max(1, marked.length))}</td>
    <td>${mean === undefined ? '–' : `${Math.round(100 * mean)}%`}</td>
  </tr>`;
}
