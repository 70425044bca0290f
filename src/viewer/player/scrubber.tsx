import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { readable } from '../../base/text/words';
import type { Timeline } from '../../problems/common/definition';
import { Words } from '../parts/words';
import type { Player } from './player';
import { Scale } from './scale';

/** Landmarks nearer than this share of the scrubber would cover each other. */
const LEAST_GAP = 0.1;
/** The step field shows only the last of so many digits, so the size is given here. */
const LONG_STEP = 10n ** 9n;

export function Scrubber({
  player,
  timeline,
}: {
  player: Player;
  timeline?: Timeline;
}): JSX.Element {
  const { step, steps, seek } = player;
  const scale = useMemo(
    () => new Scale(steps, timeline?.milestones.map(BigInt)),
    [steps, timeline],
  );
  const stop = scale.stopOf(step);

  let taken = -1;
  const landmarks = (timeline?.landmarks ?? []).flatMap((landmark) => {
    const share = scale.stopOf(BigInt(landmark.step)) / scale.stops;
    if (share - taken < LEAST_GAP) return [];
    taken = share;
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
