import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { counted } from '../../../base/text/words';
import { type TanoiState, START } from '../position';
import { type Band, pegX } from './pegs';

const CAPTION_HEIGHT = 22;

interface OutlineProps {
  readonly position: TanoiState;
  readonly total: number;
  readonly band: Band;
}

/** All the disks at once, to scale, where there are too many to draw one by one. */
export function Outline({ position: { pegs, unmoved }, total, band }: OutlineProps): JSX.Element {
  const floor = band.top + band.height - CAPTION_HEIGHT;
  const thickness = (band.height - CAPTION_HEIGHT - 6) / total;
  const widest = band.width / 3 - 14;
  // Layers thinner than a pixel cannot be told apart, and are slow to draw.
  const stride = Math.ceil(1 / thickness);
  const heightAt = (level: number): number => rounded(floor - level * thickness);

  function shape(peg: number, from: number, to: number): string {
    const middle = pegX(band, peg);
    const [lefts, rights]: string[][] = [[], []];
    for (let level = from; level < to; level += stride) {
      const half = 3 + ((widest / 2 - 3) * pegs[peg][level]) / total;
      lefts.push(`H${rounded(middle - half)}V${heightAt(Math.min(to, level + stride))}`);
      rights.push(`H${rounded(middle + half)}V${heightAt(level)}`);
    }
    return `M${middle} ${heightAt(from)}${lefts.join('')}${rights.reverse().join('')}z`;
  }

  const [stack, ...heaps] = useMemo(
    () => [
      shape(START, 0, unmoved),
      ...pegs.map((disks, peg) => shape(peg, peg === START ? unmoved : 0, disks.length)),
    ],
    [pegs, unmoved, band.left, band.width, band.top, band.height],
  );

  return (
    <g>
      <path class="heap unmoved" d={stack} />
      {pegs.map((disks, peg) => (
        <g key={peg}>
          <path class="heap" d={heaps[peg]} />
          <rect
            class="post"
            x={pegX(band, peg) - widest / 2 - 3}
            y={floor}
            width={widest + 6}
            height={4}
            rx={2}
          />
          <text class="soft" x={pegX(band, peg)} y={floor + 17}>
            {counted(disks.length, 'disk')}
            {peg === START && unmoved > 0 && widest > 140 && `, ${unmoved} unsorted`}
          </text>
        </g>
      ))}
    </g>
  );
}

function rounded(pixels: number): number {
  return Math.round(pixels * 10) / 10;
}
