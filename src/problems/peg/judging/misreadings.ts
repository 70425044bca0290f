import { Random } from '../../../base/random';
import { counted, grouped, listed } from '../../../base/text/words';
import type { Experiment, Reply } from '../../../judge/problem';
import type { Contrast, Interpretation } from '../../../judge/results';
import {
  agreementOn,
  bothOf,
  diagnosisOf,
  MIN_TELLING,
  type Misreading,
  soleFit,
  type Tally,
} from '../../common/judging/misreading';
import { type Board, pegsOn } from '../board';
import { fewestPegs } from '../solve';
import { everyBoard, probeBoards } from './boards';
import {
  Game,
  isAmong,
  type Leap,
  TRUE_LEAPS,
  wrongJumps,
  wrongJumpsInPairs,
  wrongRules,
  type WrongRules,
} from './wrong-rules';

interface PegMisreading extends Misreading<Board> {
  contrast(board: Board): Contrast;
}

export const FEWEST_RULE = 'The answer is the fewest pegs that any sequence of jumps leaves.';

const OPPOSITE = {
  id: 'counts-the-opposite',
  title: 'Counts the opposite',
  asIf: 'the task asked how many pegs are removed',
  rule: 'The answer is the number of pegs that are left.',
};

export const findMisreading: Experiment<Board> = async (prober, { failing: found, answer }) => {
  if (answer === undefined) return undefined;
  const candidates = misreadings();
  const question = async (probes: Board[]): Promise<[PegMisreading | undefined, Tally]> => {
    const replies = await prober.ask(probes);
    const telling = replies.filter((reply) => reply.answer !== fewestPegs(reply.probe)).length;
    const tally = { asked: probes.length, answered: replies.length, telling };
    return [soleFit(candidates, [{ probe: found, answer }, ...replies]), tally];
  };

  const [fit, tally] = await question(probeBoards());
  if (!fit) return undefined;
  if (tally.telling >= MIN_TELLING)
    return diagnosisOf(fit, agreementOn(tally), fit.contrast(found));

  // A hole beyond an end changes the answer for one board alone. Then only all of them are evidence.
  const [sure, { asked, answered, telling }] = await question(everyBoard(new Random(1)));
  if (!sure || answered < asked) return undefined;
  const evidence =
    `On every one of the ${grouped(asked)} boards it gave the answer that this reading gives. ` +
    `That is the wrong answer for only ${counted(telling, 'board')}.`;
  return diagnosisOf(sure, evidence, sure.contrast(found));
};

/** Two misreadings that together give every answer, where no single one comes near. */
export const findTwoMisreadings: Experiment<Board> = async (prober, { failing: found, answer }) => {
  if (answer === undefined) return undefined;
  const probes = probeBoards();
  const replies = await prober.ask(probes);
  const against = (reading: (board: Board) => number): Reply<Board>[] =>
    replies.filter((reply) => reply.answer !== reading(reply.probe));
  const telling = against(fewestPegs).length;
  if (telling < MIN_TELLING) return undefined;

  const truth = new Game({ leaps: TRUE_LEAPS });
  const pairs: (Misreading<Board> & Partial<PegMisreading>)[] = [
    ...wrongJumpsInPairs().map((wrong) => playedBy(wrong, truth)),
    ...wrongJumps().map((wrong) => {
      const { answer: left } = playedBy(wrong, truth);
      return { ...bothOf(wrong, OPPOSITE), answer: (board: Board) => pegsOn(board) - left(board) };
    }),
  ];
  const fit = soleFit(pairs, [{ probe: found, answer }, ...replies]);
  if (!fit || misreadings().some((single) => against(single.answer).length < MIN_TELLING))
    return undefined;
  const evidence = agreementOn({ asked: probes.length, answered: replies.length, telling });
  return diagnosisOf(fit, evidence, fit.contrast?.(found));
};

export function misreadings(): PegMisreading[] {
  const truth = new Game({ leaps: TRUE_LEAPS });
  const mostPegs = (board: Board): number => Math.max(...truth.deadEnds(board));
  return [
    ...wrongRules().map((wrong) => playedBy(wrong, truth)),
    {
      ...OPPOSITE,
      answer: (board) => pegsOn(board) - fewestPegs(board),
      contrast(board) {
        const line = truth.lineTo(board, fewestPegs(board));
        const figure = truth.figureOf(board, line, []);
        return {
          believed: {
            caption: `Answer: ${counted(line.length, 'peg')} removed`,
            figure: { ...figure, counts: 'removed' },
          },
          truth: {
            caption: `Answer: ${pegsLeft(fewestPegs(board))}`,
            figure: { ...figure, counts: 'left' },
          },
        };
      },
    },
    {
      id: 'keeps-the-worst',
      title: 'Keeps the worst game',
      asIf: 'the task asked for the most pegs that can be left with no jump possible',
      rule: FEWEST_RULE,
      answer: mostPegs,
      contrast(board) {
        const { believed, truth: best } = deadEndContrast(truth, board, mostPegs(board));
        const endings = `Games leave ${listed(truth.deadEnds(board).map(String), 'or')} pegs`;
        return {
          believed: {
            ...believed,
            caption: `${endings}, and the answer is the most: ${mostPegs(board)}`,
          },
          truth: {
            ...best,
            caption: `${endings}, and the answer is the fewest: ${fewestPegs(board)}`,
          },
        };
      },
    },
  ];
}

/** A legal game that ends with too many pegs, beside a best one, with the fork marked. */
export function deadEndContrast(game: Game, board: Board, pegs: number): Contrast {
  const poor = game.lineTo(board, pegs);
  const best = game.lineTo(board, fewestPegs(board), poor);
  const fork = best.findIndex((leap, step) => leap !== poor[step]);
  return {
    believed: {
      caption: `${pegsLeft(pegs)}, as after ${named(poor[fork])} it does not go back to try another`,
      figure: game.figureOf(board, poor, [poor[fork]]),
    },
    truth: {
      caption: `${pegsLeft(fewestPegs(board))}, with ${named(best[fork])} instead`,
      figure: game.figureOf(board, best, [best[fork]]),
    },
  };
}

export function playedBy({ rules, ...belief }: WrongRules, truth: Game): PegMisreading {
  const game = new Game(rules);
  const answer = (board: Board): number => game.deadEnds(board)[0];
  return {
    ...belief,
    answer,
    contrast(board) {
      const best = truth.lineTo(board, fewestPegs(board));
      const played = game.lineTo(board, answer(board), best);
      const illegal = played.filter((leap) => !isAmong(TRUE_LEAPS, leap));
      const untried = best.filter((leap) => !isAmong(rules.leaps, leap));
      const byIllegal = illegal.length > 0 ? `, as ${offTheBoard(illegal[0])}` : '';
      const byUntried = untried.length > 0 ? `; it never tries ${named(untried[0])}` : '';
      return {
        believed: {
          caption: pegsLeft(answer(board)) + byIllegal,
          figure: game.figureOf(board, played, illegal),
        },
        truth: {
          caption: pegsLeft(fewestPegs(board)) + byUntried,
          figure: truth.figureOf(board, best, untried),
        },
      };
    },
  };
}

const MAX_HOLES_DRAWN = 24;

export function bestGameOn(board: Board): Interpretation | undefined {
  if (board.length > MAX_HOLES_DRAWN) return undefined;
  const game = new Game({ leaps: TRUE_LEAPS });
  const fewest = fewestPegs(board);
  return {
    caption: pegsLeft(fewest),
    figure: game.figureOf(board, game.lineTo(board, fewest), []),
  };
}

function pegsLeft(pegs: number): string {
  return `${counted(pegs, 'peg')} left`;
}

function offTheBoard({ from, to }: Leap): string {
  if (Math.abs(to - from) > 2)
    return `the peg in hole ${from + 1} jumps off one end and comes back in at hole ${to + 1}`;
  return `a peg jumps off the ${to < from ? 'left' : 'right'} end of the board`;
}

function named({ from, to }: Leap): string {
  return `the jump from ${from + 1} to ${to + 1}`;
}
