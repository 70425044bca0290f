import type { Experiment, Reply } from '../../../core/judging/experiment';
import { allProbes, diagnosisOf, MIN_TELLING } from '../../../core/judging/misreading';
import { Random } from '../../../core/judging/random';
import { grouped } from '../../../core/text/words';
import type { Board } from '../board';
import { everyBoard } from '../judging/boards';
import { fewestPegs } from '../solve';
import { Game, TRUE_LEAPS } from './game';
import { deadEndContrast, FEWEST_RULE } from './misreadings';
import { probeBoards } from './probes';

const MIN_FORCED = 50;
const MORE_PROBES = 1000;

const BELIEF = {
  id: 'search-incomplete',
  title: 'Does not try every jump',
  asIf: 'it played legal jumps to a dead end, without trying every other jump on the way',
  rule: `${FEWEST_RULE} Which jump comes first can change what is left.`,
};

/** Every answer must be what some legal game leaves, which is the right one where all games agree. */
export const findIncompleteSearch: Experiment<Board> = async (lab, { found, answer }) => {
  const game = new Game({ leaps: TRUE_LEAPS });
  const isDeadEnd = (reply: Reply<Board>): boolean =>
    game.deadEnds(reply.probe).includes(reply.answer);
  const hasChoice = (board: Board): boolean => game.deadEnds(board).length > 1;
  const countWrong = (all: Reply<Board>[]): number =>
    all.filter((reply) => reply.answer !== fewestPegs(reply.probe)).length;
  if (answer === undefined || !isDeadEnd({ probe: found, answer })) return undefined;

  let probes = probeBoards();
  let replies = await lab.ask(probes);
  if (replies.every(isDeadEnd) && countWrong(replies) < MIN_TELLING) {
    // A search that gives up only now and then needs more chances to show it.
    const more = everyBoard(new Random(1)).filter(hasChoice).slice(0, MORE_PROBES);
    probes = [...new Set([...probes, ...more])];
    replies = await lab.ask(probes);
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
