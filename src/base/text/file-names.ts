/** The first of input.peg, input-2.peg and so on that is not taken, in any letter case. */
export function unusedName(taken: readonly string[], stem: string, extension: string): string {
  const names = new Set(taken.map((name) => name.toLowerCase()));
  let name = `${stem}.${extension}`;
  for (let number = 2; names.has(name); number++) name = `${stem}-${number}.${extension}`;
  return name;
}
