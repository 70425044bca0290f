import type { JSX } from 'preact';
import { onKeys } from '../../../viewer/hooks/keys';
import { useViewport } from '../../../viewer/hooks/viewport';
import { clamp } from '../../../viewer/numbers';
import { Canvas } from '../../../viewer/parts/canvas';
import { Outline } from './outline';
import { FOOTROOM, HEADROOM, Pegs, type PegsProps, pegX } from './pegs';

const THINNEST_DISK = 11;
const CLOSE_UP_DISK = 19;
const CLOSE_UP_SHARE = 0.6;
/** A lower picture has room for the close-up alone. */
const LEAST_HEIGHT_WITH_OUTLINE = 240;

/** Every disk where they fit; otherwise the tops of the piles close up, over an outline of the whole. */
export function TanoiPicture(props: PegsProps & { onPeg?: (peg: number) => void }): JSX.Element {
  const { position, total, held, onPeg } = props;
  const view = useViewport();
  const width = Math.min(view.width - 16, 1300);
  const whole = { left: (view.width - width) / 2, width, top: 0, height: view.height };
  const slotsIn = (height: number, thickness: number): number =>
    Math.floor((height - HEADROOM - FOOTROOM) / thickness - 1.4);

  let drawing: JSX.Element;
  if (total <= slotsIn(view.height, THINNEST_DISK)) {
    const slots = Math.max(total, 3);
    const height = Math.min(view.height, HEADROOM + FOOTROOM + ((slots + 1.4) * width) / 20);
    drawing = (
      <Pegs {...props} band={{ ...whole, top: (view.height - height) / 2, height }} slots={slots} />
    );
  } else {
    const hasOutline = view.height >= LEAST_HEIGHT_WITH_OUTLINE;
    const height = view.height * (hasOutline ? CLOSE_UP_SHARE : 1);
    drawing = (
      <>
        {hasOutline && (
          <Outline
            position={position}
            total={total}
            band={{ ...whole, top: height, height: view.height - height }}
          />
        )}
        <Pegs
          {...props}
          band={{ ...whole, height }}
          slots={clamp(slotsIn(height, hasOutline ? CLOSE_UP_DISK : THINNEST_DISK), 4, 14)}
        />
      </>
    );
  }

  return (
    <Canvas view={view} label="The three pegs">
      {drawing}
      {onPeg &&
        position.pegs.map((disks, peg) => (
          <rect
            key={peg}
            class="target"
            role="button"
            tabindex={0}
            aria-label={`Peg ${peg + 1}, ${disks.length > 0 ? `disk ${disks.at(-1)} on top` : 'empty'}`}
            aria-pressed={peg === held}
            x={pegX(whole, peg) - width / 6 + 2}
            y={2}
            width={width / 3 - 4}
            height={view.height - 4}
            rx={8}
            onClick={() => onPeg(peg)}
            onKeyDown={onKeys({ Enter: () => onPeg(peg), ' ': () => onPeg(peg) })}
          />
        ))}
    </Canvas>
  );
}
