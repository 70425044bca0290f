import { times } from '../../../base/lists';
import { counted, grouped, shortened } from '../../../base/text/words';
import { ANSWER_FINDERS, type AnswerFinder, spelledOut, TIDY } from '../../../judge/output';
import type { Check } from '../../../judge/results';
import { type Checker, LayoutCheck } from './checker';
import type { SolvedInput } from './judging';

/** So many numbers beyond the answers are read, in case they are all debugging output. */
const MAX_STRAY_NUMBERS = 100_000;

interface Printed {
  readonly caseIndex: number;
  readonly text: string;
  /** Whether it had its line to itself. */
  readonly isAlone: boolean;
}

/** The output, as one way of finding answers sees it. */
interface Tally {
  readonly find: AnswerFinder;
  answers: number;
  firstWrong?: Printed;
}

/** Checks an output of one whole number for each case. */
export class AnswerChecker implements Checker {
  private readonly layout = new LayoutCheck('each line should be one answer and nothing else');
  private readonly tallies = ANSWER_FINDERS.map((find): Tally => ({ find, answers: 0 }));
  /** A line such as "None", which stands for an answer if too few numbers follow. */
  private firstWords: Printed | undefined;

  constructor(private readonly input: SolvedInput) {}

  get isSettled(): boolean {
    const [all, alone] = this.tallies;
    const { length } = this.input.cases;
    return alone.answers > length || all.answers > length + MAX_STRAY_NUMBERS;
  }

  read(line: string, lineNumber: number): void {
    const isTidy = TIDY.test(line);
    this.layout.note(line, lineNumber, isTidy);
    const [all] = this.tallies;
    const before = all.answers;
    for (const tally of this.tallies) {
      for (const text of isTidy ? [line] : tally.find(line)) {
        const caseIndex = tally.answers++;
        if (Number(text) === this.input.cases.answer(caseIndex)) continue;
        tally.firstWrong ??= { caseIndex, text, isAlone: text === line };
      }
    }
    if (line !== '' && all.answers === before) {
      this.firstWords ??= { caseIndex: before, text: line, isAlone: true };
    }
  }

  finish(): Check {
    const { firstWords } = this;
    const total = this.input.cases.length;
    const whole = this.tallies.filter((tally) => tally.answers === total);
    const tally = whole.find((each) => !each.firstWrong) ?? whole.at(0) ?? this.tallies[0];
    const { answers, firstWrong } = tally;

    if (this.isRunTogether(tally)) return wrongLayout('They need a line end after each.');
    if (answers < total && firstWords && firstWords.caseIndex <= (firstWrong?.caseIndex ?? total)) {
      return this.wrongValue(firstWords);
    }
    if (firstWrong && !firstWrong.isAlone && answers > total) {
      const message = `The output has more numbers than answers. ${this.layout.mistake}`;
      const caseIndex = Math.min(firstWrong.caseIndex, total - 1);
      return { verdict: 'wrong answer', fault: 'extra', message, caseIndex };
    }
    if (firstWrong && firstWrong.caseIndex < total) {
      const wrong = this.wrongValue(firstWrong);
      // The wrong number may be no answer at all, but a count printed for debugging.
      const surplus = ' The output has more numbers than the input has cases.';
      return answers > total ? { ...wrong, message: wrong.message + surplus } : wrong;
    }
    if (firstWrong) {
      const message = `The output goes on after the answer to the last case, with ${spelledOut(firstWrong.text)}.`;
      return { verdict: 'wrong answer', fault: 'extra', message, caseIndex: total - 1 };
    }
    if (answers < total) {
      const got = answers === 0 ? 'is empty' : `ends after ${counted(answers, 'answer')}`;
      const message = `${this.expectation(answers)}, but the output ${got}.`;
      return { verdict: 'wrong answer', fault: 'missing', message, caseIndex: answers };
    }
    if (this.layout.mistake) return wrongLayout(this.layout.mistake);
    return { verdict: 'accepted', message: `${counted(total, 'right answer')}.`, caseIndex: 0 };
  }

  private isRunTogether({ answers, firstWrong }: Tally): boolean {
    const { cases } = this.input;
    if (answers !== 1 || cases.length < 2) return false;
    return firstWrong?.text === times(cases.length, (index) => cases.answer(index)).join('');
  }

  private wrongValue({ caseIndex, text, isAlone }: Printed): Check {
    const got = /^-?\d+$/.test(text) ? shortened(text) : spelledOut(text);
    const mistake = isAlone ? '' : ` ${this.layout.mistake}`;
    const message = `${this.expectation(caseIndex)}, got ${got}.${mistake}`;
    return { verdict: 'wrong answer', fault: 'value', message, caseIndex };
  }

  private expectation(caseIndex: number): string {
    return `Case ${grouped(caseIndex + 1)}: expected ${this.input.cases.answer(caseIndex)}`;
  }
}

function wrongLayout(mistake: string): Check {
  return { verdict: 'wrong layout', message: `The answers are right. ${mistake}`, caseIndex: 0 };
}
