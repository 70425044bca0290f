import type { ComponentChildren, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { grouped } from '../base/text/words';
import type { DocumentState } from './session/protocol';
import { pictureAsSvg } from './export-svg';
import type { Memory } from './hooks/persisted';
import { host } from './host';
import { LearnView } from './learn/learn-view';
import { isOfMethod } from './learn/lesson';
import type { LearnSettings, Mode } from './moment';
import { Button, Switch } from './parts/buttons';
import { Console } from './parts/frames';
import { Words } from './parts/words';
import { Controls } from './player/controls';
import type { Frame, Player } from './player/player';
import type { RegisteredScene, SceneProps } from './scene';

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
export function CaseView(props: CaseViewProps): JSX.Element {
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
              <>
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
              </>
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
