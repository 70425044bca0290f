import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Span } from '../base/text/span';
import { grouped } from '../base/text/words';
import { pictureAsSvg } from './export-svg';
import { EditedBanner, FindingsView } from './findings';
import { host } from './host';
import { useTextShortcuts } from './keys';
import { LearnView } from './learn';
import { CaseList, ErrorBanner, MoveList, OutputList } from './panels';
import { Controls } from './player/controls';
import type { Frame } from './player/player';
import type { Mode } from './saved-state';
import { isOfMethod, type SceneProps } from './scene';
import type { DocumentState } from './session/protocol';
import { type Showing, useShowing } from './showing';
import { Button, Console, Switch, Words } from './widgets';

interface WorkspaceProps {
  readonly document: DocumentState;
  readonly selected: number;
  readonly selection: Span | undefined;
  /** How often new findings have arrived. */
  readonly arrivals: number;
  readonly onSelect: (index: number, isNew?: boolean) => void;
}

type PartProps = WorkspaceProps & { readonly showing: Showing };
type FrameProps = PartProps & { readonly frame: Frame };

/** The whole page for a text that is not empty: the case on the stage, and the lists beside it. */
export function Workspace(props: WorkspaceProps): JSX.Element {
  const { document, selected } = props;
  const showing = useShowing(document, selected, props.arrivals);
  const { mode, player, isPredicting, failure, retry } = showing;
  const { frame } = player;
  useTextShortcuts(mode !== 'try' && !isPredicting);

  const parts = { ...props, showing };
  return (
    <div class="workspace">
      <main>
        {frame ? (
          <Heading {...parts} frame={frame} />
        ) : (
          <div class="heading">
            <h1>{document.title}</h1>
          </div>
        )}
        <ErrorBanner document={document} />
        <EditedBanner document={document} />
        <CaseFindings {...parts} />
        {frame ? (
          <ModeView {...parts} frame={frame} />
        ) : (
          <div class="placeholder">
            <p>{document.cases === 0 ? 'There is no case to show.' : (failure ?? 'Solving…')}</p>
            {failure && !document.error && <Button label="Try again" onClick={retry} />}
          </div>
        )}
      </main>
      <aside aria-label="Lists">{showing.scene.hasLists && <Lists {...parts} />}</aside>
    </div>
  );
}

function CaseFindings({ document, selected, showing }: PartProps): JSX.Element | null {
  const { findings } = document;
  const {
    mode,
    scene,
    player: { frame },
  } = showing;
  if (!findings || mode === 'learn' || scene.hidesFindings) return null;
  // Without a list of cases, the outputs are those of the whole input.
  if (scene.hasLists && (findings.caseIndex ?? selected) !== selected) return null;
  return (
    <FindingsView
      document={document}
      findings={findings}
      showsText={!frame || scene.showsText?.(frame) !== false}
      isReplaying={showing.isReplaying}
      onReplay={showing.setReplaying}
      isUnfolded={showing.isUnfolded}
      onUnfold={showing.setUnfolded}
      Figure={scene.Figure}
    />
  );
}

function Lists({ document, selected, onSelect, showing }: PartProps): JSX.Element | null {
  const { mode, scene, player } = showing;
  const { frame } = player;
  if (frame && isOfMethod(frame)) return null;
  // In Try it, the moves and the output would give the solution away.
  const showsSolution = mode !== 'try' || !frame;
  const isReplay = frame?.trace.id.replay === true;
  const stepLine = frame && !isReplay ? frame.step - 1n : undefined;
  return (
    <>
      {document.holdsManyCases && (
        <CaseList document={document} selected={selected} onSelect={onSelect} />
      )}
      {frame && showsSolution && <MoveList frame={frame} narration={scene} seek={player.seek} />}
      {showsSolution && (
        <OutputList
          document={document}
          isBesideReplay={isReplay}
          current={document.holdsManyCases ? BigInt(selected) : stepLine}
        />
      )}
    </>
  );
}

function Heading({ document, frame, showing, onSelect }: FrameProps): JSX.Element {
  const { mode, modes, scene } = showing;
  const { index } = frame.trace.id;
  const place = document.holdsManyCases
    ? ` · case ${grouped(index + 1)} of ${grouped(document.cases)}`
    : '';

  function exportPicture(): void {
    const sentence = window.document.querySelector('.sentence')?.textContent;
    const isPlayed = mode !== 'edit' && mode !== 'try';
    host.tell('exportSvg', { svg: pictureAsSvg((isPlayed && sentence) || document.name) });
  }

  return (
    <div class="heading">
      <div class="titles">
        <p class="remark">
          {document.title + place}
          {(mode === 'learn' || !scene.hasLists) && document.cases > 1 && (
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
          <Words text={headingOf(frame, showing)} />
        </h1>
      </div>
      <div class="actions">
        {modes.length > 1 && (
          <Switch label="Mode" options={modes} value={mode} onChange={showing.setMode} />
        )}
        <Button look="icon" icon="export" label="Export as SVG" onClick={exportPicture} />
        {document.canExportPage && (
          <Button
            look="icon"
            icon="globe"
            label="Export as web page"
            onClick={() => host.tell('run', 'exportPage')}
          />
        )}
      </div>
    </div>
  );
}

/** The case's answer, unless it would give a prediction away or be taken for the example's. */
function headingOf(frame: Frame, { learning }: Showing): string | undefined {
  const { step, trace } = frame;
  if (!isOfMethod(frame)) return trace.heading;
  if (frame.trace.overview.tooLarge) return 'The method, on a small example';
  return learning.predicts && step < trace.steps ? 'Work out the answer' : trace.heading;
}

function ModeView({ document, selection, frame, showing }: FrameProps): JSX.Element | null {
  const { scene, player, memory, mode } = showing;
  const { Watch, Edit, Try, lesson } = scene;
  const { trace, move, step } = frame;
  const { overview, id, snapshot } = trace;
  // The solution's last mode stays on the stage until another trace has arrived.
  const shown = useRef<Mode>('watch');
  if (mode !== 'learn') shown.current = mode;

  if (lesson && isOfMethod(frame)) {
    return (
      <LearnView
        key={id.index}
        {...{ lesson, frame, player, memory }}
        settings={showing.learning}
        onSettings={showing.setLearning}
      />
    );
  }

  const sceneProps: SceneProps = {
    frame,
    document,
    selection,
    memory,
    speed: player.speed,
    seek: player.seek,
    edit: (change, keepsPlaces) =>
      host.call('editCase', { snapshot, index: id.index, change, keepsPlaces }),
  };
  if (shown.current === 'edit' && Edit) return <Edit key={id.index} {...sceneProps} />;
  if (shown.current === 'try' && Try) {
    return id.replay ? null : <Try key={`${snapshot} ${id.index} ${step}`} {...sceneProps} />;
  }
  const sentence = move === undefined ? scene.opening(overview) : scene.sentence(move, overview);
  return (
    <>
      <Watch key={id.index} {...sceneProps} />
      <Console sentence={sentence} isQuiet={player.isPlaying}>
        {(scene.hasLists || trace.steps > 0n) && (
          <Controls player={player} timeline={scene.timeline?.(overview)} />
        )}
      </Console>
    </>
  );
}
