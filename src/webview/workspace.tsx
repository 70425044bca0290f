import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { DocumentState } from '../preview/protocol';
import { CaseView, type Mode } from './case-view';
import { useTextShortcuts } from './hooks/keys';
import { useLoaded } from './hooks/loaded';
import { usePersisted } from './hooks/persisted';
import { host } from './host';
import { AttemptBanner, ErrorBanner } from './parts/banners';
import { Button } from './parts/buttons';
import { CaseList } from './parts/case-list';
import { OutputList } from './parts/output-list';
import { MoveList } from './player/move-list';
import { usePlayer } from './player/player';
import { sceneOf } from './scenes/registry';
import { RemoteTrace } from './player/remote-trace';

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
    return host.onEvent(({ type }) => {
      if (type !== 'showAttempt') return;
      setMode('watch');
      setWantsReplay(true);
    });
  }, []);

  useTextShortcuts();

  const replay = wantsReplay && mode === 'watch' && attempt?.recordedMoves !== undefined;
  const {
    value: trace,
    failure,
    retry,
  } = useLoaded(
    (signal) => RemoteTrace.open(snapshot, { index: selected, name: 'solution', replay }, signal),
    [snapshot, selected, replay, replay && attempt],
  );
  const faultStep = trace?.id.replay ? attempt?.faultStep : 0;
  const player = usePlayer(trace, scene, BigInt(faultStep ?? 0));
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
  const stepLine = frame && !frame.trace.id.replay ? frame.step - 1n : undefined;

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
            <div class="placeholder">
              <p>{document.cases === 0 ? 'There is no case to show.' : (failure ?? 'Solving…')}</p>
              {failure && !document.error && <Button label="Try again" onClick={retry} />}
            </div>
          </>
        )}
      </main>
      <aside aria-label="Lists">
        {holdsManyCases && <CaseList document={document} selected={selected} onSelect={onSelect} />}
        {frame && !isTrying && <MoveList frame={frame} narration={scene} seek={player.seek} />}
        {!isTrying && (
          <OutputList document={document} current={holdsManyCases ? BigInt(selected) : stepLine} />
        )}
      </aside>
    </div>
  );
}
