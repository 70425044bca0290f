import assert from 'node:assert/strict';
import { diagnoseOutputs } from '../../../src/judge/diagnosis/outputs';

describe('a misspelt word', () => {
  const idFor = (actualOutput, expectedOutput) =>
    diagnoseOutputs([{ verdict: 'wrong answer', actualOutput, expectedOutput }])?.id;

  it('is one with a wrong letter, and never a long number with a wrong digit', () => {
    assert.equal(idFor('Totl 5', 'Total 5'), 'misspelt');
    assert.equal(idFor('12345678912345680', '12345678912345679'), undefined);
  });
});
