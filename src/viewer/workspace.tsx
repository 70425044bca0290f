import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { DocumentState } from './session/protocol';
import { CaseView } from './case-view';
import { DiagnosisCard } from './diagnosis/diagnosis-card';
import { useLoaded } from './hooks/loaded';
import { useCaseMemory, usePersisted } from './hooks/persisted';
import { useTextShortcuts } from './hooks/undo';
import { host } from './host';
import { isOfMethod, narrationOf } from './learn/lesson';
import { FIRST_SETTINGS, type Mode, modeKey, traceOf } from './moment';
import { openCase } from './open-case';
import { AttemptBanner, ErrorBanner } from './parts/banners';
import { Button } from './parts/buttons';
import { CaseList } from './parts/case-list';
import { OutputList } from './parts/output-list';
import { MoveList } from './player/move-list';
import { type Frame, usePlayer } from './player/player';
import { sceneOf } from '../problems/scenes';

interface WorkspaceProps {
  readonly document: DocumentState;
  readonly selected: number;
  readonly onSelect: (index: number, isNew?: boolean) => void;
}

/** The whole page for a text that is not empty: the case on the stage, and the lists beside it. */
export function Workspace({ document, selected, onSelect }: WorkspaceProps): JSX.Element {
  const { snapshot, attempt, holdsManyCases } = document;
  const scene = sceneOf(document.problem);
  const [mode, setMode] = usePersisted<Mode>(modeKey(document.problem), 'watch');
  const [learning, setLearning] = usePersisted('learn', FIRST_SETTINGS);
  const [wantsReplay, setWantsReplay] = usePersisted('replay', true);
  useLayoutEffect(() => {
    return host.onEvent(({ type }) => {
      if (type !== 'showAttempt') return;
      setMode('watch');
      setWantsReplay(true);
    });
  }, []);
  const isPredicting = mode === 'learn' && learning.predicts;
  useTextShortcuts(mode !== 'try' && !isPredicting);

  const { lesson } = scene;
  const replay = wantsReplay && mode === 'watch' && Boolean(attempt?.recordedMoves);
  const name = lesson ? traceOf(mode, learning, lesson.part) : 'solution';
  const {
    value: open,
    failure,
    retry,
  } = useLoaded(
    (signal) => openCase(document, { index: selected, name, replay }, signal),
    [snapshot, selected, name, replay, replay && attempt],
  );
  const memory = useCaseMemory(open?.identity);
  const player = usePlayer(open?.trace, {
    narration: lesson && open?.trace.id.name !== 'solution' ? narrationOf(lesson) : scene,
    memory,
    firstStep: BigInt((open?.trace.id.replay && attempt?.faultStep) || 0),
    stopsAt: isPredicting ? isBeforeDecision : undefined,
  });
  const { frame } = player;

  function switchMode(next: Mode): void {
    player.setPlaying(false);
    setMode(next);
  }

  const banners = (
    <>
      <ErrorBanner document={document} />
      {attempt?.caseIndex === selected && mode !== 'learn' && (
        <>
          <AttemptBanner attempt={attempt} isReplaying={replay} onReplay={setWantsReplay} />
          {attempt.diagnosis && (
            <DiagnosisCard diagnosis={attempt.diagnosis} Figure={scene.Figure} />
          )}
        </>
      )}
    </>
  );
  // Learn needs the room, and in Try it the moves and the output would give the solution away.
  const isLearning = frame !== undefined && isOfMethod(frame);
  const showsSolution = !isLearning && (mode !== 'try' || !frame);
  const isReplay = frame?.trace.id.replay === true;
  const stepLine = frame && !isReplay ? frame.step - 1n : undefined;

  return (
    <div class="workspace">
      <main>
        {frame ? (
          <CaseView
            document={document}
            scene={scene}
            player={player}
            frame={frame}
            memory={memory}
            mode={mode}
            onMode={switchMode}
            learning={learning}
            onLearning={setLearning}
            onSelect={onSelect}
          >
            {banners}
          </CaseView>
        ) : (
          <>
            <div class="heading">
              <h1>{document.title}</h1>
            </div>
            {banners}
            <div class="placeholder">
              <p>{document.cases === 0 ? 'There is no case to show.' : (failure ?? 'Solving…')}</p>
              {failure && !document.error && <Button label="Try again" onClick={retry} />}
            </div>
          </>
        )}
      </main>
      <aside aria-label="Lists">
        {holdsManyCases && !isLearning && (
          <CaseList document={document} selected={selected} onSelect={onSelect} />
        )}
        {frame && showsSolution && <MoveList frame={frame} narration={scene} seek={player.seek} />}
        {showsSolution && (
          <OutputList
            document={document}
            isBesideReplay={isReplay}
            current={holdsManyCases ? BigInt(selected) : stepLine}
          />
        )}
      </aside>
    </div>
  );
}

function isBeforeDecision(frame: Frame): boolean {
  return isOfMethod(frame) && frame.next?.prediction !== undefined;
}
