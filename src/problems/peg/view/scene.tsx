import type { JSX } from 'preact';
import { counted } from '../../../base/text/words';
import { type Assessment, GameConsole, useGame } from '../../../viewer/game';
import { usePersisted } from '../../../viewer/host';
import { useLoaded } from '../../../viewer/loading';
import type { RemoteTrace } from '../../../viewer/player/remote-trace';
import { defineScene, type SceneProps } from '../../../viewer/scene';
import { isTouchScreen, useCanvasViewport } from '../../../viewer/viewport';
import { Check, Console, Stage } from '../../../viewer/widgets';
import {
  afterJumps,
  type Board,
  faultOf,
  type Jump,
  jumpInBrief,
  jumpSentence,
  PEG,
  pegsOn,
} from '../board';
import { pegInfo } from '../info';
import type { PegTypes } from '../problem';
import type { PegData, PegOutlook } from '../trace';
import { Geometry, leastPitchFor } from './board';
import { Figure } from './figure';
import { pegLesson } from './learn';
import { PegPicture } from './picture';
import './figure.css';
import './peg.css';

type Props = SceneProps<PegTypes>;

function outlookOf(
  trace: RemoteTrace<PegData>,
  board: Board,
  [firstHole, endHole] = [0, 0],
): Promise<PegOutlook> {
  return trace.ask('outlook', { board, firstHole, endHole });
}

export function Watch({ frame: { trace, position, step, move, motion } }: Props): JSX.Element {
  const { board: start, jumps } = trace.overview;
  const view = useCanvasViewport();
  const [showsChoices, setShowsChoices] = usePersisted('peg.choices', false);
  const leastPitch = leastPitchFor(showsChoices ? 'choices' : 'watching');
  const holes = new Geometry(position.length, view, 0, leastPitch).visible;
  const { value } = useLoaded(
    () =>
      showsChoices
        ? outlookOf(trace, position, holes).then((outlook) => ({ position, ...outlook }))
        : undefined,
    [showsChoices, trace, position, ...holes],
  );
  const outlook = showsChoices && value?.position === position ? value : undefined;

  const tools = (
    <>
      <Check label="Show every jump" checked={showsChoices} onChange={setShowsChoices} />
      <span class="remark push">
        {outlook && recurrence(outlook, holes[1] - holes[0] === position.length)}
      </span>
    </>
  );
  const history = { start, jumps, made: Number(step) };
  return (
    <Stage tools={tools}>
      <PegPicture
        steps={trace.steps}
        view={view}
        leastPitch={leastPitch}
        board={position}
        marked={move}
        motion={motion}
        choices={outlook}
        history={history}
      />
    </Stage>
  );
}

/** The rule that a student's program has to follow, with this board's numbers in it. */
function recurrence({ best, choices, next }: PegOutlook, isWholeBoard: boolean): string {
  if (!next) return `No jump is left, so best = pegs = ${best}`;
  const terms = [
    ...choices.slice(0, 8).map((choice) => choice.best),
    ...(isWholeBoard && choices.length <= 8 ? [] : ['…']),
  ];
  return `Fewest pegs after each: best = min(${terms.join(', ')}) = ${best}`;
}

export function Edit({ frame: { trace }, edit }: Props): JSX.Element {
  const { board, jumps } = trace.overview;
  const toggle = (hole: number): void => void edit({ toggle: hole }, true);
  return (
    <>
      <Stage>
        <PegPicture
          steps={trace.steps}
          view={useCanvasViewport()}
          leastPitch={leastPitchFor('picking')}
          board={board}
          history={{ start: board, jumps, made: jumps.length }}
          onHole={toggle}
        />
      </Stage>
      <Console
        sentence={`${isTouchScreen() ? 'Tap' : 'Click'} a hole to put a peg in or take it out`}
      />
    </>
  );
}

export function Try(props: Props): JSX.Element {
  const { trace, position, step } = props.frame;
  const { board: start, answer } = trace.overview;
  const game = useGame<Board, Jump>(
    {
      start,
      entry: { position, moves: step, isEnd: step === trace.steps },
      faultOf,
      after: (board, jump) => afterJumps(board, [jump]),
      name: (_, jump) => `jump from hole ${jumpInBrief(jump)}`,
      assess: async (board) => assess(board, await outlookOf(trace, board), answer),
    },
    props,
  );
  const { position: board, held } = game;

  function press(hole: number): void {
    const isAimed = held !== undefined && (board[hole] !== PEG || Math.abs(hole - held) === 2);
    if (isAimed) game.play([held, hole]);
    else if (board[hole] !== PEG) game.object(`Hole ${hole + 1} is empty. Pick up a peg first.`);
    else game.hold(hole === held ? undefined : hole);
  }

  const jumps = game.turns.flatMap(({ move }) => (move ? [move] : []));
  return (
    <>
      <Stage>
        <PegPicture
          steps={trace.steps}
          view={useCanvasViewport()}
          leastPitch={leastPitchFor('picking')}
          board={board}
          held={held}
          marked={game.hint ?? (held === undefined ? jumps.at(-1) : undefined)}
          motion={game.motion}
          history={{ start: game.turns[0].position, jumps, made: jumps.length }}
          onHole={press}
        />
      </Stage>
      <GameConsole
        game={game}
        howTo={
          isTouchScreen()
            ? 'Tap a peg, then the hole to jump into.'
            : 'Click a peg, then the hole to jump into, or use the arrows and Enter.'
        }
      />
    </>
  );
}

function assess(board: Board, { best, next }: PegOutlook, answer: number): Assessment<Jump> {
  const isOnCourse = best === answer;
  const left = `No jump is left, with ${counted(pegsOn(board), 'peg')} on the board`;
  const verdicts = next
    ? [
        `The best result, ${counted(answer, 'peg')}, is still within reach.`,
        `The best result, ${counted(answer, 'peg')}, is out of reach: from here it is ${best} at best.`,
      ]
    : [`${left}. Nothing does better!`, `${left}. The best is ${answer}.`];
  return { verdict: verdicts[isOnCourse ? 0 : 1], isOnCourse, next };
}

export const scene = defineScene<PegTypes>(pegInfo, {
  advance: (board, jump) => afterJumps(board, [jump]),
  opening: ({ board, jumps }) =>
    `${counted(pegsOn(board), 'peg')} in ${counted(board.length, 'hole')}${jumps.length > 0 ? '' : ', and no jump is possible'}`,
  sentence: jumpSentence,
  brief: jumpInBrief,
  Watch,
  Figure,
  Edit,
  Try,
  lesson: pegLesson,
});
