import assert from 'node:assert/strict';

/** Every step of a trace, as it would arrive in the picture. */
export function stepsOf(trace) {
  const { moves } = trace.page(0n, Number(trace.steps) + 1);
  assert.equal(moves.length, Number(trace.steps));
  return JSON.parse(JSON.stringify(moves));
}

export const rightLabels = ({ choices }) =>
  choices.filter(({ isRight }) => isRight).map(({ label }) => label);

/** What holds for any method: each step is on a line, and each question can be got right or wrong. */
export function checkSteps(trace, steps) {
  const lines = trace.overview.pseudocode.map(({ id }) => id);
  for (const { line, sentence, prediction } of steps) {
    assert.ok(lines.includes(line), line);
    assert.doesNotMatch(sentence + JSON.stringify(prediction ?? ''), /undefined|NaN|Infinity/);
    if (!prediction) continue;
    const labels = prediction.choices.map(({ label }) => label);
    assert.equal(new Set(labels).size, labels.length);
    const rights = rightLabels(prediction).length;
    assert.ok(rights > 0 && rights < labels.length, prediction.question);
  }
}
