import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { counted } from '../../../base/text/words';
import { type Assessment, GameConsole, useGame } from '../../../viewer/game';
import { onKeys, useKeys } from '../../../viewer/keys';
import { useLeaps } from '../../../viewer/player/player';
import { defineScene, type SceneProps } from '../../../viewer/scene';
import { isTouchScreen } from '../../../viewer/viewport';
import { Button, Stage } from '../../../viewer/widgets';
import { tanoiInfo } from '../info';
import {
  afterMove,
  faultOf,
  hasPegs,
  type Move,
  startOf,
  type TanoiState,
  UNKNOWN_PEG,
} from '../position';
import type { TanoiTypes } from '../problem';
import type { Purpose, TanoiOutlook } from '../trace';
import { Edit } from './edit';
import { Figure } from './figure';
import { tanoiLesson } from './learn';
import { TanoiPicture } from './picture';
import './figure.css';
import './tanoi.css';

export function Watch(props: SceneProps<TanoiTypes>): JSX.Element {
  const { trace, position, move, motion } = props.frame;
  const { stack, isShortest } = trace.overview;
  return (
    <Stage tools={isShortest && <Leaps {...props} />}>
      <TanoiPicture
        position={position}
        total={stack.length}
        marked={move && hasPegs(move) ? move : undefined}
        motion={motion?.move.fault ? undefined : motion}
      />
    </Stage>
  );
}

/** The ways to cross more moves than anyone could step through. */
function Leaps({ frame: { trace, step }, seek }: SceneProps<TanoiTypes>): JSX.Element {
  const leap = useLeaps(step, seek);
  const byTower = (way: 'start' | 'end') => () =>
    leap(async (from) => {
      const inside = way === 'end' || from === 0n ? from : from - 1n;
      const tower = await trace.ask('tower', String(inside));
      if (!tower) return [from];
      const isWhole = String(from) === tower[way === 'end' ? 'start' : 'end'];
      return [BigInt(tower[way]), isWhole ? { ...tower, disk: 0 } : undefined];
    });
  useKeys({ '[': byTower('start'), ']': byTower('end') });

  return (
    <>
      <span class="buttons">
        <Button
          look="icon"
          icon="chevron-left"
          label="Previous tower"
          disabled={step === 0n}
          onClick={byTower('start')}
        />
        <span aria-hidden="true">Tower</span>
        <Button
          look="icon"
          icon="chevron-right"
          label="Next tower"
          disabled={step === trace.steps}
          onClick={byTower('end')}
        />
      </span>
      <FinalPlace
        total={trace.overview.stack.length}
        onGo={(disk) => leap(async () => [BigInt(await trace.ask('finalPlace', disk))])}
      />
    </>
  );
}

function FinalPlace({ total, onGo }: { total: number; onGo: (disk: number) => void }): JSX.Element {
  const [typed, setTyped] = useState<string | undefined>(undefined);
  const disk = Number(typed ?? total);
  const isDisk = Number.isInteger(disk) && disk >= 1 && disk <= total;

  const toFinalPlace = (): void => void (isDisk && onGo(disk));
  return (
    <span class="buttons push">
      <label class="go-to">
        Final place of disk
        <input
          type="text"
          inputMode="numeric"
          size={String(total).length + 1}
          aria-invalid={!isDisk}
          value={typed ?? total}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          onKeyDown={onKeys({ Enter: toFinalPlace })}
        />
      </label>
      <Button
        look="icon"
        icon="arrow-right"
        label="Go to its final place"
        disabled={!isDisk}
        onClick={toFinalPlace}
      />
    </span>
  );
}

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
        howTo={
          isTouchScreen()
            ? 'Tap the peg to take from, then the peg to put on.'
            : 'Click the peg to take from, then the peg to put on, or press 1, 2 or 3.'
        }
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

export const scene = defineScene<TanoiTypes>(tanoiInfo, {
  advance: (position, move) => (move.fault ? position : afterMove(position, move)),
  opening: ({ stack }) => `${counted(stack.length, 'disk')} on peg 1, to be sorted onto peg 3`,
  sentence: ({ disk, from, to, purpose, fault }) =>
    fault
      ? `The move ${from === UNKNOWN_PEG ? '' : `${from + 1},${to + 1} `}is illegal. ${fault}`
      : `Disk ${disk} goes from peg ${from + 1} to peg ${to + 1}${purpose ? `, ${inWords(purpose)}` : ''}`,
  brief({ disk, from, to, purpose, fault }) {
    if (fault) return `Illegal. ${fault}`;
    const clearing = purpose ? `, for disk ${purpose.clearsFor}` : '';
    const why = purpose?.role === 'settle' ? ', its final place' : clearing;
    return `Disk ${disk}: peg ${from + 1} → ${to + 1}${why}`;
  },
  timeline: ({ timeline }) => timeline,
  Watch,
  Figure,
  Edit,
  Try,
  lesson: tanoiLesson,
});

function inWords({ role, clearsFor }: Purpose): string {
  if (role === 'settle') return 'its final place';
  if (role === 'cross') return 'crossing while the smaller disks wait on peg 1';
  return `${role === 'lift' ? 'off the start stack, ' : ''}clearing the way for disk ${clearsFor}`;
}
