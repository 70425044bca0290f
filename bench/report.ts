export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export function printHeading(...columns: string[]): void {
  console.log();
  printRow(...columns);
  printRow(...columns.map(() => '---'));
}

/** Markdown, so that the figures can go into docs/performance.md as they are. */
export function printRow(...cells: string[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}
