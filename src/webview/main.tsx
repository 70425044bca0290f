import '@vscode/codicons/dist/codicon.css';
import './styles/theme.css';
import './styles/layout.css';
import './styles/controls.css';
import { type JSX, render } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { DocumentState } from '../protocol/picture';
import { usePersisted } from './hooks/persisted';
import { host, onMessage } from './host';
import { clamp } from './numbers';
import { Button } from './parts/buttons';
import { Workspace } from './workspace';

function App(): JSX.Element {
  const [shown, setShown] = useState<DocumentState | string>('Solving…');
  const [selected, setSelected] = usePersisted('case', 0);

  useLayoutEffect(() => {
    host.postMessage({ type: 'ready' });
    return onMessage((message) => {
      if (message.type === 'document') setShown(message.document);
      else if (message.type === 'notice') setShown(message.message);
      else if (message.type === 'select') setSelected(message.index);
    });
  }, []);

  if (typeof shown === 'string') {
    return (
      <main class="placeholder">
        <h1>Stepwise</h1>
        <p>{shown}</p>
      </main>
    );
  }

  const { snapshot, title, problem, cases } = shown;
  if (shown.isEmpty) {
    return (
      <main class="placeholder">
        <h1>{title}</h1>
        <p>This file is empty.</p>
        <Button
          look="primary"
          label="Start from the sample"
          onClick={() => host.postMessage({ type: 'useSample', snapshot })}
        />
      </main>
    );
  }

  function select(index: number, isNew = false): void {
    setSelected(index);
    if (!isNew) host.postMessage({ type: 'selected', snapshot, index });
  }
  return (
    <Workspace
      key={problem}
      document={shown}
      selected={clamp(selected, 0, cases - 1)}
      onSelect={select}
    />
  );
}

render(<App />, document.getElementById('app')!);
