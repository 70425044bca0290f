import assert from 'node:assert/strict';
import fc from 'fast-check';
import { Pattern } from '../../../src/format/pattern';

describe('a regular expression in a format', () => {
  it('takes the longest start of a text that JavaScript matches whole', () => {
    const count = fc.constantFrom('', '', '*', '+', '?', '{2}', '{2,}', '{1,3}', '{0,20}');
    const { source } = fc.letrec((tie) => ({
      source: fc.oneof(
        { maxDepth: 3 },
        fc.tuple(fc.constantFrom('a', 'b', '[ab]', 'c'), count).map((parts) => parts.join('')),
        fc.array(tie('source'), { minLength: 2, maxLength: 3 }).map((parts) => parts.join('')),
        fc.tuple(tie('source'), tie('source'), count).map(([a, b, n]) => `(${a}|${b})${n}`),
        fc.tuple(tie('source'), count).map(([part, n]) => `(${part})${n}`),
      ),
    }));
    const texts = fc.string({ unit: fc.constantFrom(...'aabc'), maxLength: 6 });
    const property = fc.property(source, texts, (pattern, text) => {
      const whole = new RegExp(`^(?:${pattern})$`);
      const longest = [...text, ''].findLastIndex((_, end) => whole.test(text.slice(0, end)));
      assert.equal(new Pattern(pattern).matchAt(text, 0), longest);
    });
    fc.assert(property, { seed: 1, numRuns: 5000 });
  });

  // Each of these would take a backtracking matcher years.
  for (const source of [
    'a*a*a*a*a*a*a*a*b',
    '.*.*.*.*b',
    '(a?a?a?a?a?a?a?a?a?a?)(a?a?a?a?a?a?a?a?a?a?)(a?a?a?a?a?a?a?a?a?a?)(a?a?a?a?a?a?a?a?a?)b',
    '(a+)+b',
    '(a|a*c)*b',
    '(((a|aa)*)*)*b',
    '(a|(a*c){2})*b',
    '(a|a*c){1,1000000}b',
    '(a?){1000000}b',
  ])
    it(`refuses a long word that nearly fits ${source}`, () => {
      assert.equal(new Pattern(source).matchAt('a'.repeat(100_000), 0), -1);
    });
});
