import { laptopsScene } from './laptops';
import { pegScene } from './peg';
import type { RegisteredScene } from './scene';
import { tanoiScene } from './tanoi';

const scenes = [pegScene, laptopsScene, tanoiScene];

export function sceneOf(problem: string): RegisteredScene {
  const scene = scenes.find((each) => each.problem === problem);
  if (!scene) throw new Error(`There is no scene for ${problem}.`);
  return scene;
}
