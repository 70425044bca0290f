import type { SolvedInput } from './solved-input';
import { counted, grouped, quoted, shortened } from '../text/words';
import { type Check, type Checker, LayoutCheck } from './check';
import { times } from './lists';

const TIDY = /^(0|[1-9]\d*)$/;
const NUMBER = /-?\d+(\.\d+)?/g;
/** A number that labels an answer. */
const LABEL = new RegExp(
  [
    /(?<=[a-z]\s{0,3})(#\d+|\d+\s{0,3}:)/, // "Scenario #3" and "Answer 3:", perhaps alone on a line
    /\b(case|test|board|game)\s{0,3}\d+\b(?=.*\d)/, // "Case 3 leaves 2"
    /^\s*#?\d+[:.)]\s+(?=\S)/, // "3) 2"
  ]
    .map(({ source }) => source)
    .join('|'),
  'gi',
);

interface Printed {
  readonly caseIndex: number;
  readonly text: string;
}

/** Checks an output of one whole number for each case. */
export class AnswerChecker implements Checker {
  private readonly layout = new LayoutCheck('each line should be one answer and nothing else');
  private answers = 0;
  private firstWrong: Printed | undefined;
  /** A line such as "None", which stands for an answer if too few numbers follow. */
  private firstWords: Printed | undefined;

  constructor(private readonly input: SolvedInput) {}

  get isSettled(): boolean {
    return this.answers > this.input.cases.length;
  }

  read(line: string, lineNumber: number): void {
    const isTidy = TIDY.test(line);
    const values = isTidy ? [line] : (line.replace(LABEL, ' ').match(NUMBER) ?? []);
    this.layout.note(line, lineNumber, isTidy);
    if (line !== '' && values.length === 0) {
      this.firstWords ??= { caseIndex: this.answers, text: line };
    }
    for (const text of values) {
      const caseIndex = this.answers++;
      if (Number(text) !== this.input.cases.answer(caseIndex)) {
        this.firstWrong ??= { caseIndex, text };
      }
    }
  }

  finish(): Check {
    const { answers, firstWrong, firstWords } = this;
    const total = this.input.cases.length;
    if (this.isRunTogether()) return wrongLayout('They need a line end after each.');
    if (answers < total && firstWords && firstWords.caseIndex <= (firstWrong?.caseIndex ?? total)) {
      return this.wrongValue(firstWords);
    }
    if (firstWrong && firstWrong.caseIndex < total) return this.wrongValue(firstWrong);
    if (firstWrong) {
      const message = `The output goes on after the answer to the last case, with ${quoted(firstWrong.text)}.`;
      return { verdict: 'wrong answer', fault: 'extra', message, caseIndex: total - 1 };
    }
    if (answers < total) {
      const got = answers === 0 ? 'is empty' : `ends after ${counted(answers, 'answer')}`;
      const message = `${this.expectation(answers)}, but the output ${got}.`;
      return { verdict: 'wrong answer', fault: 'missing', message, caseIndex: answers };
    }
    if (this.layout.slip) return wrongLayout(this.layout.slip);
    return { verdict: 'accepted', message: `${counted(total, 'right answer')}.`, caseIndex: 0 };
  }

  private isRunTogether(): boolean {
    const { cases } = this.input;
    if (this.answers !== 1 || cases.length < 2) return false;
    return this.firstWrong?.text === times(cases.length, (index) => cases.answer(index)).join('');
  }

  private wrongValue({ caseIndex, text }: Printed): Check {
    const actual = shortened(text);
    const got = /^-?\d+$/.test(actual) ? actual : quoted(actual);
    const message = `${this.expectation(caseIndex)}, got ${got}.`;
    return { verdict: 'wrong answer', fault: 'value', message, caseIndex };
  }

  private expectation(caseIndex: number): string {
    return `Case ${grouped(caseIndex + 1)}: expected ${this.input.cases.answer(caseIndex)}`;
  }
}

function wrongLayout(slip: string): Check {
  return { verdict: 'wrong layout', message: `The answers are right. ${slip}`, caseIndex: 0 };
}
