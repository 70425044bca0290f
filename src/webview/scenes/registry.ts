import { laptopsScene } from './laptops';
import { pegScene } from './peg';
import type { Scene } from './scene';
import { tanoiScene } from './tanoi';

const scenes: Record<string, unknown> = { peg: pegScene, laptops: laptopsScene, tanoi: tanoiScene };

/** A problem and its scene agree on the shape of their data; the player only carries it. */
export function sceneOf(problem: string): Scene {
  return scenes[problem] as Scene;
}
