import type { JSX } from 'preact';

import { counted } from '../../../base/text/words';
import { afterMove, faultOf, type Move, type TanoiState, startOf } from '../position';
import type { TanoiOutlook } from '../trace';
import type { TanoiTypes } from '../problem';
import { type Assessment, useGame } from '../../../viewer/game/game';
import { GameConsole } from '../../../viewer/game/game-console';
import { useKeys } from '../../../viewer/hooks/keys';
import { Stage } from '../../../viewer/parts/frames';
import type { SceneProps } from '../../../viewer/scene';
import { TanoiPicture } from './picture';

export function Try(props: SceneProps<TanoiTypes>): JSX.Element {
  const { frame } = props;
  const { trace } = frame;
  const { stack } = trace.overview;
  const game = useGame<TanoiState, Move>(
    {
      start: { pegs: startOf(stack), unmoved: stack.length },
      entry: { position: frame.position, moves: frame.step, isEnd: frame.step === trace.steps },
      faultOf: ({ pegs }, move) => faultOf(pegs, move),
      after: afterMove,
      name: ({ pegs }, { from, to }) =>
        `disk ${pegs[from].at(-1)} from peg ${from + 1} to peg ${to + 1}`,
      async assess({ pegs }, movesMade) {
        const outlook = await trace.ask(
          'outlook',
          pegs.map((disks) => [...disks]),
        );
        return assess(outlook, movesMade, trace.steps);
      },
    },
    props,
  );
  const { position, held } = game;

  function press(peg: number): void {
    if (held === peg) game.hold(undefined);
    else if (held !== undefined) game.play({ from: held, to: peg });
    else if (position.pegs[peg].length > 0) game.hold(peg);
    else game.object(`Peg ${peg + 1} is empty. Pick up a disk first.`);
  }
  useKeys({ 1: () => press(0), 2: () => press(1), 3: () => press(2) });

  return (
    <>
      <Stage>
        <TanoiPicture
          position={position}
          total={stack.length}
          held={held}
          marked={game.hint}
          motion={game.motion}
          onPeg={press}
        />
      </Stage>
      <GameConsole
        game={game}
        howTo="Click the peg to take from, then the peg to put on, or press 1, 2 or 3."
      />
    </>
  );
}

function assess(outlook: TanoiOutlook, movesMade: bigint, fewest: bigint): Assessment<Move> {
  const remaining = BigInt(outlook.remaining);
  const wasted = movesMade + remaining - fewest;
  const state =
    remaining === 0n
      ? `Solved in ${counted(movesMade, 'move')}`
      : `${counted(remaining, 'move')} ${remaining === 1n ? 'remains' : 'remain'} at best`;
  const course = remaining === 0n ? '. Nothing does better!' : ': you are on the shortest way.';
  const verdict = state + (wasted === 0n ? course : `: ${counted(wasted, 'move')} wasted.`);
  return { verdict, isOnCourse: wasted === 0n, next: outlook.next ?? undefined };
}
