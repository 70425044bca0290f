import { type JSX, render } from 'preact';
import { useErrorBoundary, useLayoutEffect, useState } from 'preact/hooks';
import type { Span } from '../base/text/span';
import { Cancelled } from '../base/work';
import { connect, host, type Platform, usePersisted } from './host';
import { useTextShortcuts } from './keys';
import { clamp } from './numbers';
import type { DocumentState } from './session/protocol';
import { Button } from './widgets';
import { Workspace } from './workspace';
import '@vscode/codicons/dist/codicon.css';
import './styles/theme.css';
import './styles/layout.css';
import './styles/controls.css';
import './styles/diagnosis.css';
import './styles/findings.css';

function App(): JSX.Element {
  const [shown, setShown] = useState<DocumentState | string | undefined>(undefined);
  const [selected, setSelected] = usePersisted('case', 0);
  const [arrivals, setArrivals] = useState(0);
  const [selection, setSelection] = useState<Span | undefined>(undefined);
  const [, setAddress] = usePersisted<string | undefined>('address', undefined);

  useLayoutEffect(() => {
    return host.onEvent((message) => {
      if (message.type === 'document') {
        setShown(message.document);
        setAddress(message.document.address);
        document.title = `${message.document.name} · Stepwise`;
      } else if (message.type === 'selection') setSelection(message.span);
      else if (message.type === 'notice') setShown(message.message);
      else if (message.type === 'showFindings') setArrivals((count) => count + 1);
      else if (message.type === 'select') setSelected(message.index);
    });
  }, []);

  const [bug, recover]: [Error | undefined, () => void] = useErrorBoundary(logBug);

  if (bug) return <Notice message={`Something went wrong. ${bug.message}`} onRetry={recover} />;
  if (shown === undefined) return <Notice message="Solving…" />;
  if (typeof shown === 'string') {
    return <Notice message={shown} onRetry={() => host.tell('retry', {})} />;
  }

  const { snapshot, problem, cases } = shown;
  if (shown.isEmpty) return <EmptyFile document={shown} />;

  function select(index: number, isNew = false): void {
    setSelected(index);
    if (!isNew) host.tell('selected', { snapshot, index });
  }
  return (
    <Workspace
      key={problem}
      document={shown}
      selected={clamp(selected, 0, cases - 1)}
      selection={selection}
      arrivals={arrivals}
      onSelect={select}
    />
  );
}

function EmptyFile({ document: { title, snapshot } }: { document: DocumentState }): JSX.Element {
  // Left to VS Code, a quick Save would overtake the edit that writes the sample.
  useTextShortcuts(true);
  return (
    <main class="placeholder">
      <h1>{title}</h1>
      <p>This file is empty.</p>
      <Button
        look="primary"
        label="Start from the sample"
        onClick={() => host.tell('useSample', { snapshot })}
      />
    </main>
  );
}

function Notice({ message, onRetry }: { message: string; onRetry?: () => void }): JSX.Element {
  return (
    <main class="placeholder">
      <h1>Stepwise</h1>
      <p>{message}</p>
      {onRetry && <Button look="primary" label="Try again" onClick={onRetry} />}
    </main>
  );
}

function logBug(error: unknown): void {
  if (!(error instanceof Error) || error instanceof Cancelled) return;
  host.tell('logError', { message: error.message, stack: error.stack });
}

export function mountPicture(element: Element, platform: Platform): void {
  connect(platform);
  window.addEventListener('error', ({ error }) => logBug(error));
  window.addEventListener('unhandledrejection', ({ reason }) => logBug(reason));
  render(<App />, element);
}
