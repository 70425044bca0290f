// Works out which trace of a case is played, by which scene, and in which mode.
import { useLayoutEffect, useState } from 'preact/hooks';
import type { TraceId } from '../language/traces';
import { type Memory, useCaseMemory, usePersisted } from './host';
import { useLoaded } from './loading';
import { type Frame, type Narration, type Player, usePlayer } from './player/player';
import { RemoteTrace } from './player/remote-trace';
import {
  type CaseIdentity,
  fingerprintOf,
  FIRST_SETTINGS,
  type LearnSettings,
  type Mode,
  modeKey,
  traceOf,
} from './saved-state';
import { isOfMethod, narrationOf, type RegisteredScene } from './scene';
import { sceneOf } from './scenes';
import type { DocumentState } from './session/protocol';
import { RECORDINGS } from './session/recordings';

type NamedMode = readonly [mode: Mode, label: string];

export interface Showing {
  readonly modes: readonly NamedMode[];
  readonly mode: Mode;
  readonly setMode: (mode: Mode) => void;
  /** The one that draws the player's frame. */
  readonly scene: RegisteredScene;
  readonly player: Player;
  readonly memory: Memory;
  readonly learning: LearnSettings;
  readonly setLearning: (settings: LearnSettings) => void;
  readonly isPredicting: boolean;
  /** A program's own moves are played in place of the solution. */
  readonly isReplaying: boolean;
  readonly setReplaying: (isReplaying: boolean) => void;
  /** The diagnosis shows more than its sentence. */
  readonly isUnfolded: boolean;
  readonly setUnfolded: (isUnfolded: boolean) => void;
  /** Why there is no frame. */
  readonly failure?: string;
  readonly retry: () => void;
}

export function useShowing(document: DocumentState, index: number, arrivals: number): Showing {
  const { snapshot, findings } = document;
  const ownScene = sceneOf(document.problem);
  const { modes, mode, setMode, openingMode } = useMode(ownScene, document);
  const [learning, setLearning] = usePersisted('learn', FIRST_SETTINGS);
  const { resetFindings, uncoverStage, ...ofFindings } = useFindingsView(mode, openingMode);

  const replay = ofFindings.isReplaying && mode === 'watch' && Boolean(findings?.hasMoves);
  const name = traceOf(mode, learning, ownScene.lesson?.part);
  const {
    value: open,
    failure,
    retry,
  } = useLoaded(
    (signal) => openCase(document, { index, name, replay }, signal),
    [snapshot, index, name, replay, (replay || isRecording(name)) && findings],
  );
  const memory = useCaseMemory(open?.identity);
  useLayoutEffect(() => {
    if (arrivals === 0) return;
    setMode(openingMode);
    resetFindings();
    memory.forgetSteps((name) => isRecording(name) || name.startsWith('replay'));
  }, [arrivals]);

  const isPredicting = mode === 'learn' && learning.predicts;
  const player = usePlayer(open?.trace, {
    narration: narrationFor(open?.trace, ownScene),
    memory,
    firstStep: open?.trace.id.replay
      ? BigInt(findings?.faultStep ?? 0)
      : (open?.trace.firstStep ?? 0n),
    stopsAt: isPredicting ? isBeforeDecision : undefined,
    onCommand: uncoverStage,
  });

  return {
    modes,
    mode,
    setMode(next) {
      player.setPlaying(false);
      setMode(next);
    },
    scene: sceneFor(player.frame?.trace, ownScene),
    player,
    memory,
    learning,
    setLearning,
    isPredicting,
    ...ofFindings,
    isReplaying: replay,
    setReplaying(next) {
      setMode('watch');
      ofFindings.setReplaying(next);
    },
    failure,
    retry,
  };
}

type FindingsView = Pick<Showing, 'isReplaying' | 'setReplaying' | 'isUnfolded' | 'setUnfolded'>;

/** A diagnosis's figures may leave the stage no room. They fold away once the user turns to it. */
function useFindingsView(
  mode: Mode,
  openingMode: Mode,
): FindingsView & Record<'resetFindings' | 'uncoverStage', () => void> {
  const [isReplaying, setReplaying] = usePersisted('replay', true);
  const [isUnfolded, setUnfolded] = useState(mode === openingMode);
  function uncoverStage(): void {
    if (window.document.querySelector('.stage > *')?.clientHeight === 0) setUnfolded(false);
  }
  return {
    isReplaying,
    setReplaying(next) {
      uncoverStage();
      setReplaying(next);
    },
    isUnfolded,
    setUnfolded,
    uncoverStage,
    resetFindings() {
      setReplaying(true);
      setUnfolded(true);
    },
  };
}

function useMode(
  scene: RegisteredScene,
  document: DocumentState,
): Pick<Showing, 'modes' | 'mode' | 'setMode'> & { openingMode: Mode } {
  const modes = modesOf(scene, document);
  const openingMode = document.findings?.recordings.at(0) ?? 'watch';
  const [wantedMode, setMode] = usePersisted<Mode>(modeKey(document.problem), openingMode);
  const mode = modes.some(([each]) => each === wantedMode) ? wantedMode : 'watch';
  return { modes, mode, setMode, openingMode };
}

function modesOf(
  { label = 'Watch', lesson, Edit, Try }: RegisteredScene,
  { findings }: DocumentState,
): NamedMode[] {
  const modes: NamedMode[] = [['watch', label]];
  if (lesson) modes.push(['learn', 'Learn']);
  if (Edit) modes.push(['edit', 'Edit']);
  if (Try) modes.push(['try', 'Try it']);
  for (const name of findings?.recordings ?? []) modes.push([name, RECORDINGS[name].label]);
  return modes;
}

function sceneFor(trace: RemoteTrace | undefined, ownScene: RegisteredScene): RegisteredScene {
  return trace && isRecording(trace.id.name) ? sceneOf(trace.id.name) : ownScene;
}

function narrationFor(trace: RemoteTrace | undefined, ownScene: RegisteredScene): Narration {
  const { lesson } = ownScene;
  const isOfLesson = lesson && trace?.id.name.startsWith('method');
  return isOfLesson ? narrationOf(lesson) : sceneFor(trace, ownScene);
}

function isRecording(name: string): boolean {
  return Object.hasOwn(RECORDINGS, name);
}

function isBeforeDecision(frame: Frame): boolean {
  return isOfMethod(frame) && frame.next?.prediction !== undefined;
}

/** Whichever trace is wanted, a case is recognised by the overview of its solution. */
async function openCase(
  { snapshot, cases }: DocumentState,
  id: TraceId,
  signal: AbortSignal,
): Promise<{ trace: RemoteTrace; identity: CaseIdentity }> {
  const solution = await RemoteTrace.open(snapshot, { ...id, name: 'solution' }, signal);
  const fingerprint = fingerprintOf(JSON.stringify(solution.overview));
  return {
    trace: id.name === 'solution' ? solution : await RemoteTrace.open(snapshot, id, signal),
    identity: { index: id.index, cases, fingerprint },
  };
}
