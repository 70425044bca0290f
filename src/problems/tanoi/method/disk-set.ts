import { START } from '../position';

/** The disks up to `largest`, but for the lowest `floor` on peg 1. A list could hold a thousand. */
export interface DiskSet {
  readonly largest: number;
  readonly floor: number;
}

export function holds(
  { largest, floor }: DiskSet,
  disk: number,
  peg: number,
  level: number,
): boolean {
  return disk <= largest && (peg !== START || level >= floor);
}
