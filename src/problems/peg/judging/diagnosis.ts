import { Random } from '../../../base/random';
import { counted, grouped } from '../../../base/text/words';
import type { Experiment, Hypotheses, InputFamily, Reply } from '../../../judge/problem';
import { allProbes, diagnosisOf, MIN_TELLING } from '../../common/judging/misreading';
import { ASSIGNMENT_HOLES, type Board, EMPTY, PEG, pegsOn } from '../board';
import { fewestPegs } from '../solve';
import { everyBoard, probeBoards } from './boards';
import {
  deadEndContrast,
  FEWEST_RULE,
  findMisreading,
  findTwoMisreadings,
  playedBy,
} from './misreadings';
import { Game, isAmong, type Leap, TRUE_LEAPS, wrongJumps } from './wrong-rules';

/** Each has one peg more than the last, and a longer game. */
const crowding: InputFamily<Board> = {
  noun: 'peg',
  phrase: (pegs) => counted(pegs, 'peg'),
  least: 2,
  most: ASSIGNMENT_HOLES - 1,
  at: (pegs) => `oo-${PEG.repeat(pegs - 2)}`.padEnd(ASSIGNMENT_HOLES, EMPTY),
  sizeOf: pegsOn,
};

const MIN_FORCED = 50;
const MORE_PROBES = 1000;

const BELIEF = {
  id: 'search-incomplete',
  title: 'Does not try every jump',
  asIf: 'it played legal jumps to a dead end, without trying every other jump on the way',
  rule: `${FEWEST_RULE} Which jump comes first can change what is left.`,
};

/** Every answer must be what some legal game leaves, which is the right one where all games agree. */
const findIncompleteSearch: Experiment<Board> = async (prober, { failing: found, answer }) => {
  const game = new Game({ leaps: TRUE_LEAPS });
  const isDeadEnd = (reply: Reply<Board>): boolean =>
    game.deadEnds(reply.probe).includes(reply.answer);
  const hasChoice = (board: Board): boolean => game.deadEnds(board).length > 1;
  const countWrong = (all: Reply<Board>[]): number =>
    all.filter((reply) => reply.answer !== fewestPegs(reply.probe)).length;
  if (answer === undefined || !isDeadEnd({ probe: found, answer })) return undefined;

  let probes = probeBoards();
  let replies = await prober.ask(probes);
  if (replies.every(isDeadEnd) && countWrong(replies) < MIN_TELLING) {
    // A search that gives up only now and then needs more chances to show it.
    const more = everyBoard(new Random(1)).filter(hasChoice).slice(0, MORE_PROBES);
    probes = [...new Set([...probes, ...more])];
    replies = await prober.ask(probes);
  }
  const wrong = countWrong(replies);
  const forced = replies.filter(({ probe }) => !hasChoice(probe)).length;
  if (!replies.every(isDeadEnd) || wrong < MIN_TELLING || forced < MIN_FORCED) return undefined;

  const evidence =
    `On ${allProbes({ asked: probes.length, answered: replies.length })} its answer is what some ` +
    `legal game leaves. It is right on the ${grouped(forced)} where every game ends alike, and ` +
    `too high on ${grouped(wrong)} where the choice of jump matters.`;
  return diagnosisOf(BELIEF, evidence, deadEndContrast(game, found, answer));
};

/** A misreading in a program that does not try every jump shows only where the choice is moot. */
export const findGreedyMisreading: Experiment<Board> = async (
  prober,
  { failing: found, answer },
) => {
  if (answer === undefined) return undefined;
  const probes = probeBoards();
  const replies = await prober.ask(probes);
  const fits = wrongJumps()
    .map((wrong) => ({ wrong, game: new Game(wrong.rules) }))
    .filter(({ game }) =>
      [{ probe: found, answer }, ...replies].every((reply) =>
        game.deadEnds(reply.probe).includes(reply.answer),
      ),
    );
  // It may never need some of a reading's jumps, so only what all the readings share is claimed.
  const fit = fits.find(({ game }) =>
    fits.every((other) =>
      departuresOf(game).every((leap) => isAmong(departuresOf(other.game), leap)),
    ),
  );
  if (!fit) return undefined;

  const { wrong, game } = fit;
  const truth = new Game({ leaps: TRUE_LEAPS });
  const forced = replies.filter(({ probe }) => game.deadEnds(probe).length === 1);
  const telling = forced.filter((reply) => !truth.deadEnds(reply.probe).includes(reply.answer));
  if (telling.length < MIN_TELLING || forced.length < MIN_FORCED) return undefined;
  const evidence =
    `On ${allProbes({ asked: probes.length, answered: replies.length })} its answer is what some ` +
    `game leaves under this reading. On ${grouped(forced.length)} of them every such game ends ` +
    `alike, and on ${grouped(telling.length)} of those no legal game ends as it says.`;
  const reading = playedBy(wrong, truth);
  const explainsIt = reading.answer(found) === answer;
  return diagnosisOf(wrong, evidence, explainsIt ? reading.contrast(found) : undefined);
};

/** The jumps that a game adds to the true ones, or lacks. */
function departuresOf({ rules: { leaps } }: Game): Leap[] {
  return [...leaps, ...TRUE_LEAPS].filter(
    (leap) => isAmong(leaps, leap) !== isAmong(TRUE_LEAPS, leap),
  );
}

export const pegHypotheses: Hypotheses<Board> = {
  trivial: '-----o------',
  isSmall: (board) => board.length === ASSIGNMENT_HOLES,
  probes: probeBoards,
  experiments: [findMisreading, findIncompleteSearch, findTwoMisreadings, findGreedyMisreading],
  sizeFamilies: [],
  timeFamilies: [crowding],
  bounds: 'A board has twelve holes, and an input may have any number of boards.',
};
