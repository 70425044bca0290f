import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { grouped } from '../base/text/words';
import type { TraceId } from '../language/document-analysis';
import { sceneOf } from '../problems/scenes';
import { DiagnosisCard } from './diagnosis';
import { pictureAsSvg } from './export-svg';
import { host, type Memory, useCaseMemory, usePersisted } from './host';
import { useTextShortcuts } from './keys';
import { LearnView } from './learn';
import { useLoaded } from './loading';
import { OutputBanner, CaseList, ErrorBanner, MoveList, OutputList } from './panels';
import { Controls } from './player/controls';
import { type Frame, type Player, RemoteTrace, usePlayer } from './player/player';
import {
  type CaseIdentity,
  fingerprintOf,
  FIRST_SETTINGS,
  type LearnSettings,
  type Mode,
  modeKey,
  traceOf,
} from './saved-state';
import { isOfMethod, narrationOf, type RegisteredScene, type SceneProps } from './scene';
import type { DocumentState } from './session/protocol';
import { Button, Console, Switch, Words } from './widgets';

interface WorkspaceProps {
  readonly document: DocumentState;
  readonly selected: number;
  readonly onSelect: (index: number, isNew?: boolean) => void;
}

/** The whole page for a text that is not empty: the case on the stage, and the lists beside it. */
export function Workspace({ document, selected, onSelect }: WorkspaceProps): JSX.Element {
  const { snapshot, shownOutput, holdsManyCases } = document;
  const scene = sceneOf(document.problem);
  const [mode, setMode] = usePersisted<Mode>(modeKey(document.problem), 'watch');
  const [learning, setLearning] = usePersisted('learn', FIRST_SETTINGS);
  const [wantsReplay, setWantsReplay] = usePersisted('replay', true);
  useLayoutEffect(() => {
    return host.onEvent(({ type }) => {
      if (type !== 'showOutput') return;
      setMode('watch');
      setWantsReplay(true);
    });
  }, []);
  const isPredicting = mode === 'learn' && learning.predicts;
  useTextShortcuts(mode !== 'try' && !isPredicting);

  const { lesson } = scene;
  const replay = wantsReplay && mode === 'watch' && Boolean(shownOutput?.recordedMoves);
  const name = lesson ? traceOf(mode, learning, lesson.part) : 'solution';
  const {
    value: open,
    failure,
    retry,
  } = useLoaded(
    (signal) => openCase(document, { index: selected, name, replay }, signal),
    [snapshot, selected, name, replay, replay && shownOutput],
  );
  const memory = useCaseMemory(open?.identity);
  const player = usePlayer(open?.trace, {
    narration: lesson && open?.trace.id.name !== 'solution' ? narrationOf(lesson) : scene,
    memory,
    firstStep: BigInt((open?.trace.id.replay && shownOutput?.faultStep) || 0),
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
      {shownOutput?.caseIndex === selected && mode !== 'learn' && (
        <>
          <OutputBanner shownOutput={shownOutput} isReplaying={replay} onReplay={setWantsReplay} />
          {shownOutput.diagnosis && (
            <DiagnosisCard diagnosis={shownOutput.diagnosis} Figure={scene.Figure} />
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

interface CaseViewProps {
  readonly document: DocumentState;
  readonly scene: RegisteredScene;
  readonly player: Player;
  readonly frame: Frame;
  readonly memory: Memory;
  readonly mode: Mode;
  readonly onMode: (mode: Mode) => void;
  readonly learning: LearnSettings;
  readonly onLearning: (settings: LearnSettings) => void;
  readonly onSelect: (index: number) => void;
  /** Banners, shown under the heading. */
  readonly children: ComponentChildren;
}

/** The selected case: its answer, its picture, and the controls of the current mode. */
function CaseView(props: CaseViewProps): JSX.Element {
  const { document, scene, frame, mode, onMode, onSelect, children } = props;
  const { index } = frame.trace.id;
  const modes: [Mode, string][] = [['watch', 'Watch']];
  if (scene.lesson) modes.push(['learn', 'Learn']);
  modes.push(['edit', 'Edit']);
  if (scene.Try) modes.push(['try', 'Try it']);
  const place = document.holdsManyCases
    ? ` · case ${grouped(index + 1)} of ${grouped(document.cases)}`
    : '';

  function exportPicture(): void {
    const sentence = window.document.querySelector('.sentence')?.textContent;
    const isPlayed = mode === 'watch' || mode === 'learn';
    host.tell('exportSvg', { svg: pictureAsSvg((isPlayed && sentence) || document.name) });
  }

  return (
    <>
      <div class="heading">
        <div class="titles">
          <p class="remark">
            {document.title + place}
            {mode === 'learn' && document.cases > 1 && (
              <span class="case-steps">
                <Button
                  look="icon"
                  icon="chevron-up"
                  label="Previous case"
                  disabled={index === 0}
                  onClick={() => onSelect(index - 1)}
                />
                <Button
                  look="icon"
                  icon="chevron-down"
                  label="Next case"
                  disabled={index + 1 >= document.cases}
                  onClick={() => onSelect(index + 1)}
                />
              </span>
            )}
          </p>
          <h1>
            <Words text={headingOf(frame, props.learning)} />
          </h1>
        </div>
        <div class="actions">
          <Switch label="Mode" options={modes} value={mode} onChange={onMode} />
          <Button look="icon" icon="export" label="Export as SVG" onClick={exportPicture} />
        </div>
      </div>
      {children}
      <ModeView {...props} />
    </>
  );
}

/** The case's answer, unless it would give a prediction away or be taken for the example's. */
function headingOf(frame: Frame, { predicts }: LearnSettings): string | undefined {
  const { step, trace } = frame;
  if (isOfMethod(frame) && frame.trace.overview.tooLarge) return 'The method, on a small example';
  return isOfMethod(frame) && predicts && step < trace.steps ? 'Work out the answer' : trace.answer;
}

function ModeView(props: CaseViewProps): JSX.Element | null {
  const { scene, player, frame, memory, mode, learning, onLearning } = props;
  const { Watch, Edit, Try, lesson } = scene;
  const { trace, move, step } = frame;
  const { overview, id, snapshot } = trace;
  // The solution's last mode stays on the stage until the method has arrived.
  const shown = useRef<Mode>('watch');
  if (mode !== 'learn') shown.current = mode;

  if (lesson && isOfMethod(frame)) {
    return (
      <LearnView
        key={id.index}
        lesson={lesson}
        frame={frame}
        player={player}
        memory={memory}
        settings={learning}
        onSettings={onLearning}
      />
    );
  }
  const sceneProps: SceneProps = {
    frame,
    memory,
    speed: player.speed,
    seek: player.seek,
    edit: (change, keepsPlaces) =>
      host.call('editCase', { snapshot, index: id.index, change, keepsPlaces }),
  };
  if (shown.current === 'edit') return <Edit key={id.index} {...sceneProps} />;
  if (shown.current === 'try' && Try) {
    return id.replay ? null : <Try key={`${snapshot} ${id.index} ${step}`} {...sceneProps} />;
  }
  const sentence = move === undefined ? scene.opening(overview) : scene.sentence(move, overview);
  return (
    <>
      <Watch key={id.index} {...sceneProps} />
      <Console sentence={sentence} isQuiet={player.isPlaying}>
        <Controls player={player} timeline={scene.timeline?.(overview)} />
      </Console>
    </>
  );
}

interface OpenCase {
  readonly trace: RemoteTrace;
  readonly identity: CaseIdentity;
}

/** Whichever trace is wanted, a case is recognised by the overview of its solution. */
async function openCase(
  { snapshot, cases }: DocumentState,
  id: TraceId,
  signal: AbortSignal,
): Promise<OpenCase> {
  const solution = await RemoteTrace.open(snapshot, { ...id, name: 'solution' }, signal);
  const fingerprint = fingerprintOf(JSON.stringify(solution.overview));
  return {
    trace: id.name === 'solution' ? solution : await RemoteTrace.open(snapshot, id, signal),
    identity: { index: id.index, cases, fingerprint },
  };
}
