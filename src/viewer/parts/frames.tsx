/** The fixed places of the page, which every mode and scene fills in the same way. */
import type { ComponentChildren, JSX } from 'preact';
import { Words } from './words';

interface Content {
  readonly children?: ComponentChildren;
}

export function Stage({ tools, children }: Content & { tools?: ComponentChildren }): JSX.Element {
  return (
    <div class="stage">
      {tools && <div class="tools">{tools}</div>}
      {children}
    </div>
  );
}

interface ConsoleProps extends Content {
  readonly sentence: string;
  readonly tone?: 'good' | 'bad' | 'question';
  /** Keeps a screen reader from reading out every step of a run. */
  readonly isQuiet?: boolean;
}

export function Console({ sentence, tone, isQuiet, children }: ConsoleProps): JSX.Element {
  return (
    <div class="console">
      <p class={`sentence ${tone ?? ''}`} role="status" aria-live={isQuiet ? 'off' : 'polite'}>
        <Words text={sentence} />
      </p>
      {children}
    </div>
  );
}

interface PanelProps extends Content {
  readonly title: string;
  readonly actions?: ComponentChildren;
  /** How many rows it has, where a short list should leave its room to the others. */
  readonly rows?: number;
}

export function Panel({ title, actions, rows, children }: PanelProps): JSX.Element {
  return (
    <section class="panel" aria-label={title} style={{ '--rows': rows }}>
      <div class="panel-title">
        <h2>{title}</h2>
        {actions}
      </div>
      {children}
    </section>
  );
}
