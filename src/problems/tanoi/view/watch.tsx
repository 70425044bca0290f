import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { hasPegs } from '../position';
import type { TanoiTypes } from '../problem';
import { onKeys, useKeys } from '../../../viewer/hooks/keys';
import { Button } from '../../../viewer/parts/buttons';
import { Stage } from '../../../viewer/parts/frames';
import { useLeaps } from '../../../viewer/player/leaps';
import type { SceneProps } from '../../../viewer/scene';
import { TanoiPicture } from './picture';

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
  const total = trace.overview.stack.length;
  const [typed, setTyped] = useState<string | undefined>(undefined);
  const disk = Number(typed ?? total);
  const isDisk = Number.isInteger(disk) && disk >= 1 && disk <= total;

  const leap = useLeaps(step, seek);
  const byTower = (way: 'start' | 'end') => () =>
    leap(async (from) => {
      const inside = way === 'end' || from === 0n ? from : from - 1n;
      const tower = await trace.ask('tower', String(inside));
      if (!tower) return [from];
      const isWhole = String(from) === tower[way === 'end' ? 'start' : 'end'];
      return [BigInt(tower[way]), isWhole ? { ...tower, disk: 0 } : undefined];
    });
  const toFinalPlace = (): void => {
    if (isDisk) leap(async () => [BigInt(await trace.ask('finalPlace', disk))]);
  };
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
      <span class="buttons push">
        <label class="go-to">
          Final place of disk
          <input
            type="text"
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
    </>
  );
}
