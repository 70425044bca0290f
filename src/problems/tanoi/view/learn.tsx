import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { counted } from '../../../base/text/words';
import { useKeys } from '../../../viewer/keys';
import { useLeaps } from '../../../viewer/player/player';
import type { Lesson, LessonProps } from '../../../viewer/scene';
import { Button } from '../../../viewer/widgets';
import { LISTED_GOALS, type GatherStep, type Goal, type TanoiMethodData } from '../learn';
import { afterMove } from '../position';
import { TanoiPicture } from './picture';

type Props = LessonProps<TanoiMethodData>;

export const tanoiLesson: Lesson<TanoiMethodData> = {
  advance: (position, { move, goal, depth }: GatherStep) => ({
    ...(move ? afterMove(position, move) : position),
    goals: goal ? [...position.goals.slice(0, depth), goal] : [],
  }),
  timeline: ({ timeline }) => timeline,
  Picture,
  Data,
  Tools,
};

function Picture({ frame: { trace, position, move, motion } }: Props): JSX.Element {
  const carry = useMemo(() => motion?.move.move && { ...motion, move: motion.move.move }, [motion]);
  const goal = position.goals.at(-1) ?? undefined;
  return (
    <TanoiPicture
      position={position}
      total={trace.overview.disks}
      marked={move?.move}
      motion={carry}
      goal={goal}
      caption="Blue: d · orange: blockers · grey: not in this call · dashed: never moved"
    />
  );
}

function Tools({ frame: { trace, step }, seek }: Props): JSX.Element {
  const leap = useLeaps(step, seek);
  const stepping = (way: 'over' | 'out') => () =>
    leap(async (from) => [BigInt(await trace.ask(way, String(from)))]);
  useKeys({ ']': stepping('over'), '[': stepping('out') });
  const isOver = step === trace.steps;
  return (
    <span class="push buttons">
      <Button
        icon="debug-step-over"
        label="Step over"
        disabled={isOver}
        onClick={stepping('over')}
      />
      <Button
        icon="debug-step-out"
        label="Step out"
        disabled={isOver || step === 0n}
        onClick={stepping('out')}
      />
    </span>
  );
}

function Data({ frame: { position } }: Props): JSX.Element {
  const goals = position.goals.toReversed();
  const hidden = goals.length - LISTED_GOALS.inner - LISTED_GOALS.outer;
  const items = (some: (Goal | null)[]): JSX.Element[] =>
    some
      .filter((goal) => goal !== null)
      .map((goal) => (
        <li key={goal.text} class={goal === goals[0] ? 'running' : undefined}>
          {goal.text} <span class="remark">({progressOf(goal)})</span>
        </li>
      ));
  return (
    <>
      <h2>
        {goals.length === 0 ? 'Call stack: empty' : `Call stack: ${counted(goals.length, 'goal')}`}
      </h2>
      <ol class="goals" tabIndex={0} aria-label="Goals, the running one first">
        {items(hidden > 1 ? goals.slice(0, LISTED_GOALS.inner) : goals)}
        {hidden > 1 && <li class="remark">{`${counted(hidden, 'more goal')}…`}</li>}
        {hidden > 1 && items(goals.slice(-LISTED_GOALS.outer))}
      </ol>
    </>
  );
}

function progressOf({ line, disk }: Goal): string {
  if (line === 'clear') return `clearing for ${disk}`;
  return line === 'move' || line === 'finish' ? `${disk} is placed` : `d = ${disk}`;
}
