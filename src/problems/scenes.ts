import type { RegisteredScene } from '../viewer/scene';
import { infoOf } from './catalog';

export function builtInScene(id: string): RegisteredScene {
  return require(`./${infoOf(id).id}/view/scene.tsx`).scene;
}
