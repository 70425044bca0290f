import { strToU8, zipSync } from 'fflate';

/** A zip of texts and bytes, by their paths. */
export function zipOf(files) {
  const entries = Object.entries(files).map(([name, content]) => [
    name,
    typeof content === 'string' ? strToU8(content) : content,
  ]);
  return zipSync(Object.fromEntries(entries));
}
