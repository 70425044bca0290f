import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { counted } from '../../../core/text/words';
import {
  afterMove,
  faultOf,
  type Move,
  type TanoiState,
  startOf,
} from '../../../problems/tanoi/position';
import type { Outlook } from '../../../problems/tanoi/trace';
import type { TanoiTypes } from '../../../problems/tanoi/types';
import { type Assessment, useGame } from '../../game/game';
import { GameConsole } from '../../game/game-console';
import { useKeys } from '../../hooks/keys';
import { Stage } from '../../parts/frames';
import type { SceneProps } from '../scene';
import { TanoiPicture } from './picture';

export function Try({ frame, speed }: SceneProps<TanoiTypes>): JSX.Element {
  const { trace } = frame;
  const { stack } = trace.overview;
  const [picked, setPicked] = useState<{ position: TanoiState; peg: number } | undefined>(
    undefined,
  );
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
    speed,
  );
  const { position } = game;
  const held = picked?.position === position ? picked.peg : undefined;

  function press(peg: number): void {
    const isEmpty = position.pegs[peg].length === 0;
    setPicked(held === undefined && !isEmpty ? { position, peg } : undefined);
    if (held === undefined && isEmpty)
      game.object(`Peg ${peg + 1} is empty. Pick up a disk first.`);
    else if (held !== undefined && held !== peg) game.play({ from: held, to: peg });
  }
  useKeys({
    1: () => press(0),
    2: () => press(1),
    3: () => press(2),
    Escape: () => setPicked(undefined),
  });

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

function assess(outlook: Outlook, movesMade: bigint, fewest: bigint): Assessment<Move> {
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
