import type { ComponentChildren, JSX } from 'preact';
import { grouped } from '../core/text/words';
import type { DocumentState } from '../preview/protocol';
import { pictureAsSvg } from './export-svg';
import { host } from './host';
import { Button, Switch } from './parts/buttons';
import { Console } from './parts/frames';
import { Controls } from './player/controls';
import type { Frame, Player } from './player/player';
import type { Scene, SceneProps } from './scenes/scene';

export type Mode = 'watch' | 'edit' | 'try';

interface CaseViewProps {
  readonly document: DocumentState;
  readonly scene: Scene;
  readonly player: Player;
  readonly frame: Frame;
  readonly mode: Mode;
  readonly onMode: (mode: Mode) => void;
  /** Banners, shown under the heading. */
  readonly children: ComponentChildren;
}

/** The selected case: its answer, its picture, and the controls of the current mode. */
export function CaseView(props: CaseViewProps): JSX.Element {
  const { document, scene, player, frame, mode, onMode, children } = props;
  const { Watch, Edit, Try } = scene;
  const { trace, move } = frame;
  const { overview, id, snapshot } = trace;
  const sentence = move === undefined ? scene.opening(overview) : scene.sentence(move, overview);
  const sceneProps: SceneProps = {
    frame,
    speed: player.speed,
    seek: player.seek,
    edit: (change, keepsPlaces) =>
      host.call('editCase', { snapshot, index: id.index, change, keepsPlaces }),
  };

  const modes: [Mode, string][] = [
    ['watch', 'Watch'],
    ['edit', 'Edit'],
  ];
  if (Try) modes.push(['try', 'Try it']);
  const place = document.holdsManyCases
    ? ` · case ${grouped(id.index + 1)} of ${grouped(document.cases)}`
    : '';

  function exportPicture(): void {
    const svg = pictureAsSvg(mode === 'watch' ? sentence : document.name);
    host.tell('exportSvg', { svg });
  }

  return (
    <>
      <div class="heading">
        <div class="titles">
          <p class="remark">{document.title + place}</p>
          <h1>{trace.answer}</h1>
        </div>
        <div class="actions">
          <Switch label="Mode" options={modes} value={mode} onChange={onMode} />
          <Button look="icon" icon="export" label="Export as SVG" onClick={exportPicture} />
        </div>
      </div>
      {children}
      {mode === 'watch' && (
        <>
          <Watch key={id.index} {...sceneProps} />
          <Console sentence={sentence} isQuiet={player.isPlaying}>
            <Controls player={player} />
          </Console>
        </>
      )}
      {mode === 'edit' && <Edit key={id.index} {...sceneProps} />}
      {mode === 'try' && Try && !id.replay && (
        <Try key={`${snapshot} ${id.index} ${frame.step}`} {...sceneProps} />
      )}
    </>
  );
}
