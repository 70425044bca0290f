/** Where the bounds cross, the lower one wins. */
export function clamp(value: number, least: number, most: number): number;
export function clamp(value: bigint, least: bigint, most: bigint): bigint;
export function clamp<T>(value: T, least: T, most: T): T {
  const capped = value > most ? most : value;
  return capped < least ? least : capped;
}

/** The whole numbers from `first` up to, but not including, `end`. */
export function range(first: number, end: number): number[] {
  return Array.from({ length: Math.max(0, end - first) }, (_, offset) => first + offset);
}
