/** A list that nothing can be cut from is given up after about twice this many tries. */
const MAX_PARTS = 32;

export function times<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** The list without one of its halves, then one of its quarters, and so on. Never an empty list. */
export function* withPartsRemoved<Item>(items: readonly Item[]): Generator<Item[]> {
  let size = items.length;
  while (size > Math.ceil(items.length / MAX_PARTS)) {
    size = Math.ceil(size / 2);
    for (let start = 0; start < items.length; start += size) yield items.toSpliced(start, size);
  }
}

/** The number of items, then the items, as the lines of every input have them. */
export function countedLines(items: readonly (string | number)[]): string {
  return [items.length, ...items].join('\n');
}

/** How many of the first `length` indexes pass a test that, once it fails, fails for all later ones. */
export function countLeading(length: number, passes: (index: number) => boolean): number {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function extentOf(values: readonly number[]): [least: number, most: number] {
  return [
    values.reduce((a, b) => Math.min(a, b), Infinity),
    values.reduce((a, b) => Math.max(a, b), -Infinity),
  ];
}
