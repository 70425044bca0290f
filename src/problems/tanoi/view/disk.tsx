import type { JSX } from 'preact';
import { clamp } from '../../../viewer/numbers';

/** Beyond this many disks, neighbours in size would look alike on a straight scale. */
const MAX_ON_STRAIGHT_SCALE = 30;

interface DiskProps {
  readonly size: number;
  readonly total: number;
  /** The middle of its upper edge. */
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** Still in the unsorted start stack: drawn hollow. */
  readonly isUnmoved?: boolean;
  /** In its final place: ticked. */
  readonly isPlaced?: boolean;
  /** A style class more. */
  readonly look?: string;
}

/** From 0 for the smallest disk to 1 for the largest. */
function shareOf(size: number, total: number): number {
  if (total <= 1) return 1;
  return total <= MAX_ON_STRAIGHT_SCALE
    ? (size - 1) / (total - 1)
    : Math.log(size) / Math.log(total);
}

export function diskWidth(size: number, total: number, widest: number): number {
  const narrowest = Math.max(34, widest * (total < 5 ? 0.45 : 0.22));
  return narrowest + (widest - narrowest) * shareOf(size, total);
}

export function Disk(props: DiskProps): JSX.Element {
  const { size, total, x, y, width, height, isUnmoved, isPlaced, look = '' } = props;
  const hue = Math.round(40 + 230 * shareOf(size, total));
  const label = isPlaced ? `${size} ✓` : String(size);
  const fontSize = clamp(Math.min(height * 0.6, (1.4 * width) / label.length), 12, 20);
  return (
    <g
      class={`disk ${isUnmoved ? 'unmoved' : ''} ${look}`}
      style={{ '--hue': hue, '--font': `${fontSize}px` }}
    >
      <rect
        x={x - width / 2}
        y={y + 0.75}
        width={width}
        height={height - 1.5}
        rx={Math.min(8, height / 2.4)}
      />
      <text x={x} y={y + height / 2 + fontSize * 0.36}>
        {label}
      </text>
    </g>
  );
}
