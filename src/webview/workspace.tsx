import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { DocumentState } from '../protocol/picture';
import { CaseView, type Mode } from './case-view';
import { useTextShortcuts } from './hooks/keys';
import { useLoaded } from './hooks/loaded';
import { usePersisted } from './hooks/persisted';
import { onMessage } from './host';
import { AttemptBanner, ErrorBanner } from './parts/banners';
import { CaseList } from './parts/case-list';
import { OutputList } from './parts/output-list';
import { MoveList } from './player/move-list';
import { usePlayer } from './player/player';
import { sceneOf } from './scenes/registry';
import { Solution } from './solution';

interface WorkspaceProps {
  readonly document: DocumentState;
  readonly selected: number;
  readonly onSelect: (index: number, isNew?: boolean) => void;
}

/** The whole page for a text that is not empty: the case on the stage, and the lists beside it. */
export function Workspace({ document, selected, onSelect }: WorkspaceProps): JSX.Element {
  const { snapshot, attempt, holdsManyCases } = document;
  const scene = sceneOf(document.problem);
  const [mode, setMode] = usePersisted<Mode>(`${document.problem}.mode`, 'watch');
  const [wantsReplay, setWantsReplay] = usePersisted('replay', true);
  useLayoutEffect(() => {
    return onMessage(({ type }) => {
      if (type !== 'showAttempt') return;
      setMode('watch');
      setWantsReplay(true);
    });
  }, []);

  useTextShortcuts(document.isUntitled);

  const replay = wantsReplay && mode === 'watch' && attempt?.recordedMoves !== undefined;
  const { value: solution, failure } = useLoaded(
    () => Solution.open(snapshot, { index: selected, replay }),
    [snapshot, selected, replay, replay && attempt],
  );
  const faultStep = solution?.subject.replay ? attempt?.faultStep : 0;
  const player = usePlayer(solution, scene, BigInt(faultStep ?? 0));
  const { frame } = player;

  function switchMode(next: Mode): void {
    player.setPlaying(false);
    setMode(next);
  }

  const banners = (
    <>
      <ErrorBanner document={document} />
      {attempt?.caseIndex === selected && (
        <AttemptBanner attempt={attempt} isReplaying={replay} onReplay={setWantsReplay} />
      )}
    </>
  );
  // The lists would give the solution away.
  const isTrying = mode === 'try' && frame !== undefined;
  const stepLine = frame && !frame.solution.subject.replay ? frame.step - 1n : undefined;

  return (
    <div class="workspace">
      <main>
        {frame ? (
          <CaseView
            document={document}
            scene={scene}
            player={player}
            frame={frame}
            mode={mode}
            onMode={switchMode}
          >
            {banners}
          </CaseView>
        ) : (
          <>
            <div class="heading">
              <h1>{document.title}</h1>
            </div>
            {banners}
            <p class="placeholder">
              {document.cases === 0 ? 'There is no case to show.' : (failure ?? 'Solving…')}
            </p>
          </>
        )}
      </main>
      <aside aria-label="Lists">
        {holdsManyCases && <CaseList document={document} selected={selected} onSelect={onSelect} />}
        {frame && !isTrying && <MoveList frame={frame} scene={scene} seek={player.seek} />}
        {!isTrying && (
          <OutputList document={document} current={holdsManyCases ? BigInt(selected) : stepLine} />
        )}
      </aside>
    </div>
  );
}
