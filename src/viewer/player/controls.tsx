import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { parseWhole, readable } from '../../base/text/words';
import type { Timeline } from '../../problems/common/definition';
import { onKeys, useKeys } from '../keys';
import { clamp } from '../numbers';
import { Button, Words } from '../widgets';
import { SPEEDS } from './motion';
import type { Player } from './player';
import { Scale } from './scale';

/** The step field shows the last of a longer step's digits, which are the ones that change. */
const MAX_DIGITS_SHOWN = 9;

export function Controls({
  player,
  timeline,
}: {
  player: Player;
  timeline?: Timeline;
}): JSX.Element {
  return (
    <>
      <Scrubber player={player} timeline={timeline} />
      <div class="controls">
        <Transport player={player} />
        <GoToStep player={player} />
        <select
          aria-label="Speed"
          title="Speed"
          value={player.speed}
          onChange={({ currentTarget }) => player.setSpeed(Number(currentTarget.value))}
        >
          {SPEEDS.map((speed) => (
            <option key={speed} value={speed}>
              {speed}×
            </option>
          ))}
        </select>
      </div>
    </>
  );
}

function Transport({ player }: { player: Player }): JSX.Element {
  const { step, steps, isPlaying, seek, stepBack, stepForward } = player;
  const toggle = (): void => player.setPlaying(!isPlaying);
  useKeys({
    ' ': toggle,
    ArrowLeft: stepBack,
    ArrowRight: stepForward,
    // What a slide clicker sends.
    PageUp: stepBack,
    PageDown: stepForward,
    Home: () => seek(0n),
    End: () => seek(steps),
  });

  const atStart = step === 0n;
  const atEnd = step === steps;
  return (
    <div class="transport">
      <Button
        look="icon"
        icon="debug-reverse-continue"
        label="Go to start"
        disabled={atStart}
        onClick={() => seek(0n)}
      />
      <Button
        look="icon"
        icon="chevron-left"
        label="Step back"
        disabled={atStart}
        onClick={stepBack}
      />
      <Button
        look="icon primary"
        icon={isPlaying ? 'debug-pause' : 'play'}
        label={isPlaying ? 'Pause' : 'Play'}
        disabled={steps === 0n}
        onClick={toggle}
      />
      <Button
        look="icon"
        icon="chevron-right"
        label="Step forward"
        disabled={atEnd}
        onClick={stepForward}
      />
      <Button
        look="icon"
        icon="debug-continue"
        label="Go to end"
        disabled={atEnd}
        onClick={() => seek(steps)}
      />
    </div>
  );
}

function GoToStep({ player: { step, steps, seek } }: { player: Player }): JSX.Element {
  const [typed, setTyped] = useState<string | undefined>(undefined);
  useLayoutEffect(() => setTyped(undefined), [step]);
  const target = typed === undefined ? step : parseWhole(typed);

  function go(): void {
    if (target === undefined) return;
    seek(target);
    setTyped(undefined);
    // From there Space and the arrows work again.
    document.querySelector<HTMLElement>('.scrubber')?.focus();
  }

  return (
    <span class="go-to">
      <span aria-hidden="true">Step</span>
      <input
        type="text"
        aria-label="Go to step"
        title="Go to step: digits, or a power such as 10^250"
        aria-invalid={target === undefined}
        style={{ width: `${clamp(String(steps).length, 3, MAX_DIGITS_SHOWN) + 2}ch` }}
        value={typed ?? String(step)}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        onKeyDown={onKeys({ Enter: go, Escape: () => setTyped(undefined) })}
        onBlur={() => setTyped(undefined)}
      />
      <Words text={target === undefined ? 'takes digits, or 10^9' : `of ${readable(steps)}`} />
    </span>
  );
}

/** Landmarks nearer than this share of the scrubber would cover each other. */
const LEAST_GAP = 0.1;
/** The step field shows only the last of so many digits, so the size is given here. */
const LONG_STEP = 10n ** 9n;

function Scrubber({ player, timeline }: { player: Player; timeline?: Timeline }): JSX.Element {
  const { step, steps, seek } = player;
  const scale = useMemo(
    () => new Scale(steps, timeline?.milestones.map(BigInt)),
    [steps, timeline],
  );
  const stop = scale.stopOf(step);

  const taken: number[] = [];
  const landmarks = (timeline?.landmarks ?? []).flatMap((landmark) => {
    const share = scale.stopOf(BigInt(landmark.step)) / scale.stops;
    if (taken.some((other) => Math.abs(share - other) < LEAST_GAP)) return [];
    taken.push(share);
    return { ...landmark, share };
  });

  return (
    <div class="timeline">
      {steps >= LONG_STEP && (
        <span class="remark magnitude">
          <Words text={magnitudeOf(step)} />
        </span>
      )}
      <div class="track">
        {landmarks.length > 0 && (
          <div class="landmarks">
            {landmarks.map(({ step, label, title, share }) => (
              <button
                key={label}
                type="button"
                title={title}
                aria-label={title}
                style={{ '--at': share }}
                onClick={() => seek(BigInt(step))}
              >
                {label}
              </button>
            ))}
          </div>
        )}
        <input
          class="scrubber"
          type="range"
          aria-label="Position in the solution"
          aria-valuetext={`Step ${readable(step)} of ${readable(steps)}`}
          max={scale.stops}
          value={stop}
          style={{ '--done': `${(100 * stop) / scale.stops}%` }}
          onInput={({ currentTarget }) => seek(scale.stepAt(Number(currentTarget.value)))}
        />
      </div>
    </div>
  );
}

function magnitudeOf(step: bigint): string {
  const digits = String(step);
  return digits.length < 5 ? digits : `${digits[0]}.${digits[1]} × 10^${digits.length - 1}`;
}
