// The picture of an assignment's input in a webview, which its host keeps up to date.
import { type JSX, render } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { Connection, type Port } from '../../base/rpc/connection';
import type { InputPictureApi, InputPictureState } from '../session/protocol';
import { InputView } from './input-view';

export function mountInputPicture(element: Element, port: Port): void {
  render(<Hosted host={new Connection<InputPictureApi>(port)} />, element);
}

function Hosted({ host }: { host: Connection<InputPictureApi> }): JSX.Element {
  const [state, setState] = useState<InputPictureState>({});
  const update = (change: InputPictureState): void => setState((last) => ({ ...last, ...change }));
  useLayoutEffect(() => void host.call('watch', {}, { onEvent: update }), []);
  const { picture, failure, choices = {}, selection, canDebug, version = 0 } = state;
  if (!picture || failure) {
    return (
      <main class="placeholder">
        <h1>Stepwise</h1>
        <p>{failure || 'Drawing…'}</p>
      </main>
    );
  }
  return (
    <InputView
      picture={picture}
      choices={choices}
      selection={selection}
      onChoose={(choices) => void host.call('choose', choices)}
      onSelect={(span) => void host.call('select', { ...span, version })}
      onExportSvg={(svg) => void host.call('exportSvg', { svg })}
      onExportPage={() => void host.call('exportPage', {})}
      onDebug={canDebug ? () => void host.call('debug', {}) : undefined}
    />
  );
}
