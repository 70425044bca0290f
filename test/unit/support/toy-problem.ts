// A made-up problem. Each case is a sum such as `3 -5`; its answer is the total, or "nothing" for 0.
import { defineProblem } from '../../../src/problems/common/definition';
import { ready } from '../../../src/base/work';

export const toyInfo = {
  id: 'sums',
  title: 'Sums',
  sample: '3\n3 -5\n4 -4\n70000 1\n',
  holdsManyCases: true,
  programs: [{ name: 'sums' }],
};

const totalOf = (terms) => terms.reduce((total, term) => total + term) || 'nothing';

function reader({ scanner, diagnostics }) {
  let terms;
  return {
    readCase() {
      scanner.next();
      const line = scanner.restOfLine();
      terms = scanner.text.slice(line.start, line.end).split(/\s+/).map(Number);
      if (terms.every(Number.isInteger)) return 'read';
      diagnostics.error('not-a-number', line, 'A sum has only whole numbers.');
      return 'damaged';
    },
    current: () => terms,
  };
}

const traceOf = (terms) => ({
  steps: BigInt(terms.length),
  overview: terms,
  page: (step, count) => ({
    position: terms.slice(0, Number(step)),
    moves: terms.slice(Number(step), Number(step) + count),
  }),
});

export const toy = defineProblem(toyInfo, {
  format: {
    noun: 'sum',
    lineEnds: ['\n'],
    isItem: (word) => /^-\d+$/.test(word),
    reader,
    tidy: (text) => [text.split(/\s+/).join(' ')],
  },
  solve: (terms) => ({
    answer: () => ready(totalOf(terms)),
    explain: () => ready({ answer: totalOf(terms) }),
    traces: { solution: () => ready(traceOf(terms)) },
  }),
  describe: (terms, answer) => ({ answer: `makes ${answer}`, preview: terms.join(' + ') }),
});
