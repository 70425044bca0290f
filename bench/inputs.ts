// The benchmark's inputs. They are seeded, so every run measures the same work.
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

const generator = xoroshiro128plus(320);
const between = (least: number, most: number) => uniformInt(generator, least, most);
const several = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));
const counted = (items: unknown[]) => `${items.length}\n${items.join('\n')}`;

export function boards(count: number, holes = 12): string {
  const pool = several(Math.min(count, 20_000), () =>
    several(holes, () => 'oo-'[between(0, 2)]).join(''),
  );
  return `${counted(several(count, () => pool[between(0, pool.length - 1)]))}\n`;
}

/** Cases of 500/500/1000 with 50 to 1,500 types of up to six characters, all times `scale`. */
export function laptopsCases(count: number, scale = 1): string {
  const laptopsCase = () => {
    const names = several(between(50, 1500) * scale, () => between(36 ** 3, 36 ** 6).toString(36));
    const name = () => names[between(0, names.length - 1)];
    const adaptors = several(1000 * scale, () => `${name()} ${name()}`);
    return [several(500 * scale, name), several(500 * scale, name), adaptors]
      .map(counted)
      .join('\n');
  };
  return `${counted(several(count, laptopsCase))}\n`;
}

/** One case whose `laptops` all need the whole of a chain of 10,000 adaptors. */
export function chain(laptops: number): string {
  const adaptors = several(10_000, (at) => `T${at} T${at + 1}`);
  const sections = [several(laptops, () => 'T10000'), several(laptops, () => 'T0'), adaptors];
  return `1\n${sections.map(counted).join('\n')}\n`;
}

export function sortedDisks(count: number): string {
  return `${counted(several(count, (at) => at + 1))}\n`;
}

export function randomDisks(count: number): string {
  const disks: number[] = [];
  for (let disk = 1; disk <= count; disk++) disks.splice(between(0, disks.length), 0, disk);
  return `${counted(disks)}\n`;
}

/** As many copies of one case as fit into 50 MiB. */
export function filled(oneCase: string): string {
  const count = Math.floor((50 * 2 ** 20 - 20) / (oneCase.length + 1));
  return `${count}\n${`${oneCase}\n`.repeat(count)}`;
}
