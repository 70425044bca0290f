// Finds the scene that draws a trace.
import { CHARTS } from '../language/charted-snapshot';
import { builtInScene } from '../problems/scenes';
import { inputScene, shrinkingScene } from './charts/scene';
import { runScene } from './run/scene';
import type { RegisteredScene } from './scene';
import type { RecordingName } from './session/recordings';

const SCENES: Readonly<Record<typeof CHARTS | RecordingName, RegisteredScene>> = {
  [CHARTS]: inputScene,
  shrinking: shrinkingScene,
  run: runScene,
};

/** By the id of a document's scene, or by the name of a recording. */
export function sceneOf(id: string): RegisteredScene {
  return Object.hasOwn(SCENES, id) ? SCENES[id as keyof typeof SCENES] : builtInScene(id);
}
