import { simplerInputs } from '../../../src/format/shrink';

export const rowsOf = (input) =>
  input
    .trimEnd()
    .split('\n')
    .map((line) => line.split(' ').map(Number));
export const isDistinct = (items) => new Set(items.map(String)).size === items.length;

export function shrunk(format, input, fails) {
  for (const candidate of simplerInputs(format, input)) {
    const simpler = candidate();
    if (simpler !== undefined && fails(simpler)) return shrunk(format, simpler, fails);
  }
  return input;
}
